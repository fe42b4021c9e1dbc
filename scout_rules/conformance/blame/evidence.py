"""The tally of checks, and the search for the traits that explain its failures."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable

from attrs import frozen

from scout_rules.conformance.blame import symptoms
from scout_rules.conformance.blame.situations import Traits
from scout_rules.conformance.blame.symptoms import Pool, Symptom
from scout_rules.conformance.blame.traits import Trait
from scout_rules.formats.record import Record

_ORDER = {trait: place for place, trait in enumerate(Trait)}
# An engine that misjudges shows will also misjudge whether one of two players is stuck.
_MISJUDGED = {symptoms.ENDED_EARLY: symptoms.REFUSED, symptoms.NOT_ENDED: symptoms.ACCEPTED}


@frozen(eq=False)
class Failure:
    symptom: Symptom
    traits: Traits
    players: int
    message: str
    expected: str
    actual: str
    length: int
    """How many deals and moves lead to it."""
    record: Callable[[], Record]
    log: tuple[str, ...] = ()
    last_move: Traits = frozenset()
    """For a score: the traits of the move that ended the round."""


@frozen(eq=False)
class Cause:
    symptom: Symptom
    trait: Trait
    failures: tuple[Failure, ...]
    checks: int
    """How many checks had the trait, at the player counts that failed."""
    rivals: tuple[Trait, ...]
    """Traits that fit the evidence exactly as well."""


class Evidence:
    def __init__(self) -> None:
        self.passes: dict[tuple[Pool, int], Counter[Traits]] = defaultdict(Counter)
        self.failures: dict[Symptom, list[Failure]] = defaultdict(list)

    def passed(self, pool: Pool, players: int, traits: Traits) -> None:
        self.passes[pool, players][traits] += 1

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

    def _cover(self, symptom: Symptom, failures: list[Failure]) -> list[Cause]:
        counts = {failure.players for failure in failures}
        passes = self._passes(symptom.pool, counts)
        passes_anywhere = self._passes(symptom.pool, (2, 3, 4, 5))
        candidates = _candidates(symptom, failures)
        chosen: list[Trait] = []
        left = failures
        while left:
            failing = Counter(trait for failure in left for trait in failure.traits & candidates)

            def fit(trait: Trait, failing: Counter[Trait] = failing) -> tuple[float, int, int]:
                # Precision counts for far more than coverage: two faults have two causes.
                precision = failing[trait] / (failing[trait] + passes[trait])
                return precision**2 * failing[trait] ** 0.5, -passes_anywhere[trait], -_ORDER[trait]

            chosen.append(max(failing, key=fit, default=Trait.ANY))
            left = [failure for failure in left if chosen[-1] not in failure.traits]

        causes = []
        for trait in _needed(chosen, failures):
            own = tuple(failure for failure in failures if trait in failure.traits)
            shared = frozenset.intersection(*(failure.traits for failure in own)) & candidates
            rivals = [each for each in shared if passes_anywhere[each] <= passes_anywhere[trait]]
            rivals.sort(key=_ORDER.__getitem__)
            causes.append(Cause(symptom, trait, own, len(own) + passes[trait], tuple(rivals)))
        return causes

    def _passes(self, pool: Pool, counts: Iterable[int]) -> Counter[Trait]:
        total: Counter[Trait] = Counter()
        for players in counts:
            for traits, times in self.passes.get((pool, players), {}).items():
                total.update(traits if times == 1 else dict.fromkeys(traits, times))
        return total


def _candidates(symptom: Symptom, failures: list[Failure]) -> set[Trait]:
    traits = set(Trait) if symptom.otherwise else set(symptom.blames)
    seen = {failure.traits for failure in failures}
    for trait, simplest in symptom.only_with.items():
        if not any(trait in each and simplest <= each for each in seen):
            traits.discard(trait)
    return traits


def _needed(chosen: list[Trait], failures: list[Failure]) -> list[Trait]:
    """Drop each trait whose failures the others cover too: it was a corner of a wider fault."""
    kept = set(chosen)
    for trait in sorted(chosen, key=lambda each: sum(each in one.traits for one in failures)):
        others = kept - {trait}
        if all(failure.traits & others for failure in failures if trait in failure.traits):
            kept = others
    return [trait for trait in chosen if trait in kept]


def _stage(symptom: Symptom) -> int:
    if symptom in symptoms.CARD_SYMPTOMS:
        return 0
    is_later = symptom in (symptoms.WRONG_SCORE, symptoms.LISTED, symptoms.UNLISTED, *_MISJUDGED)
    return 2 if is_later else 1


def _is_side_effect(failure: Failure, cause: Cause) -> bool:
    if cause.symptom in symptoms.CARD_SYMPTOMS:
        # With the wrong cards in place after one half, Scout & Show can go wrong in any way.
        return cause.trait in failure.last_move or (
            Trait.COMBO in failure.traits and _half_has(failure.traits, cause.trait)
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
    if not all(Trait.MUST_SHOW in failure.traits for failure in cause.failures):
        return False
    is_of_sets = root.symptom.blame(root.trait)[0].startswith(
        ("SET", "RANK", "SHOW", "CARD", "HAND")
    )
    is_steady = len(cause.failures) >= max(5, 0.9 * cause.checks)
    return is_of_sets and (not is_steady or root.trait in (Trait.TOO_WEAK, Trait.BY_DOWN_VALUES))


def _half_has(traits: Traits, trait: Trait) -> bool:
    return trait in traits or trait in (Trait.PLAIN_SCOUT, Trait.PLAIN_SHOW)
