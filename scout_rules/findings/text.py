"""The report as lines of text."""

import os
import shlex
import subprocess
import textwrap
from collections import deque
from collections.abc import Iterator, Sequence

from rich.text import Text

from scout_rules.clauses.text import clause as find_clause
from scout_rules.clauses.text import plain
from scout_rules.findings.board import board
from scout_rules.findings.report import Finding, Problem, Report
from scout_rules.formats.errors import printable
from scout_rules.formats.json.structure import move_data
from scout_rules.formats.json.text import one_line
from scout_rules.formats.notation.moves import HandAndTable, write_move
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.record import Entry, Record
from scout_rules.formats.steps import walk
from scout_rules.rules._wording import counted

WIDTH = 96
_LABEL = 10
_STYLES = {"passed": "green", "failed": "bold red", "untested": "yellow"}

Lines = Iterator[Text]


def report_text(report: Report) -> str:
    """The report as plain text."""
    return "".join(f"{line.plain}\n" for line in report_lines(report))


def report_lines(report: Report, command: Sequence[str] = (), is_replay: bool = False) -> Lines:
    """`command` starts the adapter, and is used to show how to replay a record."""
    for finding in report.findings:
        yield from finding_lines(finding)
        yield from () if is_replay else record_lines(finding.record, command)
        yield Text()
    for problem in report.problems:
        yield from problem_lines(problem)
        yield from () if is_replay else record_lines(problem.record, command)
        yield Text()
    if any(result.status != "untested" for result in report.clauses.values()) and not is_replay:
        yield from _table(report)
        yield Text()
    for note in report.notes:
        yield from wrapped(note)
    yield from _summary(report, is_replay)


def wrapped(text: str, label: str = "", indent: int = 0, style: str = "") -> Lines:
    start = " " * indent + (label.ljust(_LABEL) if label else "")
    lines = textwrap.wrap(printable(text), WIDTH - len(start), break_on_hyphens=False)
    for number, line in enumerate(lines):
        yield Text.assemble((" " * len(start) if number else start, "bold"), (line, style))


def finding_lines(finding: Finding) -> Lines:
    clause = find_clause(finding.clause)
    basis = "our judgment" if finding.basis == "judgment" else "the rulebook's word"
    basis = "follows from the rulebook" if clause.basis == "derived" else basis
    verdict = ("KNOWN", "yellow") if finding.known else ("BROKEN", "bold red")
    yield Text.assemble(verdict, (f" {clause.id}: {clause.title}", "bold"), f" ({basis})")
    yield from wrapped(plain(clause.text).partition("\n")[0], indent=2, style="italic")
    yield Text()
    yield from wrapped(finding.message, indent=2)
    yield from _scene(finding.record)
    if finding.expected:
        yield from wrapped(
            finding.expected, "Expected" if finding.actual else "Instead", 2, "green"
        )
    if finding.actual:
        yield from wrapped(finding.actual, "Actual", 2, "red")
    if finding.also:
        yield from wrapped(", ".join(finding.also), "Also fits", 2)
    for number, seen in enumerate(finding.evidence):
        yield from wrapped(seen, " " if number else "Seen", 2)
    if not finding.source:
        yield from wrapped(" ".join(map(str, finding.players)), "Players", 2)
    yield from _log(finding.log)


def _scene(record: Record | None) -> Lines:
    """The position before the record's last move, and that move."""
    yield Text()
    step = deque(walk(record), maxlen=1)[0] if record else None
    if record is None or step is None or (step.refusal and not isinstance(step.source, Entry)):
        return
    position = step.before.round if isinstance(step.source, Entry) else step.after.round
    yield from (Text("  ") + line for line in board(position, record.name_of))
    yield Text()
    if isinstance(step.source, Entry):
        move, seat = step.source.move, step.source.seat
        seat = position.turn if seat is None else seat
        words = write_move(move, HandAndTable(position.hands[seat], position.table, are_known=True))
        yield from wrapped(f"{record.name_of(seat)}: {words}", "Move", 2)
        yield Text(" " * (_LABEL + 2) + one_line(move_data(move)), "dim")


def problem_lines(problem: Problem) -> Lines:
    first, *rest = wrapped(problem.message, "PROBLEM")
    first.stylize("yellow", 0, _LABEL)
    yield from (first, *rest, *_log(problem.log))


def _log(log: Sequence[str]) -> Lines:
    for number, line in enumerate(log):
        label = ("" if number else "Log").ljust(_LABEL)
        yield Text.assemble((f"  {label}", "bold"), (f"| {printable(line)}", "dim"))


def record_lines(record: Record | None, command: Sequence[str]) -> Lines:
    """Not indented or wrapped, so that it can be pasted into a shell."""
    if record is None:
        return
    lines = [Text(line, "dim") for line in to_text(record).strip().split("\n")]
    is_posix = os.name == "posix"
    adapter = printable(shlex.join(command) if is_posix else subprocess.list2cmdline(command))
    yield Text()
    if not command:
        yield from (
            Text("  The record, for check(engine, replay=read_record(...)):", "bold"),
            *lines,
        )
    elif is_posix:
        yield Text("  To replay it:", "bold")
        yield from (Text(f"scout-rules check --replay - -- {adapter} <<'END'"), *lines, Text("END"))
    else:
        yield Text("  To replay it, save the lines below as case.txt, and run:", "bold")
        yield from (Text(f"  scout-rules check --replay case.txt -- {adapter}"), *lines)


def _table(report: Report) -> Lines:
    titles = {each: find_clause(each).title for each in report.clauses}
    width = max(map(len, titles.values()))
    yield Text(f"{'Clause':9}{'':{width}}  {'Result':11}Checks", "bold")
    for each, result in report.clauses.items():
        status = {"untested": "not tested", "failed": "FAILED"}.get(result.status, result.status)
        count = f"{result.exercised:6,}  " if result.status == "passed" else ""
        line = Text.assemble(
            f"{each:9}{titles[each]:{width}}  ", (f"{status:11}", _STYLES[result.status]), count
        )
        line.append(result.note, "dim")
        line.rstrip()
        yield line


def _summary(report: Report, is_replay: bool) -> Lines:
    for clause, players in report.unexpected_passes:
        counts = " ".join(map(str, players))
        is_failing = any(finding.clause == clause for finding in report.findings)
        advice = f"Take {counts} off its line." if is_failing else "Take it off the list."
        text = f"{clause} is a known failure, but passed with {counts} players. {advice}"
        yield from wrapped(text, style="bold red")
    new = [finding for finding in report.findings if not finding.known]
    parts = [f"{counted(len(new), 'fault')} found" if new else "no fault found"]
    if new and not is_replay:
        parts[0] += f" ({', '.join(each.clause for each in new)})"
    if len(new) < len(report.findings):
        parts = [
            parts[0].replace("no fault", "no new fault"),
            f"{len(report.findings) - len(new)} known",
        ]
    if not report.findings and len(report.untested) == len(report.clauses):
        parts = ["nothing was checked"]
    if report.problems:
        parts.append(counted(len(report.problems), "problem"))
    if report.clauses and not is_replay:
        passed = sum(result.status == "passed" for result in report.clauses.values())
        parts.append(f"{counted(passed, 'clause')} passed, {len(report.untested)} not tested")
    style = {0: "bold green", 1: "bold red"}.get(report.exit_status, "bold yellow")
    yield from wrapped(f"Result: {'; '.join(parts)}.", style=style)
    if report.engine:
        seed = "" if report.seed is None else f", seed {report.seed}"
        run = f"{report.requests:,} requests, emptied-table={report.emptied_table}{seed}"
        yield from wrapped(f"Checked {report.engine}: {run}.")
