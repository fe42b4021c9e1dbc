"""Finding the few circumstances that tell one symptom's failures from the checks that passed."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from attrs import evolve

from scout_rules.conformance.blame.causes import SURE, Cause, exactness, shared_by
from scout_rules.conformance.circumstances import rounds
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.limits import SIZES, Condition, Limit, Size
from scout_rules.conformance.circumstances.situation import CIRCUMSTANCES
from scout_rules.conformance.circumstances.symptoms import CRASHES, TROUBLES, Check, Symptom
from scout_rules.conformance.play.evidence import Passes
from scout_rules.conformance.play.failure import Failure

_ORDER = {circumstance: place for place, circumstance in enumerate(CIRCUMSTANCES)}
# What went wrong here names the clause already, so any circumstance may say when it does.
_SELF_EVIDENT = (Check.CARDS, Check.TURN, Check.CAPTURED, Check.CHIPS, Check.COMBO_CHIPS)
# A circumstance narrows a cause down only if all its failures would so seldom have it by luck.
_LUCK = 1e-4
_LIMIT_PRECISION = 0.75
_RARE_SIZE = 0.2


def _order(condition: Condition) -> int:
    """A limit says more than a circumstance that fits as well, so limits come first."""
    if isinstance(condition, Limit):
        return SIZES.index(condition.size) - len(SIZES)
    return _ORDER[condition]


def _fit(failing: int, passing: int) -> float:
    """Precision counts for far more than coverage: two faults have two causes."""
    return float((failing / (failing + passing + 1)) ** 2 * failing**0.5)


def _is_beyond_luck(failed: int, passed: int, passes: int) -> bool:
    """Whether so many failures would hardly all reach a size that so few of the passes do."""
    share = (failed + passed) / (failed + passes)
    return share < _RARE_SIZE and share**failed < _LUCK**2


class CauseSearch:
    def __init__(self, symptom: Symptom, failures: Sequence[Failure], passes: Passes) -> None:
        self._symptom, self._failures, self._passes = symptom, failures, passes
        self._at_failing_counts = passes.at({failure.players for failure in failures})
        self._having: dict[Condition, set[Failure]] = {}
        for failure in failures:
            for circumstance in failure.situation.circumstances:
                self._having.setdefault(circumstance, set()).add(failure)
        self._candidates: set[Condition] = {
            each
            for each in _ORDER
            if each in self._having and self._may_blame(each) and self._is_common(each)
        }
        for size in SIZES:
            if symptom in size.symptoms:
                self._add_limit(size)

    def causes(self) -> list[Cause]:
        chosen: list[Condition] = []
        left = set(self._failures)
        while left:
            chosen.append(self._best(left, self._candidates) or rounds.always)
            left -= self._having[chosen[-1]]
        causes = self._joined(
            [self._cause(each, self._having[each]) for each in self._needed(chosen)]
        )
        if self._symptom is Symptom.WRONG_SCORE:
            return self._one_setting_or(causes)
        return self._merged([self._narrowed(cause, causes) for cause in causes])

    def _may_blame(self, circumstance: Circumstance) -> bool:
        blame = circumstance.blame(self._symptom)
        if blame is None:
            return self._symptom.check in _SELF_EVIDENT or self._symptom in TROUBLES
        setting = set(blame.only_with)
        return any(setting <= each.situation.circumstances for each in self._having[circumstance])

    def _is_common(self, circumstance: Circumstance) -> bool:
        """Enough so to be a cause. A deal has few circumstances, so none of them is incidental."""
        if not circumstance.is_incidental or self._symptom.check is Check.DEAL:
            return True
        return len(self._having[circumstance]) >= min(4, self._passing(circumstance))

    def _add_limit(self, size: Size) -> None:
        """Make a candidate of the size from which on checks fail, if there is one."""
        measured = {failure: size.measure(failure.situation) for failure in self._failures}
        failing = Counter(each for each in measured.values() if each >= size.least)
        passing = Counter(self._passes.sizes(size)) if failing else Counter()
        fits = {}
        for reached in sorted(failing):
            failed = sum(times for each, times in failing.items() if each >= reached)
            passed = sum(times for each, times in passing.items() if each >= reached)
            is_steady = failed >= _LIMIT_PRECISION * (failed + passed) and passed < passing.total()
            # An engine may overflow only on one path, such as listing scouts when it has no show.
            is_needed = failed == len(measured) and _is_beyond_luck(failed, passed, passing.total())
            if is_steady or (is_needed and self._symptom in CRASHES):
                fits[reached] = _fit(failed, passed)
        if fits:
            limit = Limit(size, max(fits, key=fits.__getitem__))
            self._having[limit] = {each for each in measured if measured[each] >= limit.reached}
            self._candidates.add(limit)

    def _passing(self, condition: Condition) -> int:
        return (self._passes.having(condition) & self._at_failing_counts).bit_count()

    def _passing_anywhere(self, condition: Condition) -> int:
        return self._passes.having(condition).bit_count()

    def _best(self, failures: set[Failure], among: Collection[Condition]) -> Condition | None:
        def merit(condition: Condition) -> tuple[float, int, int]:
            own = list(self._having[condition] & failures)
            weight = _fit(len(own), self._passing(condition)) * (1 + 2 * exactness(own, condition))
            return weight, -self._passing_anywhere(condition), -_order(condition)

        present = [each for each in among if not failures.isdisjoint(self._having[each])]
        return max(present, key=merit, default=None)

    def _needed(self, chosen: list[Condition]) -> list[Condition]:
        """Drop each whose failures the others cover too: it was a corner of a wider fault."""
        kept = list(chosen)
        for condition in sorted(chosen, key=lambda each: len(self._having[each])):
            others = [self._having[each] for each in kept if each != condition]
            if self._having[condition] <= set().union(*others):
                kept.remove(condition)
        return kept

    def _joined(self, causes: list[Cause]) -> list[Cause]:
        """Several unsteady causes are likelier one fault, if one circumstance has them all."""
        steady = [cause for cause in causes if cause.is_steady]
        rest = set(self._failures).difference(*(cause.failures for cause in steady))
        if len(causes) - len(steady) < 2:
            return causes
        common = (shared_by(list(rest)) & self._candidates) - {rounds.always}
        condition = self._best(rest, common)
        return causes if condition is None else [*steady, self._cause(condition, rest)]

    def _one_setting_or(self, causes: list[Cause]) -> list[Cause]:
        """Scores that are wrong in many ways, but beyond luck all in one setting, are one cause."""
        shared = sorted(shared_by(self._failures) & self._candidates, key=_order)
        setting, failed = min(shared, key=self._passing), len(self._failures)
        share = (failed + self._passing(setting)) / (failed + self._passing(rounds.always))
        is_one = len(causes) > 1 and share**failed < _LUCK
        return [self._cause(setting, set(self._failures))] if is_one else causes

    def _cause(self, condition: Condition, failures: set[Failure]) -> Cause:
        own = tuple(each for each in self._failures if each in failures)
        cause = Cause(self._symptom, condition, own, len(own) + self._passing(condition))
        if cause.is_limit:
            return cause
        passing = self._passing_anywhere
        others = sorted(
            (each for each in cause.shared if each in self._candidates),
            key=lambda each: (passing(each), _order(each)),
        )
        rivals = [each for each in others if passing(each) <= passing(condition)]
        if exactness(own, condition) == 1:
            rivals = [each for each in rivals if exactness(own, each) >= SURE]
        return evolve(cause, rivals=tuple(rivals))

    def _narrowed(self, cause: Cause, causes: list[Cause]) -> Cause:
        """Add what else the failures of an unsteady cause all have, beyond luck."""
        if cause.is_steady or cause.is_limit:
            return cause
        explained = {each for other in causes if other.is_steady for each in other.failures}
        own = tuple(each for each in cause.failures if each not in explained)
        narrowed = self._with_more(cause.condition, own)
        return evolve(narrowed, rivals=cause.rivals) if narrowed.narrowed_by else cause

    def _with_more(self, condition: Condition, own: tuple[Failure, ...]) -> Cause:
        shared = sorted(shared_by(own), key=_order)
        passing = self._passes.having(condition) & self._at_failing_counts
        narrowed_by: list[Circumstance] = []
        while len(narrowed_by) < 2 and len(own) < SURE * (len(own) + passing.bit_count()):
            best = min(shared, key=lambda each: (passing & self._passes.having(each)).bit_count())
            fewer = passing & self._passes.having(best)
            share = (len(own) + fewer.bit_count()) / (len(own) + passing.bit_count())
            if share > 0.8 or share ** len(own) > _LUCK:
                break
            narrowed_by.append(best)
            passing = fewer
        checks = len(own) + passing.bit_count()
        return Cause(self._symptom, condition, own, checks, tuple(narrowed_by))

    def _merged(self, causes: list[Cause]) -> list[Cause]:
        """Two causes are one, if one circumstance, narrowed down or not, fits them both as well."""
        for one, other in combinations([cause for cause in causes if not cause.is_limit], 2):
            own = tuple(dict.fromkeys(one.failures + other.failures))
            common = (one.shared & other.shared & self._candidates) - {rounds.always}
            apart = (len(one.failures) + len(other.failures)) / (one.checks + other.checks)
            options = [self._with_more(each, own) for each in sorted(common, key=_order)]
            both = min(options, key=lambda cause: cause.checks, default=None)
            if both and len(own) >= max(0.5, 0.9 * apart) * both.checks:
                return self._merged([both, *(each for each in causes if each not in (one, other))])
        return causes
