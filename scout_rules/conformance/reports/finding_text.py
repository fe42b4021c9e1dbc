"""One finding, or one problem, as lines of text."""

from collections.abc import Sequence

from attrs import evolve
from rich.text import Text

from scout_rules.clauses.text import clause as find_clause
from scout_rules.conformance.reports.replay_command import ReplayCommand
from scout_rules.findings.board import board
from scout_rules.findings.clause_text import heading_lines, rule_lines
from scout_rules.findings.report import Finding, Leak, Problem
from scout_rules.findings.text import LABEL_WIDTH, Lines, wrapped
from scout_rules.formats.errors import printable
from scout_rules.formats.json.structure import move_data
from scout_rules.formats.json.text import one_line
from scout_rules.formats.notation.moves import HandAndTable, write_move
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, walk


def full_lines(finding: Finding, replay: ReplayCommand | None) -> Lines:
    """With the rule and the position."""
    clause = find_clause(finding.clause)
    yield from heading_lines(clause, finding.known)
    yield from rule_lines(clause)
    yield from wrapped(finding.message, indent=2)
    yield Text()
    if finding.record:
        yield from _last_step(finding.record, finding.move)
    yield from _comparison(finding)
    yield from wrapped(", ".join(finding.also), "Also fits", 2)
    yield from _evidence(finding)
    yield from wrapped(" ".join(map(str, finding.players)), "Players", 2)
    yield from _log(finding.log)
    if finding.leak:
        yield from _twin(finding.leak)
    if replay and finding.record:
        yield Text()
        yield from replay.lines(finding.record)


def brief_lines(finding: Finding, replay: ReplayCommand | None) -> Lines:
    yield from heading_lines(find_clause(finding.clause), finding.known)
    yield from wrapped(finding.message, indent=2)
    yield from _comparison(finding)
    yield from _evidence(finding)
    if finding.crash:
        yield from _log(finding.log[-3:])
    if replay:
        yield from replay.lines(finding.record)


def problem_lines(problem: Problem, replay: ReplayCommand | None) -> Lines:
    first, *rest = wrapped(problem.message, "PROBLEM")
    first.stylize("yellow", 0, LABEL_WIDTH)
    yield from (first, *rest, *_log(problem.log))
    if replay:
        yield from replay.lines(problem.record)


def _last_step(record: Record, move_at_fault: str) -> Lines:
    """The position before the record's last move, or as dealt; and the move at fault."""
    *_, step = walk(record)
    if step.refusal and not isinstance(step, MoveStep):
        return
    position = step.before.round if isinstance(step, MoveStep) else step.after.round
    yield from board(position, record.name_of, indent=2)
    yield Text()
    if move_at_fault:
        yield from wrapped(move_at_fault, "Move", 2)
    elif isinstance(step, MoveStep):
        words = write_move(
            step.move, HandAndTable(position.hands[step.seat], position.table, are_known=True)
        )
        yield from wrapped(f"{record.name_of(step.seat)}: {words}", "Move", 2)
        yield from wrapped(one_line(move_data(step.move)), " ", 2, "dim")


def _comparison(finding: Finding) -> Lines:
    yield from wrapped(finding.expected, "Expected" if finding.actual else "Instead", 2, "green")
    yield from wrapped(finding.actual, "Actual", 2, "red")
    yield from wrapped(finding.hint, "Hint", 2, "yellow")


def _evidence(finding: Finding) -> Lines:
    for number, seen in enumerate(finding.evidence):
        yield from wrapped(seen, " " if number else "Seen", 2)


def _twin(leak: Leak) -> Lines:
    yield Text()
    caption = f"The twin, which seat {leak.seat} should not be able to tell from this round:"
    yield from wrapped(caption, indent=2, style="bold")
    twin = evolve(leak.records[1], meta=None, clauses=())
    for line in to_text(twin).strip().split("\n"):
        yield from wrapped(line, indent=4, style="dim")


def _log(log: Sequence[str]) -> Lines:
    """Not wrapped, so that a traceback keeps its shape."""
    for number, line in enumerate(log):
        label = ("" if number else "Log").ljust(LABEL_WIDTH)
        yield Text.assemble((f"  {label}", "bold"), (f"| {printable(line)}", "dim"))
