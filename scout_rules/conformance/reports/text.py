"""The report as lines of text. It ends with a short list of what is wrong."""

from collections.abc import Iterator

from rich.text import Text

from scout_rules._wording import counted
from scout_rules.clauses.text import clause as find_clause
from scout_rules.conformance.reports.finding_text import (
    brief_lines,
    full_lines,
    problem_lines,
)
from scout_rules.conformance.reports.replay_command import ReplayCommand
from scout_rules.conformance.reports.table import left_out_lines, table_lines
from scout_rules.findings.clause_text import heading_lines
from scout_rules.findings.report import Finding, KnownFault, Replayed, Report
from scout_rules.findings.text import Lines, wrapped
from scout_rules.formats.errors import excerpt

MOST_IN_FULL = 2
"""With more new findings than this, each is given in brief."""
_LONGEST_SUMMARY = 160
_OUT_OF_REACH = (
    "Never checked: who may ask for a view, seeds or deals sent early, views between rounds, "
    "timers."
)


def report_text(report: Report) -> str:
    """The whole report as plain text, with the table of clauses and every finding in full."""
    lines = report_lines(report, ReplayCommand(), table=True, details=True)
    return "".join(f"{line.plain}\n" for line in lines)


def report_lines(
    report: Report, replay: ReplayCommand, *, table: bool = False, details: bool = False
) -> Lines:
    for block in _blocks(report, None if report.replayed else replay, table, details):
        if lines := list(block):
            yield from lines
            yield Text()
    yield from _result(report)


def mended_text(fault: KnownFault) -> str:
    was = f" It was: {fault.message}" if fault.message else ""
    return f"{fault.clause} is a known failure, but is mended. Take it off the list.{was}"


def unexpected_pass_text(report: Report, clause: str, players: tuple[int, ...]) -> str:
    counts = " ".join(map(str, players))
    still_fails = any(finding.clause == clause for finding in report.findings)
    advice = f"Take {counts} off its line." if still_fails else "Take it off the list."
    return f"{clause} is a known failure, but passed with {counts} players. {advice}"


def _blocks(
    report: Report, replay: ReplayCommand | None, table: bool, details: bool
) -> Iterator[Lines]:
    if _has_checked(report):
        if table:
            yield table_lines(report)
        elif not report.replayed:
            yield left_out_lines(report)
        if _has_tested_views(report):
            yield wrapped(_OUT_OF_REACH)
    for note in report.notes:
        yield wrapped(note)
    new = _new_findings(report)
    is_brief = len(new) > MOST_IN_FULL and not details
    for finding in report.findings if details else new:
        yield brief_lines(finding, replay) if is_brief else full_lines(finding, replay)
    for problem in report.problems:
        yield problem_lines(problem, replay)
    if is_brief:
        yield wrapped("With --details, each finding also gives its rule and its position.")
    yield _short_list(report, details)


def _new_findings(report: Report) -> list[Finding]:
    return [finding for finding in report.findings if not finding.known]


def _short_list(report: Report, details: bool) -> Lines:
    for record in report.replayed:
        if record.status != "failed":
            yield from _replayed(record)
    for finding in report.findings:
        if finding.known and not details:
            yield from heading_lines(find_clause(finding.clause), is_known=True)
    for fault in report.mended:
        yield from wrapped(mended_text(fault), "MENDED", style="red")
    for clause, players in report.unexpected_passes:
        yield from wrapped(unexpected_pass_text(report, clause, players), "MENDED", style="red")
    for finding in _new_findings(report):
        source = f"{finding.source}: " if finding.source else ""
        yield from wrapped(source + _summary(finding), finding.clause, style="red")


def _summary(finding: Finding) -> str:
    """As many whole sentences as fit, of what went wrong and then of when."""
    message = " ".join([finding.message, *finding.evidence[:1]])
    end = f"{message} ".rfind(". ", 0, _LONGEST_SUMMARY + 1)
    return message[: end + 1] if end > 0 else excerpt(message, _LONGEST_SUMMARY)


def _replayed(record: Replayed) -> Lines:
    name = f"{record.clause} ({record.source})" if record.clause else record.source
    if record.status == "untested":
        return wrapped(f"{name}: {record.note}", "NOT RUN", style="yellow")
    return wrapped(name, "MENDED" if record.clause else "PASSED", style="green")


def _result(report: Report) -> Lines:
    style = {0: "bold green", 1: "bold red"}.get(report.exit_status, "bold yellow")
    yield from wrapped(f"Result: {'; '.join(_counts(report))}.", style=style)
    if report.engine:
        seed = "" if report.seed is None else f", seed {report.seed}"
        run = f"{report.requests:,} requests, emptied-table={report.emptied_table}{seed}"
        yield from wrapped(f"Checked {report.engine}: {run}.")


def _has_checked(report: Report) -> bool:
    if report.replayed:
        return any(record.status != "untested" for record in report.replayed)
    return len(report.untested) < len(report.clauses)


def _has_tested_views(report: Report) -> bool:
    tested = report.clauses.keys() - report.untested
    return not report.replayed and not tested.isdisjoint(("INFO-1", "INFO-2"))


def _counts(report: Report) -> Iterator[str]:
    new = _new_findings(report)
    known = len(report.findings) - len(new)
    if report.cut_short:
        yield "the run was cut short"
    if new:
        yield f"{counted(len(new), 'new fault' if known else 'fault')} found"
    elif known:
        yield "no new fault found"
    elif not _has_checked(report):
        yield "nothing was checked"
    else:
        yield "no fault found"
    if known:
        yield f"{known} known"
    if mended := len(report.mended) + len(report.unexpected_passes):
        yield f"{mended} mended but still listed"
    if report.problems:
        yield counted(len(report.problems), "problem")
    if report.replayed:
        passed = sum(record.status == "passed" for record in report.replayed)
        yield f"{passed} of {counted(len(report.replayed), 'record')} passed"
    elif report.clauses:
        passed = sum(result.status == "passed" for result in report.clauses.values())
        partly = len(report.partly_tested)
        in_part = f"{partly} partly tested, " if partly else ""
        in_full = counted(passed - partly, "clause")
        yield f"{in_full} passed, {in_part}{len(report.untested)} not tested"
