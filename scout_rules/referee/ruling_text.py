"""The referee's finding, for a player: the line, the clause, and the position on the table."""

from collections import deque
from collections.abc import Iterator

from rich.text import Text

from scout_rules.clauses.text import clause as find_clause
from scout_rules.clauses.text import plain
from scout_rules.findings.board import board
from scout_rules.findings.report import Finding
from scout_rules.findings.text import wrapped
from scout_rules.formats.errors import excerpt
from scout_rules.formats.steps import walk

_BASES = {
    "rulebook": "the rulebook's word",
    "derived": "follows from the rulebook",
    "judgment": "our judgment",
}


def ruling(label: str, finding: Finding, notation: str | None) -> Iterator[Text]:
    """`notation` is the text that was read, so that the line can be quoted as it was typed."""
    clause, quote = find_clause(finding.clause), f" {finding.path}" if finding.path else ""
    if notation and finding.line:
        line = notation.split("\n", finding.line)[finding.line - 1]
        quote = " " + excerpt(" ".join(line[:1000].split()), 200)
    where = f"{label}, line {finding.line}:" if finding.line else f"{label}:"
    yield Text.assemble((where, "bold"), quote)
    yield Text.assemble(
        ("BROKEN", "bold red"),
        (f" {clause.id}: {clause.title}", "bold"),
        f" ({_BASES[clause.basis]})",
    )
    yield from wrapped(plain(clause.text).partition("\n")[0], indent=2, style="italic")
    yield Text()
    yield from wrapped(finding.message, indent=2)
    details = [
        *wrapped(finding.expected, "Right" if finding.actual else "Instead", 2, "green"),
        *wrapped(finding.actual, "Written", 2, "red"),
        *wrapped(", ".join(finding.also), "See also", 2),
    ]
    for block in filter(None, ([*_position(finding)], details)):
        yield from (Text(), *block)


def _position(finding: Finding) -> Iterator[Text]:
    """Where the record's last step leaves the game. An illegal move changes nothing."""
    if finding.record:
        step = deque(walk(finding.record), maxlen=1)[0]
        is_refused_deal = step.refusal and len(step.place) == 2
        for line in () if is_refused_deal else board(step.after.round, finding.record.name_of):
            yield Text("  ") + line
