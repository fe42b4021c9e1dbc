"""Sorting the failures of play into those that listed signs describe, and new faults.

The blame knows nothing of the list. It joins each failure with its side effects as in any run, and
where a listed sign describes only a part of a fault, it is asked again about the rest.
"""

from collections.abc import Collection, Iterable, Sequence

from attrs import evolve

from scout_rules.conformance.blame.analysis import find_causes
from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.explanations import explains
from scout_rules.conformance.blame.faults import Fault, find_faults, joined
from scout_rules.conformance.blame.scores import predicted
from scout_rules.conformance.circumstances.symptoms import Check, Symptom
from scout_rules.conformance.known.signs import Sign, signs_of_play, terms_of
from scout_rules.conformance.play.evidence import Evidence, Passes
from scout_rules.conformance.play.failure import Failure
from scout_rules.findings.report import KnownFault

# With fewer failures, a cause that is much like a listed one is taken for a corner of it.
_FEWEST_FOR_NEW = 5


def sorted_out(
    entries: Sequence[KnownFault], evidence: Evidence, reported: Collection[str]
) -> list[Fault]:
    """One fault for each entry that shows, and then the new ones."""
    signs = signs_of_play(entries)
    rest = _less_listed_points(evidence, signs)
    seen = {
        sign: cause for sign in signs if (cause := _cause(sign, evidence if sign.points else rest))
    }
    listed = {sign.entry: _listed(sign.entry, seen, reported) for sign in seen}
    new = []
    for fault in find_faults(rest, reported):
        if not fault.missing:
            new += _new_part(fault, seen, rest, reported)
        elif entry := next((each for each in entries if fault.missing.sign in each.signs), None):
            listed[entry] = evolve(fault, listed=entry)
        else:
            new.append(fault)
    return [*listed.values(), *new]


def _less_listed_points(evidence: Evidence, signs: Sequence[Sign]) -> Evidence:
    """Faults in scoring add up, so a listed one is taken off each score."""
    failures, right = [], []
    for failure in evidence.failures:
        points = predicted(terms_of(signs, failure.players), failure.situation)
        if failure.error and failure.error == points:
            right.append(failure.situation)
        else:
            failures.append(evolve(failure, error=failure.error - points) if points else failure)
    rest = _with_failures(evidence, failures)
    rest.passes[Check.SCORE] = Passes(evidence.passes[Check.SCORE].situations + right)
    return rest


def _with_failures(evidence: Evidence, failures: Iterable[Failure]) -> Evidence:
    other = Evidence()
    other.passes, other.failures = dict(evidence.passes), list(failures)
    return other


def _cause(sign: Sign, evidence: Evidence) -> Cause | None:
    own = tuple(filter(sign.covers, evidence.failures))
    if not own:
        return None
    counts = {failure.players for failure in own}
    checks = len(own) + evidence.passes[sign.symptom.check].count(sign.conditions, counts)
    first, *others = sign.conditions
    cause = Cause(sign.symptom, first, own, checks, tuple(others), points=sign.points)
    # What used to fail now and then, and now always fails, has gained another fault.
    return None if sign.is_patchy and not sign.points and cause.is_unmistakable else cause


def _listed(entry: KnownFault, seen: dict[Sign, Cause], reported: Collection[str]) -> Fault:
    causes = tuple(cause for sign, cause in seen.items() if sign.entry == entry)
    also = tuple(each for each in causes[0].clauses(reported) if each != entry.clause)
    return Fault(entry.clause, also, causes, listed=entry)


def _new_part(
    fault: Fault, seen: dict[Sign, Cause], evidence: Evidence, reported: Collection[str]
) -> list[Fault]:
    failures = list(dict.fromkeys(each for cause in fault.causes for each in cause.failures))
    rest = [each for each in failures if not any(_excuses(*it, each) for it in seen.items())]
    causes = fault.causes
    if len(rest) < len(failures):
        causes = tuple(find_causes(_with_failures(evidence, rest)))
    new = [
        cause
        for cause in causes
        if not any(_is_corner(cause, fault, sign, seen[sign], reported) for sign in seen)
    ]
    return [fault] if tuple(new) == fault.causes else joined(new, reported)


def _excuses(sign: Sign, listed: Cause, failure: Failure) -> bool:
    """What is left of a score's error, once exact points are taken off, is not their fault."""
    return (sign.covers(failure) and not sign.points) or explains(listed, "failure", failure)


def _is_corner(
    cause: Cause, fault: Fault, sign: Sign, listed: Cause, reported: Collection[str]
) -> bool:
    """Whether it is the listed fault, in circumstances that the run which listed it did not meet.

    The blame took the cause for a part of `fault`.
    """
    clauses, is_few = cause.clauses(reported), len(cause.failures) < _FEWEST_FOR_NEW
    is_alike = cause.symptom is listed.symptom
    if cause.is_limit and listed.is_limit:
        return is_alike and clauses[0] == listed.clauses(reported)[0]
    if cause.is_unmistakable:
        # Had it been a side effect of the listed fault, it would be among that fault's signs.
        return False
    if is_alike and cause.symptom is Symptom.WRONG_SCORE and not cause.is_sure:
        return is_few or not sign.points
    if clauses[0] != fault.clause == sign.entry.clause:
        return True
    if sign.entry.clause not in clauses or not (is_alike or cause.aspect == listed.aspect):
        return False
    return is_few or (is_alike and cause.condition in listed.conditions and not cause.is_steady)
