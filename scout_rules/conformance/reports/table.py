"""How each clause fared: the whole table, or just what was left out."""

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from scout_rules.clauses.text import clause as find_clause
from scout_rules.findings.report import Report
from scout_rules.findings.text import Lines, line_width, wrapped

_RESULTS = {
    "passed": ("passed", "green"),
    "failed": ("FAILED", "bold red"),
    "untested": ("not tested", "yellow"),
}
_PARTLY = ("partly", "yellow")
_ID, _RESULT, _CHECKS = 9, 11, 6


def table_lines(report: Report) -> Lines:
    """Where the lines are narrow, the titles are left out, and a note goes below its row."""
    titles = {clause: f"{find_clause(clause).title}  " for clause in report.clauses}
    width = max(map(len, titles.values()))
    if _ID + width + _RESULT + _CHECKS > line_width():
        titles, width = dict.fromkeys(titles, ""), 0
    yield Text(f"{'Clause':{_ID + width}}{'Result':{_RESULT}}Checks", "bold")
    for clause, result in report.clauses.items():
        word, style = _PARTLY if result.is_partial else _RESULTS[result.status]
        row = Text.assemble(clause.ljust(_ID), titles[clause].ljust(width), (word, style))
        row.append(" " * (_RESULT - len(word)))
        if result.status == "passed":
            row.append(f"{result.exercised:{_CHECKS},}  ")
        note_fits = len(row) + len(result.note) <= line_width()
        if note_fits:
            row.append(result.note, "dim")
        row.rstrip()
        yield row
        if not note_fits:
            yield from wrapped(result.note, indent=_ID, style="dim")


def left_out_lines(report: Report) -> Lines:
    yield from _by_reason(report, "Not tested", report.untested)
    yield from _by_reason(report, "Partly tested", report.partly_tested)


def _by_reason(report: Report, heading: str, clauses: Sequence[str]) -> Lines:
    by_reason = defaultdict(list)
    for clause in clauses:
        by_reason[report.clauses[clause].note].append(clause)
    if by_reason:
        yield Text(heading, "bold yellow")
    for reason, alike in by_reason.items():
        first, *rest = wrapped(f"{' '.join(alike)}: {reason}", indent=4)
        yield from (first[2:], *rest)
