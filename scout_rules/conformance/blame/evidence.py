"""The tally of checks, and the causes of its failures, less one fault's side effects."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import chain

from scout_rules.conformance.blame.causes import Cause, CauseSearch
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.situation import Circumstances
from scout_rules.conformance.circumstances.symptoms import Pool, Symptom
from scout_rules.conformance.play.failure import Failure
from scout_rules.rules.setup import PLAYER_COUNTS

# An engine that misjudges shows will also misjudge whether one of two players is stuck.
_MISJUDGED = {symptoms.ENDED_EARLY: symptoms.REFUSED, symptoms.NOT_ENDED: symptoms.ACCEPTED}


class Evidence:
    def __init__(self) -> None:
        self.passes: dict[tuple[Pool, int], Counter[Circumstances]] = defaultdict(Counter)
        self.failures: dict[Symptom, list[Failure]] = defaultdict(list)
        # The passes by trait, brought up to date only when causes are wanted.
        self._by_trait: dict[tuple[Pool, int], Counter[Circumstance]] = defaultdict(Counter)
        self._fresh: dict[tuple[Pool, int], list[Circumstances]] = defaultdict(list)

    def passed(self, pool: Pool, players: int, traits: Circumstances) -> None:
        self.passes[pool, players][traits] += 1
        self._fresh[pool, players].append(traits)

    def failed(self, failure: Failure) -> None:
        self.failures[failure.symptom].append(failure)

    def causes(self, ignoring: Collection[Symptom] = ()) -> list[Cause]:
        """Symptoms are taken in order, so that one fault's side effects are set aside."""
        found: list[Cause] = []
        for symptom in sorted((each for each in self.failures if each not in ignoring), key=_stage):
            unexplained = [
                failure
                for failure in self.failures[symptom]
                if not any(_is_side_effect(failure, cause) for cause in found)
            ]
            causes = self._cover(symptom, unexplained)
            found += [each for each in causes if not any(_is_echo(each, root) for root in found)]
        return found

    def failures_due(self, cause: Cause, players: int) -> float:
        """How many of the checks that passed would have failed, at the cause's rate elsewhere."""
        alike = self._passes(cause.symptom.pool, [players])[cause.trait]
        return alike * len(cause.failures) / cause.checks

    def _cover(self, symptom: Symptom, failures: list[Failure]) -> list[Cause]:
        passes = self._passes(symptom.pool, {failure.players for failure in failures})
        return CauseSearch(
            symptom, failures, passes, self._passes(symptom.pool, PLAYER_COUNTS)
        ).causes()

    def _passes(self, pool: Pool, counts: Iterable[int]) -> Counter[Circumstance]:
        total: Counter[Circumstance] = Counter()
        for players in counts:
            by_trait, fresh = self._by_trait[pool, players], self._fresh[pool, players]
            by_trait.update(chain.from_iterable(fresh))
            fresh.clear()
            total.update(by_trait)
        return total


def _stage(symptom: Symptom) -> int:
    if symptom in symptoms.CARD_SYMPTOMS:
        return 0
    is_later = symptom in (symptoms.WRONG_SCORE, symptoms.LISTED, symptoms.UNLISTED, *_MISJUDGED)
    return 2 if is_later else 1


def _is_side_effect(failure: Failure, cause: Cause) -> bool:
    if cause.symptom in symptoms.CARD_SYMPTOMS:
        # With the wrong cards in place, Scout & Show can go wrong in any way, and so can an ending.
        is_miscount = cause.symptom in (
            symptoms.CARD_COPIED,
            symptoms.CARD_LOST,
            symptoms.CARD_TAKEN_BACK,
        )
        return (
            failure.symptom is symptoms.WRONG_COMBO
            or cause.trait in failure.last_move
            or (Circumstance.COMBO in failure.traits and _half_has(failure.traits, cause.trait))
            or (is_miscount and Circumstance.GOES_OUT in failure.traits)
        )
    if cause.symptom in symptoms.COUNT_SYMPTOMS:
        # The counts after a round's last move show only in the scores.
        return cause.trait in failure.last_move
    in_play = {symptoms.UNLISTED: symptoms.REFUSED, symptoms.LISTED: symptoms.ACCEPTED}
    return in_play.get(failure.symptom) is cause.symptom and cause.trait in failure.traits


def _is_echo(cause: Cause, root: Cause) -> bool:
    """Whether a wrong two-player ending is too patchy to be more than a wrongly judged show."""
    if _MISJUDGED.get(cause.symptom) is not root.symptom:
        return False
    if not all(Circumstance.MUST_SHOW in failure.traits for failure in cause.failures):
        return False
    is_of_sets = root.symptom.blame(root.trait)[0].startswith(
        ("SET", "RANK", "SHOW", "CARD", "HAND")
    )
    return is_of_sets and (
        not cause.is_steady or root.trait in (Circumstance.TOO_WEAK, Circumstance.BY_DOWN_VALUES)
    )


def _half_has(traits: Circumstances, trait: Circumstance) -> bool:
    return trait in traits or trait in (Circumstance.PLAIN_SCOUT, Circumstance.PLAIN_SHOW)
