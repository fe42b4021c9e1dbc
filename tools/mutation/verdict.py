"""Holding the mutants that survived against the list of equivalent ones."""

import tomllib
from pathlib import Path
from typing import NamedTuple

LIST = Path(__file__).with_name("equivalent.toml")


class Change(NamedTuple):
    """A mutant by what it does. mutmut's own numbers shift whenever a function is edited."""

    function: str
    becomes: str


def function_of(mutant):
    """`scout_rules.rules.game.xǁGameǁturn__mutmut_1` is a mutant of `game.Game.turn`."""
    module, name = mutant.partition("__mutmut_")[0].split(".")[-2:]
    return f"{module}.{name[2:].replace('ǁ', '.')}"


def change_of(mutant, diff):
    """The lines that the mutant writes or, if it only drops some, those."""
    lines = diff.splitlines()[2:]
    added, dropped = (
        " ".join(line[1:].strip() for line in lines if line.startswith(sign)) for sign in "+-"
    )
    return Change(function_of(mutant), added or f"(without) {dropped}")


def equivalents(text):
    found = set()
    for entry in tomllib.loads(text).get("equivalent", []):
        if not entry.get("reason"):
            raise ValueError(f"an equivalent mutant of {entry['function']} needs a reason")
        found |= {Change(entry["function"], line) for line in entry["becomes"]}
    return found


def complaints(survivors, listed):
    """`survivors` gives the change that each surviving mutant makes, by its name."""
    for mutant, change in survivors.items():
        if change not in listed:
            yield f"survived: {change.function}: {change.becomes}  [{mutant}]"
    for change in sorted(listed - set(survivors.values())):
        yield f"listed as equivalent, but no such mutant survives: {': '.join(change)}"
