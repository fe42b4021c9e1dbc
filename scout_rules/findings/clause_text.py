"""A broken clause, as the checker and the referee both introduce it."""

from rich.text import Text

from scout_rules.clauses.text import Clause, plain
from scout_rules.findings.text import Lines, wrapped

_BASES = {
    "rulebook": "the rulebook's word",
    "derived": "follows from the rulebook",
    "judgment": "our judgment",
}


def heading_lines(clause: Clause, is_known: bool = False) -> Lines:
    verdict, colour = ("KNOWN", "yellow") if is_known else ("BROKEN", "red")
    heading = f"{verdict} {clause.id}: {clause.title} ({_BASES[clause.basis]})"
    first, *rest = wrapped(heading, style="bold")
    first.stylize(colour, 0, len(verdict))
    yield from (first, *rest)


def rule_lines(clause: Clause) -> Lines:
    """Its first paragraph, or all of its text if that only introduces a list; and a blank line."""
    lines = plain(clause.text).split("\n")
    for line in lines if lines[0].endswith(":") else lines[:1]:
        yield from wrapped(line, indent=2, style="italic")
    yield Text()
