"""The benchmarks of bots and of the environment run, and measure what they say."""

import doctest

import pytest
from click.testing import CliRunner

from scout_rules import new_game, view
from scout_rules.rl import scout_v0
from tests.analysis.watching import random_moves, watch
from tests.site.pages import ROOT, blocks
from tools.benchmarks import counting, environment, sampling

QUICK = ["--players", "2", "--repeats", "2", "--seconds", "0"]


@pytest.mark.parametrize(
    ("command", "arguments", "start"),
    [
        (environment.main, QUICK, "| `raw_env` | 2 |"),
        (environment.main, [*QUICK, "--wrapped", "--episode", "round"], "| `env` | 2 |"),
        (sampling.main, [*QUICK, "--samples", "2"], "| 2 | 2 |"),
        pytest.param(counting.main, ["--games", "2"], "| 2 | 2 |", marks=pytest.mark.slow),
    ],
)
def test_a_benchmark_prints_its_row(command, arguments, start):
    assert CliRunner().invoke(command, arguments).output.splitlines()[-1].startswith(start)


def test_every_step_that_is_counted_has_an_observation_and_an_action():
    calls = []

    class Counted(scout_v0.raw_env):
        def observe(self, agent):
            calls.append("observe")
            return super().observe(agent)

        def step(self, action):
            calls.append("step")
            super().step(action)

    steps = environment.stepping(Counted, 4, "round")()
    assert calls == ["observe", "step"] * steps + ["observe"]


@pytest.mark.parametrize(("players", "moves_left"), [(2, 2), (2, 5), (3, 2)])
def test_the_measured_bot_is_the_one_in_the_docs(players, moves_left):
    page = {}
    (_, _, first_example), *_ = blocks(ROOT / "docs/bots.md", "pycon")
    ((_, _, search),) = blocks(ROOT / "docs/bots.md", "python")
    exec(doctest.script_from_examples(first_example) + search, page)

    start = new_game(players, seed=1).round
    moves = random_moves(start, seed=1)[:-moves_left]
    seat = watch(start, moves, 0)[0].turn
    position, steps = watch(start, moves, seat)
    for history in (None, steps):
        own_view = view(position, seat)
        assert counting.searching(own_view, history) == page["searching"](own_view, history)
