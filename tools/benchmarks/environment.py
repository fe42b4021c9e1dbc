"""Steps of the environment against the moves of bare playouts, per second of CPU time.

Run `python -m tools.benchmarks.environment --help`. docs/environment.md has the figures.
"""

import itertools
import platform
import random
from functools import partial

import click
import numpy as np

from scout_rules.rl import scout_v0
from tools.benchmarks import engines
from tools.benchmarks.playouts import compare, rate, row


def stepping(make, players, episode):
    """Play episodes with an observation and a mask at every step, and count the steps."""
    env = make(players, episode=episode)
    choice, seeds = random.Random(players).choice, itertools.count()

    def play():
        env.reset(seed=next(seeds))
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(choice(np.flatnonzero(observation["action_mask"])))
            steps += 1
        return steps

    return play


@click.command()
@click.option("--wrapped", is_flag=True, help="Time env, with its wrappers, instead of raw_env.")
@click.option("--episode", type=click.Choice(["game", "round"]), default="game", show_default=True)
@click.option("--players", "counts", type=click.IntRange(2, 5), multiple=True, default=(2, 3, 4, 5))
@click.option("--repeats", type=click.IntRange(2), default=31, show_default=True)
@click.option("--seconds", type=click.FloatRange(0), default=0.1, show_default=True)
def main(wrapped, episode, counts, repeats, seconds):
    """Compare random play in scout_v0 with random playouts through legal_moves and apply."""
    make = scout_v0.env if wrapped else scout_v0.raw_env
    click.echo(f"{platform.python_implementation()} {platform.python_version()}\n")
    click.echo("| Environment | Players | Steps/s | Bare moves/s | Ratio (quartiles) |")
    click.echo("|---|--:|--:|--:|--:|")
    for players in counts:
        stepped = partial(rate, stepping(make, players, episode))
        bare = partial(rate, engines.reference(players))
        click.echo(row(f"`{make.__name__}`", players, compare(stepped, bare, repeats, seconds)))


if __name__ == "__main__":
    main()
