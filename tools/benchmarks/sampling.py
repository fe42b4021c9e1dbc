"""The sampler with and without a history, in samples per second of CPU time.

Run `python -m tools.benchmarks.sampling --help`. docs/bots.md has the figures.
"""

import itertools
import platform
import random
from functools import partial
from statistics import median

import click

from scout_rules import apply, legal_moves, new_game, sample_round, view
from scout_rules.formats import seen
from tools.benchmarks.playouts import compare, rate


def decisions(players, games=10):
    """Seat 0's view and history at each of its turns, in random games."""
    rng, found = random.Random(players), []
    for seed in range(games):
        game, steps = new_game(players, seed), ()
        while not game.is_over:
            if game.turn == 0 and not game.round.opening:
                found.append((view(game, 0), steps))
            move = rng.choice(legal_moves(game))
            steps += (seen(game, move, 0),)
            game = apply(game, move)
    return found


def sampler(turns, samples, counts_cards):
    """Draw as a bot does: some samples at one turn, and then on to the next."""
    upcoming = itertools.cycle(turns)

    def draw():
        own_view, steps = next(upcoming)
        for seed in range(samples):
            sample_round(own_view, seed, history=steps if counts_cards else None)
        return samples

    return partial(rate, draw)


@click.command()
@click.option("--samples", type=click.IntRange(1), default=100, show_default=True, help="A turn.")
@click.option("--players", "counts", type=click.IntRange(2, 5), multiple=True, default=(2, 3, 4, 5))
@click.option("--repeats", type=click.IntRange(2), default=31, show_default=True)
@click.option("--seconds", type=click.FloatRange(0), default=0.1, show_default=True)
def main(samples, counts, repeats, seconds):
    """Compare sample_round with a history and without one."""
    click.echo(f"{platform.python_implementation()} {platform.python_version()}\n")
    click.echo("| Players | Samples a turn | Samples/s with a history | Without | Ratio |")
    click.echo("|--:|--:|--:|--:|--:|")
    for players in counts:
        turns = decisions(players)
        pairs = compare(
            sampler(turns, samples, True), sampler(turns, samples, False), repeats, seconds
        )
        counting, plain = map(median, zip(*pairs, strict=True))
        ratio = median(one / other for one, other in pairs)
        click.echo(f"| {players} | {samples} | {counting:,.0f} | {plain:,.0f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
