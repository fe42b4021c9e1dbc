"""What the engine costs in its hardest cases. docs/speed.md has the method and the figures.

Run `python -m tools.benchmarks.costs --help`.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import timeit
from statistics import median

import click
import psutil

from scout_rules import Round, Scout, Show, apply, legal_moves, new_game
from tests.rules.positions import cards, crowded_position
from tools.benchmarks.engines import reference


@click.group()
def main():
    """Measure one cost of the reference engine."""


@main.command()
def worst():
    """The move list in a position with tens of thousands of moves."""
    position = crowded_position()
    moves = legal_moves(position)
    last = moves[-1]
    operations = {
        "legal_moves, with its length": lambda: len(legal_moves(position)),
        "the last move, by index": lambda: moves[len(moves) - 1],
        "membership of the last move": lambda: last in moves,
        "index() of the last move": lambda: moves.index(last),
        "building every move": lambda: tuple(moves),
    }
    click.echo(f"{len(moves):,} legal moves")
    for name, operation in operations.items():
        timer = timeit.Timer(operation, timer=time.process_time)
        calls, _ = timer.autorange()
        click.echo(f"{name}: {median(timer.repeat(5, calls)) / calls * 1e6:,.1f} µs")


@main.command()
@click.option("--moves", type=click.IntRange(0), default=1_000_000, show_default=True)
def length(moves):
    """The cost of a move late in a very long round, and late in a game, against early."""
    hands = [cards("1/2 3/4"), cards("5/6 7/8"), cards("2/3 4/5")]
    early = Round(hands)
    late = _show_and_scout(early, moves)
    ratios = [_seconds(late) / _seconds(early) for _ in range(31)]
    click.echo(f"after {moves:,} moves of one round: {median(ratios):.2f} times the first moves")

    by_round = _seconds_by_round(players=5, games=1000)
    click.echo(f"in round 5 of 5: {by_round[-1] / by_round[0]:.2f} times round 1")


def _show_and_scout(position, moves):
    """Each single is scouted by the next player, so the round never ends."""
    show, scout = Show(0, 1), Scout("left", False, 0)
    for _ in range(moves):
        legal_moves(position)
        position = apply(position, scout if position.table else show)
    return position


def _seconds(position):
    start = time.process_time()
    _show_and_scout(position, 3000)
    return time.process_time() - start


def _seconds_by_round(players, games):
    choice = random.Random(players).choice
    seconds, moves = [0.0] * players, [0] * players
    for seed in range(games):
        game = new_game(players, seed)
        for number in range(players):
            start = time.process_time()
            while len(game.finished) == number:
                game = apply(game, choice(legal_moves(game)))
                moves[number] += 1
            seconds[number] += time.process_time() - start
    return [spent / count for spent, count in zip(seconds, moves, strict=True)]


@main.command()
@click.argument("marks", type=click.IntRange(0), nargs=-1)
def memory(marks):
    """Resident memory after this many random moves (100,000 and 1,000,000 unless given)."""
    games, moves = [reference(players) for players in (2, 3, 4, 5)], 0
    for mark in sorted(marks or (100_000, 1_000_000)):
        while moves < mark:
            moves += sum(play() for play in games)
        click.echo(f"after {mark:,} moves: {psutil.Process().memory_info().rss / 2**20:.1f} MiB")


@main.command(name="import")
@click.option("--repeats", type=click.IntRange(1), default=31, show_default=True)
def import_time(repeats):
    """`import scout_rules` against `import attrs`, each in a fresh interpreter."""
    with tempfile.TemporaryDirectory() as bytecode:
        # An installed package has bytecode. The first, uncounted pair writes it.
        env = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        _, *pairs = [
            (_import("scout_rules", env), _import("attrs", env)) for _ in range(repeats + 1)
        ]
    ours, theirs = map(median, zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    click.echo(f"scout_rules {ours * 1e3:.0f} ms, attrs {theirs * 1e3:.0f} ms: {ratio:.2f} times")


def _import(module, env):
    code = f"from time import process_time as now; t = now(); import {module}; print(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


if __name__ == "__main__":
    main()
