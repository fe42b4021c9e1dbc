"""Blaming one wrong line of scores, when there are no other rounds to compare it with."""

from collections.abc import Sequence

from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.history import History
from scout_rules.conformance.circumstances.situation import stakes_of
from scout_rules.conformance.circumstances.symptoms import WRONG_SCORE
from scout_rules.rules.round import Round
from scout_rules.rules.scoring import Score

_FIRST_SUSPECTS = (Circumstance.DUO_EXEMPT, Circumstance.EXEMPT, Circumstance.DUO_CHIPS)
_COUNTS = {
    Circumstance.HAS_CAPTURED: "SCORE-1",
    Circumstance.HAS_CHIPS: "SCORE-2",
    Circumstance.PAYS_FOR_HAND: "SCORE-3",
}


def blame_scores(position: Round, claimed: Sequence[int], trail: History) -> list[str]:
    """The clauses whose points, left out or counted again, make exactly the difference."""
    errors = [wrong - right for wrong, right in zip(claimed, position.scores, strict=True)]
    stakes = [stakes_of(position, seat, trail) for seat in range(position.players)]
    fitting = [
        trait
        for trait in (*_FIRST_SUSPECTS, *WRONG_SCORE.blames)
        for times in (-1, 1, -2, 2)
        if errors == [times * own.get(trait, 0) for own in stakes]
    ]
    if fitting:
        return [*dict.fromkeys(WRONG_SCORE.blame(trait)[0] for trait in fitting)]
    # A slip in counting: blame what the first wrong score is made of.
    own = next(own for own, error in zip(stakes, errors, strict=True) if error)
    return [clause for trait, clause in _COUNTS.items() if trait in own] or ["SCORE-5"]


def worked_out(score: Score) -> str:
    hand = f"{score.in_hand} in hand" if not score.exempt else f"0 for {score.in_hand} in hand"
    return f"{score.captured} captured + {score.chips} in chips - {hand} = {score.total}"
