"""Known failures of format 1, which go by clause and player count."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TypeAlias

from attrs import evolve

from scout_rules.findings.report import Finding, Report
from scout_rules.rules.setup import PLAYER_COUNTS

ByClause: TypeAlias = Mapping[str, Sequence[int]]
"""The player counts at which each clause fails. None at all means any."""


def judged_by_clause(
    report: Report, lines: ByClause, cleared: Collection[tuple[str, int]]
) -> Report:
    """`cleared` holds each clause and player count that was tested well enough to pass."""
    findings, notes = [], [*report.notes]
    for finding, clause in zip(report.findings, _line_of_each(report.findings, lines), strict=True):
        unlisted = _unlisted(finding, lines[clause]) if clause else []
        findings.append(evolve(finding, known=bool(clause) and not unlisted))
        if unlisted:
            counts = " ".join(map(str, unlisted))
            notes.append(f"{clause} is a known failure, but not with {counts} players.")
    passes = tuple(_unexpected_passes(report, lines, cleared))
    return evolve(report, findings=tuple(findings), unexpected_passes=passes, notes=tuple(notes))


def _line_of_each(findings: Sequence[Finding], lines: ByClause) -> Iterator[str | None]:
    """The blame differs between versions, so a line that has no finding takes one that it fits."""
    spare = [each for each in lines if all(finding.clause != each for finding in findings)]
    for finding in findings:
        fitting = [
            each for each in spare if each in finding.also and not _unlisted(finding, lines[each])
        ]
        if finding.clause in lines:
            yield finding.clause
        elif fitting:
            spare.remove(fitting[0])
            yield fitting[0]
        else:
            yield None


def _unlisted(finding: Finding, counts: Sequence[int]) -> list[int]:
    return [each for each in finding.players if counts and each not in counts]


def _unexpected_passes(
    report: Report, lines: ByClause, cleared: Collection[tuple[str, int]]
) -> Iterator[tuple[str, tuple[int, ...]]]:
    for clause, listed in lines.items():
        blamed = [each for each in report.findings if clause in (each.clause, *each.also)]
        failing = {players for finding in blamed for players in finding.players}
        passing = tuple(
            each
            for each in listed or PLAYER_COUNTS
            if (clause, each) in cleared and each not in failing
        )
        is_tested = clause in report.clauses and report.clauses[clause].status != "untested"
        if is_tested and passing and (listed or not failing):
            yield clause, passing
