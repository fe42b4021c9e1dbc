"""Known failures of format 1, which go by clause and player count."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from attrs import evolve

from scout_rules.findings.report import Report
from scout_rules.rules.setup import PLAYER_COUNTS

Known: TypeAlias = Mapping[str, Sequence[int]]
"""The player counts at which each clause fails. None at all means any."""


def with_known(report: Report, known: Known, cleared: Collection[tuple[str, int]]) -> Report:
    """`cleared` holds each clause and player count that was tested well enough to pass."""
    findings, notes, unexpected = [], [*report.notes], []
    for finding in report.findings:
        listed = known.get(finding.clause)
        unlisted = [each for each in finding.players if listed and each not in listed]
        findings.append(evolve(finding, known=listed is not None and not unlisted))
        if unlisted:
            counts = " ".join(map(str, unlisted))
            notes.append(f"{finding.clause} is a known failure, but not with {counts} players.")
    # A run that was cut short may not have reached the fault.
    for clause, listed in known.items() if not report.problems else ():
        blamed = [each for each in report.findings if clause in (each.clause, *each.also)]
        failing = {players for finding in blamed for players in finding.players}
        passing = [
            each
            for each in listed or PLAYER_COUNTS
            if (clause, each) in cleared and each not in failing
        ]
        is_tested = clause in report.clauses and report.clauses[clause].status != "untested"
        if is_tested and passing and (listed or not failing):
            unexpected.append((clause, tuple(passing)))
    return evolve(
        report, findings=tuple(findings), unexpected_passes=tuple(unexpected), notes=tuple(notes)
    )
