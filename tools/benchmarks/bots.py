"""The search bot of docs/bots.md against the baseline. That page has the figures.

Run `python -m tools.benchmarks.bots --help`.
"""

import re
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev

import click

from scout_rules import apply, legal_moves, new_game, view
from scout_rules.bots import baseline
from scout_rules.formats import seen

PAGE = Path(__file__).parents[2] / "docs/bots.md"
ROUNDS = 2


def search_bot():
    """It is read from the page, so the bot that is measured is the one that is shown."""
    (program,) = re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text(encoding="utf-8"))
    names = {}
    exec(program, names)
    return names["searching"]


def lead(bot, players, seed):
    """The bot's points a round in the first rounds of a game, less the mean of the others'."""
    game, seat, steps = new_game(players, seed), seed % players, []
    while len(game.finished) < ROUNDS:
        own_view = view(game, game.turn)
        move = bot(own_view, steps) if game.turn == seat else baseline(own_view)
        steps.append(seen(game, move, seat))
        game = apply(game, move)
    others = [*game.totals]
    own = others.pop(seat)
    return (own - mean(others)) / ROUNDS


def interval(values):
    return f"{mean(values):+.1f} ± {1.96 * stdev(values) / sqrt(len(values)):.1f}"


@click.command()
@click.option("--players", type=click.IntRange(2, 5), default=2, show_default=True)
@click.option("--games", type=click.IntRange(2), default=100, show_default=True)
def main(players, games):
    """Play the same deals with each bot. Print its lead a round, with a 95% interval."""
    rng, searching = Random(0), search_bot()
    bots = (
        lambda own_view, _: rng.choice(legal_moves(own_view)),
        lambda own_view, _: searching(own_view),
        searching,
    )
    random, forgetful, counting = (
        [lead(bot, players, seed) for seed in range(games)] for bot in bots
    )
    gains = [one - other for one, other in zip(counting, forgetful, strict=True)]
    figures = " | ".join(map(interval, (random, forgetful, counting, gains)))
    click.echo("| Players | Games | Random | Search | Search that counts | Gain from counting |")
    click.echo("|--:|--:|--:|--:|--:|--:|")
    click.echo(f"| {players} | {games} | {figures} |")


if __name__ == "__main__":
    main()
