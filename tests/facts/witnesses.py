"""The tables of spec/facts.md. The tests check the figures that a reader sees, not copies."""

import re

from attrs import evolve

from scout_rules.clauses.text import SPEC
from scout_rules.formats import read_record, replay

PAGE = (SPEC / "facts.md").read_text(encoding="utf-8")
READINGS = ("ends", "continues")


def figures(heading, columns):
    """Each cell of the table under this heading: players, column, figure and witness."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [
        (int(players), column, int(figure), name)
        for players, cells in re.findall(r"^\| (\d) \|(.+)$", section, flags=re.MULTILINE)
        for column, (figure, name) in zip(
            columns, re.findall(r"\[(\d+)\]\(witnesses/(.+?)\)", cells), strict=True
        )
    ]


LARGEST_HANDS = figures("The largest hand", READINGS)
LONGEST_SETS = figures("The longest sets", ("run", "match"))
CYCLES = figures("A round can go on for ever", READINGS[:1])


def witness(name, reading="ends"):
    record = read_record((SPEC / "witnesses" / name).read_text(encoding="utf-8"))
    assert not record.short_hands
    assert record.emptied_table in (None, reading)
    return evolve(record, emptied_table=reading)


def positions(name, reading="ends"):
    """The replay checks that the deal is lawful and that every move is legal."""
    return list(replay(witness(name, reading)))
