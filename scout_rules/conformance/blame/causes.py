"""A cause: the circumstances in which one symptom shows."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property

from attrs import frozen

from scout_rules.conformance.circumstances import illegal, moves, rounds, scores
from scout_rules.conformance.circumstances.circumstance import Blame, Circumstance
from scout_rules.conformance.circumstances.limits import Condition, Limit, holds
from scout_rules.conformance.circumstances.situation import Situation
from scout_rules.conformance.circumstances.symptoms import CRASHES, WRONG_LISTS, Symptom
from scout_rules.conformance.play.failure import Failure
from scout_rules.rules.two_players import is_duo

SURE = 0.85
"""The share of checks that must fail for a circumstance to be the cause, and not just near it."""

SETTINGS = (moves.combo, moves.duo_scout, moves.duo_show, rounds.duo)
"""A circumstance with no blame of its own may still lie wholly within one of these."""

_COUNTS_IN_A_SCORE = (scores.has_captured, scores.has_chips)
_FOR_TWO = {
    "SETUP-5": "DUO-1",
    "SCOUT-3": "DUO-4",
    "END-2": "DUO-6",
    "END-4": "DUO-6",
    "SCORE-2": "DUO-7",
    "SCORE-4": "DUO-7",
}
# An engine tests for each of these on a line of its own, so a gap there is a fault of its own.
_GUARDS = (
    illegal.no_set,
    illegal.gapped,
    illegal.outside_hand,
    illegal.no_cards,
    illegal.nothing_to_scout,
    illegal.middle,
    illegal.at_outside,
    illegal.out_of_turn,
    illegal.late_flip,
)


@frozen(eq=False, slots=False)
class Cause:
    symptom: Symptom
    condition: Condition
    """It names the clause."""
    failures: tuple[Failure, ...]
    checks: int
    """How many checks were made in these circumstances, at the player counts that failed."""
    narrowed_by: tuple[Condition, ...] = ()
    """What else must hold."""
    rivals: tuple[Circumstance, ...] = ()
    """Circumstances that fit the evidence about as well."""
    points: int | None = None
    """For a score: what it is out by for each point at stake, if that is always the same."""

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.condition, *self.narrowed_by

    @cached_property
    def shared(self) -> frozenset[Circumstance]:
        return shared_by(self.failures)

    @cached_property
    def players(self) -> set[int]:
        return {failure.players for failure in self.failures}

    @property
    def is_duo(self) -> bool:
        return all(map(is_duo, self.players))

    @property
    def is_limit(self) -> bool:
        return isinstance(self.condition, Limit)

    @property
    def is_steady(self) -> bool:
        """Whether the circumstances nearly always bring the failure."""
        return len(self.failures) >= max(3, SURE * self.checks)

    @property
    def is_unmistakable(self) -> bool:
        """Steady, and seen so often that any run would see it."""
        return self.is_steady and len(self.failures) >= 15

    @cached_property
    def is_sure(self) -> bool:
        """Steady, and if it is a score, often out by just the points that are at stake."""
        if self.points is not None or self.is_limit:
            return True
        return self.is_steady and exactness(self.failures, self.condition) >= 1 / 4

    @property
    def is_vague_score(self) -> bool:
        """A wrong score that no part of a score accounts for."""
        return self.symptom is Symptom.WRONG_SCORE and not self.is_sure

    @property
    def misjudges_shows(self) -> bool:
        is_verdict = self.symptom in (Symptom.REFUSED, Symptom.ACCEPTED)
        return is_verdict and self.clause.startswith(("SET", "RANK", "SHOW", "CARD", "HAND"))

    @cached_property
    def clause(self) -> str:
        return self.clauses(())[0]

    @property
    def weight(self) -> tuple[bool, bool, int]:
        """Of two causes, the weightier is likelier to explain the other."""
        is_direct = self.symptom not in (*WRONG_LISTS, Symptom.WRONG_SCORE)
        return self.is_sure, is_direct, len(self.failures)

    @property
    def aspect(self) -> Hashable:
        """What tells two faults under one clause apart."""
        if self.is_limit:
            return "limit"
        if self.symptom in CRASHES:
            return "crash"
        if self.symptom is Symptom.CHANGED:
            return "changed"
        return next((guard for guard in _GUARDS if guard in self.shared), None)

    @property
    def sign(self) -> str:
        """Its name in a report, such as `refused/falling+run` or `wrong_score/exempt*-1`."""
        conditions = "+".join(condition.name for condition in self.conditions)
        points = "" if self.points is None else f"*{self.points}"
        fields = ",".join(sorted(changed_fields(self.failures)))
        changed = f":{fields}" if fields else ""
        patchy = "?" if 2 * len(self.failures) < self.checks else ""
        return f"{self.symptom}/{conditions}{points}{changed}{patchy}"

    def applies_in(self, situation: Situation) -> bool:
        return holds(self.condition, situation) and all(
            holds(condition, situation) for condition in self.narrowed_by
        )

    def covers(self, failure: Failure) -> bool:
        return failure.symptom is self.symptom and self.applies_in(failure.situation)

    def ends_the_round_of(self, failure: Failure) -> bool:
        """For a wrong score: whether this cause was at work on the round's last move."""
        return failure.last_move is not None and self.applies_in(failure.last_move)

    def points_in(self, failure: Failure) -> int:
        """How much of a wrong score's error it accounts for."""
        if isinstance(self.condition, Limit):
            return 0
        return (self.points or 0) * failure.situation.stakes.get(self.condition, 0)

    def clauses(self, reported: Collection[str]) -> list[str]:
        """The clause most to blame, then those that fit as well, given the optional fields seen."""
        blame = self._blame()
        unseen = [each for each in blame.unseen if not _is_shown(each, reported)]
        rivals = [rival.blame(self.symptom) for rival in self.rivals]
        clauses = [blame.clause, *blame.also, *unseen, *(each.clause for each in rivals if each)]
        if self.condition in _COUNTS_IN_A_SCORE and not self.is_sure:
            # A wrong sum would be out every time, so it is the count that went wrong in play.
            clauses = unseen + clauses
        if self.is_duo and clauses[0] in _FOR_TWO and self.symptom is not Symptom.REFUSED:
            clauses.insert(0, _FOR_TWO[clauses[0]])
        return list(dict.fromkeys(clauses))

    def _blame(self) -> Blame:
        own = [each for each in self.conditions if each is not rounds.always]
        settings = [each for each in SETTINGS if each in self.shared]
        for condition in (*own, *settings, rounds.always):
            if blame := condition.blame(self.symptom):
                return blame
        refusal = self.failures[0].situation.step.refusal
        return Blame(refusal.clause if refusal else "END-4")


def clauses_of_a_score(reported: Collection[str]) -> list[str]:
    """Those that make its parts, and those of the counts in play that the engine does not show."""
    unseen = [each for each in ("SHOW-3", "SCOUT-3") if not _is_shown(each, reported)]
    return ["SCORE-1", "SCORE-2", "SCORE-3", *unseen]


def _is_shown(clause: str, reported: Collection[str]) -> bool:
    """Whether the engine reports the count that would show a fault of this clause at once."""
    return ("captured" if clause in ("SHOW-3", "COMBO-3") else "chips") in reported


def shared_by(failures: Sequence[Failure]) -> frozenset[Circumstance]:
    return frozenset.intersection(*(failure.situation.circumstances for failure in failures))


def changed_fields(failures: Iterable[Failure]) -> set[str]:
    """Those that a refused move changed."""
    changes = (failure for failure in failures if failure.symptom is Symptom.CHANGED)
    return {difference.field for failure in changes for difference in failure.differences}


def exactness(failures: Sequence[Failure], condition: Condition) -> float:
    """How often a score is out by just the points at stake. Other failures are all exact."""
    if failures[0].symptom is not Symptom.WRONG_SCORE or isinstance(condition, Limit):
        return 1
    exact = [abs(each.situation.stakes.get(condition, 0)) == abs(each.error) for each in failures]
    return sum(exact) / len(exact)
