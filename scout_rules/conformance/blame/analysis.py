"""The causes of all the failures in a run, less those that are side effects of another."""

from collections import Counter
from collections.abc import Collection

from attrs import evolve

from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.explanations import explains
from scout_rules.conformance.blame.scores import Terms, fit_terms, predicted
from scout_rules.conformance.blame.search import CauseSearch
from scout_rules.conformance.circumstances import endings
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.limits import LIST, Limit
from scout_rules.conformance.circumstances.symptoms import (
    MISPLACED_CARDS,
    WRONG_ENDINGS,
    WRONG_LISTS,
    WRONG_POINTS,
    Symptom,
)
from scout_rules.conformance.play.evidence import Evidence, Passes
from scout_rules.conformance.play.failure import Failure
from scout_rules.rules.two_players import is_duo

# A symptom comes after those that it can be a side effect of.
_LATE = (*WRONG_ENDINGS, *WRONG_LISTS, Symptom.CRASH_AT_LIST, Symptom.WRONG_SCORE)
_EARLY = (*MISPLACED_CARDS, Symptom.WRONG_COMBO)
_IN_ORDER = (*_EARLY, *(each for each in Symptom if each not in (*_EARLY, *_LATE)), *_LATE)


def find_causes(evidence: Evidence, ignoring: Collection[Symptom] = ()) -> list[Cause]:
    roots: list[Cause] = []
    for symptom in _IN_ORDER:
        failures = [] if symptom in ignoring else evidence.failures_of(symptom)
        failures = [e for e in failures if not any(explains(root, "failure", e) for root in roots)]
        if not failures:
            continue
        passes = evidence.passes[symptom.check]
        if symptom is Symptom.WRONG_SCORE:
            causes = _score_causes(failures, passes, roots)
        else:
            causes = _causes(symptom, failures, passes)
        if symptom in WRONG_ENDINGS and any(root.misjudges_shows for root in roots):
            causes = [part for cause in causes for part in _stuck_or_not(cause, passes)]
        roots += [e for e in causes if not any(explains(root, "cause", e) for root in roots)]
    return roots


def _causes(symptom: Symptom, failures: list[Failure], passes: Passes) -> list[Cause]:
    causes = _cut_lists(failures) if symptom is Symptom.UNLISTED else []
    explained = {failure for cause in causes for failure in cause.failures}
    if rest := [failure for failure in failures if failure not in explained]:
        causes += CauseSearch(symptom, rest, passes).causes()
    return causes


def _stuck_or_not(cause: Cause, passes: Passes) -> list[Cause]:
    """An unsteady wrong ending in two parts: those that hang on judging a show, and the others."""
    stuck = [each for each in cause.failures if endings.must_show in each.situation.circumstances]
    others = [each for each in cause.failures if each not in stuck]
    if cause.is_steady or not (stuck and others):
        return [cause]
    return [*_causes(cause.symptom, stuck, passes), *_causes(cause.symptom, others, passes)]


def _cut_lists(failures: list[Failure]) -> list[Cause]:
    """Lists that stop at one length, however many moves there are."""
    longest = max((failure.list_length for failure in failures), default=0)
    cut = tuple(failure for failure in failures if failure.list_length == longest)
    if longest < LIST.least or len({LIST.measure(failure.situation) for failure in cut}) < 3:
        return []
    return [Cause(Symptom.UNLISTED, Limit(LIST, longest + 1), cut, len(cut))]


def _score_causes(failures: list[Failure], passes: Passes, found: list[Cause]) -> list[Cause]:
    causes: dict[tuple[Circumstance, int], Cause] = {}
    rest: list[Failure] = []
    right = list(passes.situations)
    # The counts after a round's last move show only in the scores.
    counts = [cause for cause in found if cause.symptom in WRONG_POINTS]
    confounded = {e.situation for e in failures if any(c.ends_the_round_of(e) for c in counts)}
    terms: Terms = {}
    # Two players are scored by clauses of their own. The side with more to go on comes first.
    for of_two, _ in Counter(is_duo(failure.players) for failure in failures).most_common():
        own = [failure for failure in failures if is_duo(failure.players) == of_two]
        errors = {each: 0 for each in passes.situations if is_duo(each.players) == of_two}
        errors |= {failure.situation: failure.error for failure in own}
        terms = fit_terms(errors, terms, confounded)
        for circumstance, points in terms.items():
            key = circumstance, points
            wrong = tuple(each for each in own if circumstance in each.situation.stakes)
            checks = sum(circumstance in each.stakes for each in errors)
            if key in causes:
                wrong, checks = causes[key].failures + wrong, causes[key].checks + checks
            if wrong:
                causes[key] = Cause(Symptom.WRONG_SCORE, circumstance, wrong, checks, points=points)
        for failure in own:
            if error := failure.error - predicted(terms, failure.situation):
                rest.append(evolve(failure, error=error))
            else:
                right.append(failure.situation)

    rest = [failure for failure in rest if failure.situation not in confounded]
    return [*causes.values(), *_causes(Symptom.WRONG_SCORE, rest, Passes(right))]
