"""Engines with five to eight faults at once, as real ones have, and the loop of mending them."""

from random import Random

from attrs import frozen

from scout_rules.conformance import check
from tests.conformance.catalogue.entry import FAULTS, combined


def draw_faults(number, is_bare=False):
    """The faults of the engine with this number: of different clauses, in different methods."""
    rng, chosen = Random(f"engine {number}"), []
    wanted = 5 + number % 4
    for fault in rng.sample(FAULTS, len(FAULTS)):
        is_apart = all(
            each.clause != fault.clause and not each.methods & fault.methods for each in chosen
        )
        if is_apart and not (is_bare and fault.needs) and len(chosen) < wanted:
            chosen.append(fault)
    return chosen


@frozen
class Run:
    """One run, and the mending of every fault that it named."""

    report: object
    named: list
    stray: list
    """Findings that name no fault which the engine has."""


def mend(faults, is_bare=False, **options):
    """Run, mend what is named, and run again, until a run names nothing."""
    left, runs = list(faults), []
    while left and (not runs or runs[-1].named):
        report = check(combined(left, is_bare)(), **options)
        runs.append(_matched(report, left, is_bare))
        left = [fault for fault in left if fault not in runs[-1].named]
    return runs, left


def _matched(report, faults, is_bare):
    """Each finding names one fault: by its clause, or with no optional fields, by one that fits."""
    headlines = {finding.clause for finding in report.findings}
    named = [fault for fault in faults if fault.clause in headlines]
    stray = []
    for finding in report.findings:
        if all(finding.clause != fault.clause for fault in faults):
            fitting = [each for each in faults if each.clause in finding.also and each not in named]
            if is_bare and fitting:
                named.append(fitting[0])
            else:
                stray.append(finding)
    return Run(report, named, stray)
