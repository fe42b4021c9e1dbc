"""Random playouts in the reference engine and in others, in turn moves per second of CPU time.

Run `python -m tools.benchmarks.playouts --help`. docs/speed.md has the method and the figures.
"""

import platform
import shlex
import subprocess
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import click

from tools.benchmarks import engines

CHECKOUT = click.Path(exists=True, file_okay=False, path_type=Path)


def rate(play, seconds):
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds or not moves:
        moves += play()
    return moves / spent


def in_process(engine):
    return lambda players: partial(rate, engine(players))


def by_command(command):
    def measure(players, seconds):
        words = [*shlex.split(command), str(players), str(seconds)]
        try:
            return float(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            raise click.ClickException(f"{shlex.join(words)} gave no rate: {error}") from error

    return lambda players: partial(measure, players)


def compare(ours, theirs, repeats, seconds):
    """Pairs of rates. The engines take turns, so a busy moment slows both sides of a ratio."""
    for warming_up in (ours, theirs):
        warming_up(5 * seconds)
    return [(ours(seconds), theirs(seconds)) for _ in range(repeats)]


def row(name, players, pairs):
    ours, theirs = map(median, zip(*pairs, strict=True))
    low, middle, high = quantiles([one / other for one, other in pairs], method="inclusive")
    ratio = f"{middle:.3g} ({low:.3g} to {high:.3g})"
    return f"| {name} | {players} | {ours:,.0f} | {theirs:,.0f} | {ratio} |"


@click.command()
@click.option("--myselph", type=CHECKOUT, help="A checkout of myselph/scout-ai (Python 3.12).")
@click.option("--scouter", type=CHECKOUT, help="A checkout of KHAKhazeus/Scouter.")
@click.option("--release", type=CHECKOUT, help="A checkout of another release of this project.")
@click.option("--every-move", is_flag=True, help="Our bot looks at every legal move.")
@click.option("--command", help="A program that, given PLAYERS SECONDS, prints its own rate.")
@click.option("--players", "counts", type=click.IntRange(2, 5), multiple=True, default=(2, 3, 4, 5))
@click.option("--repeats", type=click.IntRange(2), default=31, show_default=True)
@click.option("--seconds", type=click.FloatRange(0), default=0.1, show_default=True)
def main(myselph, scouter, release, every_move, command, counts, repeats, seconds):
    """Compare the reference engine with others, or with the naive model if none is given."""
    bot = engines.looking if every_move else engines.reference
    opponents = []
    if myselph:
        opponents.append(("myselph", (3, 4, 5), in_process(partial(engines.myselph, myselph))))
    if scouter:
        opponents.append(("Scouter", (2,), in_process(partial(engines.scouter, scouter))))
    if release:
        package = engines.other_release(release)
        opponents.append(("release", counts, in_process(partial(bot, package=package))))
    if command:
        opponents.append(("command", counts, by_command(command)))
    if not opponents:
        opponents.append(("naive model", counts, in_process(engines.naive)))

    click.echo(f"{platform.python_implementation()} {platform.python_version()}\n")
    click.echo("| Opponent | Players | Our moves/s | Its moves/s | Ratio (quartiles) |")
    click.echo("|---|--:|--:|--:|--:|")
    for name, supported, opponent in opponents:
        for players in sorted(set(counts) & set(supported)):
            ours = in_process(bot)(players)
            click.echo(row(name, players, compare(ours, opponent(players), repeats, seconds)))


if __name__ == "__main__":
    main()
