"""A broken rule always names its clause. A wrong type is a `TypeError` instead."""


class RuleError(ValueError):
    """Something breaks a clause.

    `clause` is its ID, `reason` a sentence for a player, and `also` the clauses behind the
    reason, such as the rank that decided a comparison.
    """

    def __init__(self, clause: str, reason: str, also: tuple[str, ...] = ()) -> None:
        super().__init__(clause, reason, also)
        self.clause = clause
        self.reason = reason
        self.also = also

    def __str__(self) -> str:
        return f"{self.clause}: {self.reason}"


class IllegalMove(RuleError):
    """The move may not be made in this position."""


class InvalidPosition(RuleError):
    """The card, deal, round or game cannot occur under the rules."""
