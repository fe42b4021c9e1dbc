"""Finding the few traits that tell one symptom's failures from the checks that passed."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.play.failure import Failure

_ORDER = {trait: place for place, trait in enumerate(Circumstance)}
_SURE = 0.85
# Any failure may happen to have one of these, so it takes several to make it a cause.
_INCIDENTAL = (
    Circumstance.LATER_ROUND,
    Circumstance.DUO_LATER_ROUND,
    Circumstance.FLIPPED,
    Circumstance.OTHER_FIRST,
    Circumstance.AFTER_REFUSAL,
    Circumstance.AFTER_REFUSED_COMBO,
    Circumstance.NEW_OWNER,
)


@frozen(eq=False)
class Cause:
    symptom: Symptom
    trait: Circumstance
    failures: tuple[Failure, ...]
    checks: int
    """How many checks had the trait, at the player counts that failed."""
    rivals: tuple[Circumstance, ...]
    """Circumstances that fit the evidence about as well."""

    @property
    def shared(self) -> frozenset[Circumstance]:
        return frozenset.intersection(*(failure.traits for failure in self.failures))

    @property
    def is_steady(self) -> bool:
        """Whether the trait nearly always brings the failure. If not, it is only near the fault."""
        return len(self.failures) >= max(3, _SURE * self.checks)

    @property
    def is_sure(self) -> bool:
        """Steady, and if it is a score, often out by just the points that the trait is worth."""
        return self.is_steady and self.exactness(self.trait) >= 1 / 4

    def exactness(self, trait: Circumstance) -> float:
        """How often a score is out by just the trait's points. Other failures are all exact."""
        exact = [each.exact is None or trait in each.exact for each in self.failures]
        return sum(exact) / len(exact)


class CauseSearch:
    """`passes` counts traits at the player counts that failed, and `elsewhere` at all of them."""

    def __init__(
        self,
        symptom: Symptom,
        failures: Sequence[Failure],
        passes: Counter[Circumstance],
        elsewhere: Counter[Circumstance],
    ) -> None:
        self._symptom, self._failures = symptom, failures
        self._passes, self._elsewhere = passes, elsewhere
        self._candidates = set(Circumstance) if symptom.otherwise else set(symptom.blames)
        seen = {failure.traits for failure in failures}
        for trait, simplest in symptom.only_with.items():
            if not any(trait in each and simplest <= each for each in seen):
                self._candidates.discard(trait)
        # A deal has no other circumstances, so there they are never incidental.
        for trait in () if symptom.pool == "deal" else _INCIDENTAL:
            if len(self._having(trait)) < min(4, passes[trait]):
                self._candidates.discard(trait)

    def causes(self) -> list[Cause]:
        chosen: list[Circumstance] = []
        left = [*self._failures]
        while left:
            chosen.append(self._best(left, self._candidates) or Circumstance.ANY)
            left = [failure for failure in left if chosen[-1] not in failure.traits]
        return self._joined([*map(self._cause, self._needed(chosen))])

    def _best(
        self, failures: Sequence[Failure], among: set[Circumstance] | frozenset[Circumstance]
    ) -> Circumstance | None:
        failing = Counter(trait for failure in failures for trait in failure.traits & among)
        exact = Counter(trait for failure in failures for trait in failure.exact or ())

        def fit(trait: Circumstance) -> tuple[float, int, int]:
            # Precision counts for far more than coverage: two faults have two causes.
            precision = failing[trait] / (failing[trait] + self._passes[trait] + 1)
            weight = precision**2 * failing[trait] ** 0.5 * (1 + 2 * exact[trait] / failing[trait])
            return weight, -self._elsewhere[trait], -_ORDER[trait]

        return max(failing, key=fit, default=None)

    def _needed(self, chosen: list[Circumstance]) -> list[Circumstance]:
        """Drop each trait whose failures the others cover too: it was a corner of a wider fault."""
        kept = set(chosen)
        for trait in sorted(chosen, key=lambda each: len(self._having(each))):
            others = kept - {trait}
            if all(failure.traits & others for failure in self._having(trait)):
                kept = others
        return [trait for trait in chosen if trait in kept]

    def _joined(self, causes: list[Cause]) -> list[Cause]:
        """Several unsteady causes are likelier to be one fault, if one trait has them all."""
        steady = [cause for cause in causes if cause.is_steady]
        if len(causes) - len(steady) < 2:
            return causes
        explained = {cause.trait for cause in steady}
        rest = [failure for failure in self._failures if not failure.traits & explained]
        shared = frozenset.intersection(*(failure.traits for failure in rest)) - {Circumstance.ANY}
        trait = self._best(rest, shared & self._candidates)
        return causes if trait is None else [*steady, self._cause(trait, rest)]

    def _having(self, trait: Circumstance) -> list[Failure]:
        return [failure for failure in self._failures if trait in failure.traits]

    def _cause(self, trait: Circumstance, failures: Sequence[Failure] = ()) -> Cause:
        own = tuple(failures or self._having(trait))
        cause = Cause(self._symptom, trait, own, len(own) + self._passes[trait], ())
        others = sorted(
            cause.shared & self._candidates, key=lambda each: (self._elsewhere[each], _ORDER[each])
        )
        rivals = [each for each in others if self._elsewhere[each] <= self._elsewhere[trait]]
        if cause.exactness(trait) == 1:
            rivals = [each for each in rivals if cause.exactness(each) >= _SURE]
        if not cause.is_sure and own[0].exact is not None:
            rivals = [each for each in others if each is not Circumstance.ANY or each in rivals][:6]
        return evolve(cause, rivals=tuple(rivals))
