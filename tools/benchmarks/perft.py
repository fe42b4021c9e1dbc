"""Confirm every published perft count with the naive model. The tests confirm the quick ones.

Run `python -m tools.benchmarks.perft`. It takes a few minutes.
"""

import re
from pathlib import Path

from tests.naive import model
from tools.benchmarks.engines import naive_round

PAGE = Path(__file__).parents[2] / "docs" / "speed.md"


def published():
    """Each row of the table: players, seed, and the counts from depth 1 on."""
    section = PAGE.read_text(encoding="utf-8").split("\n## Perft counts\n")[1].split("\n## ")[0]
    for row in re.findall(r"^\| \d.*", section, re.MULTILINE):
        players, seed, *counts = map(int, row.replace(",", "").replace("|", " ").split())
        yield players, seed, counts


def naive_perft(players, seed, depth):
    state = naive_round(players, seed)
    for _ in range(players):
        state = model.play(state, {"type": "keep"})
    return _count(state, depth)


def _count(state, depth):
    moves = model.legal_moves(state)
    if depth == 1:
        return len(moves)
    return sum(_count(model.play(state, move), depth - 1) for move in moves)


def main():
    for players, seed, counts in published():
        found = [naive_perft(players, seed, depth + 1) for depth in range(len(counts))]
        if found != counts:
            raise SystemExit(f"{players} players, seed {seed}: counted {found}, not {counts}")
        print(f"{players} players, seed {seed}: {found} confirmed")


if __name__ == "__main__":
    main()
