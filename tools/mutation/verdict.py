"""Holding the mutants that survived against the list of equivalent ones, and counting them."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tools.mutation.mutants import mutants_of

LIST = Path(__file__).with_name("equivalent.toml")
GROUPS = ("functions of clauses", "other functions of the rules", "speed", "validation", "tools")
VERDICTS = ("killed", "equivalent", "survived")


class Change(NamedTuple):
    """A mutant by what it does, which stays the same when other lines are edited."""

    function: str
    becomes: str

    def __str__(self):
        return f"{self.function}: {self.becomes}"


def change_of(mutant):
    return Change(mutant.function.name, mutant.becomes)


def equivalents(text):
    found = set()
    for entry in tomllib.loads(text).get("equivalent", []):
        if not entry.get("reason"):
            raise ValueError(f"an equivalent mutant of {entry['function']} needs a reason")
        found |= {Change(entry["function"], line) for line in entry["becomes"]}
    return found


def stale(listed, functions):
    """Complaints about the entries that describe no mutant of today's code, or several."""
    named = {change.function for change in listed}
    possible = Counter(
        change_of(mutant)
        for function in functions
        if function.name in named
        for mutant in mutants_of(function, every_token=True)
    )
    return [
        f"listed, but {possible[change]} mutants fit: {change}"
        for change in sorted(listed)
        if possible[change] != 1
    ]


def report(mutants, killed, listed):
    """Complaints, and the lines of a table. `killed` holds the keys of the mutants that died."""
    problems, counts = [], Counter()
    for mutant in mutants:
        change = change_of(mutant)
        if mutant.key in killed:
            verdict = "killed"
            if change in listed:
                problems.append(f"listed as equivalent, but killed: {change}")
        elif change in listed:
            verdict = "equivalent"
        else:
            verdict = "survived"
            problems.append(f"survived: {change}")
        counts[group_of(mutant.function), verdict] += 1
    return problems, list(_table(counts))


def group_of(function):
    if not function.name.startswith(("rules.", "_")):
        return "tools"
    if function.name.startswith(("rules._checks.", "rules.cards_like.", "_")):
        return "validation"
    if function.name.startswith(("rules._fast.", "rules.unchecked.")):
        return "speed"
    return "functions of clauses" if function.clauses else "other functions of the rules"


def _table(counts):
    yield "| Code | Mutants | Killed | Equivalent | Other survivors |"
    yield "|---|---|---|---|---|"
    for group in GROUPS:
        row = [counts[group, verdict] for verdict in VERDICTS]
        if any(row):
            yield f"| {group} | {' | '.join(f'{count:,}' for count in (sum(row), *row))} |"
