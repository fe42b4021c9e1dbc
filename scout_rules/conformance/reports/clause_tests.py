"""A report as the results of tests, one for each clause, which JUnit and pytest both show."""

from collections.abc import Iterable
from typing import Literal

from attrs import frozen
from rich.text import Text

from scout_rules.conformance.reports.finding_text import full_lines, problem_lines
from scout_rules.conformance.reports.replay_command import ReplayCommand
from scout_rules.conformance.reports.text import mended_text, unexpected_pass_text
from scout_rules.findings.report import Finding, Report
from scout_rules.findings.text import WIDTH, wrapping_at


@frozen
class ClauseTest:
    status: Literal["passed", "failed", "known", "skipped"]
    message: str
    text: str = ""


def clause_test(report: Report, clause: str, replay: ReplayCommand) -> ClauseTest:
    """It fails for a new fault, and for a listed one that is mended."""
    findings = [each for each in report.findings if _tested_by(each, report) == clause]
    new = [finding for finding in findings if not finding.known]
    mended = [mended_text(fault) for fault in report.mended if fault.clause == clause]
    for passed, players in report.unexpected_passes:
        if passed == clause:
            mended.append(unexpected_pass_text(report, clause, players))
    if new or mended:
        texts = [joined(full_lines(finding, replay)) for finding in new]
        message = new[0].message if new else mended[0]
        return ClauseTest("failed", message, "\n\n".join(texts + mended))
    if findings:
        texts = [joined(full_lines(finding, replay)) for finding in findings]
        return ClauseTest("known", findings[0].message, "\n\n".join(texts))
    result = report.clauses[clause]
    return ClauseTest("skipped" if result.status == "untested" else "passed", result.note)


def problems_text(report: Report, replay: ReplayCommand) -> str:
    return "\n\n".join(joined(problem_lines(problem, replay)) for problem in report.problems)


def _tested_by(finding: Finding, report: Report) -> str | None:
    """A run on chosen clauses keeps a finding if one of them is among those that also fit."""
    return next((each for each in (finding.clause, *finding.also) if each in report.clauses), None)


def joined(lines: Iterable[Text]) -> str:
    with wrapping_at(WIDTH):
        return "\n".join(line.plain for line in lines)
