"""The benchmarks of bots and of the environment run, and measure what they say."""

import pytest
from click.testing import CliRunner

from scout_rules import new_game
from scout_rules.bots import baseline
from scout_rules.rl import scout_v0
from tools.benchmarks import bots, environment, sampling

QUICK = ["--players", "2", "--repeats", "2", "--seconds", "0"]


@pytest.mark.parametrize(
    ("command", "arguments", "start"),
    [
        (environment.main, QUICK, "| `raw_env` | 2 |"),
        (environment.main, [*QUICK, "--wrapped", "--episode", "round"], "| `env` | 2 |"),
        (sampling.main, [*QUICK, "--samples", "2"], "| 2 | 2 |"),
        pytest.param(bots.main, ["--games", "2"], "| 2 | 2 |", marks=pytest.mark.slow),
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


def test_the_baselines_leads_over_itself_cancel_out_round_the_table(monkeypatch):
    monkeypatch.setattr(bots, "new_game", lambda players, _: new_game(players, seed=1))
    leads = [bots.lead(lambda own_view, _: baseline(own_view), 3, seat) for seat in range(3)]
    assert any(leads)
    assert sum(leads) == 0
