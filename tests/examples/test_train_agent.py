"""All of examples/train_agent.py but the training, whose library is no dependency of ours."""

import re
import runpy
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/train_agent.py"


@pytest.fixture
def example(monkeypatch):
    for library in ("torch", "sb3_contrib", "stable_baselines3.common.env_util"):
        monkeypatch.setitem(sys.modules, library, Mock())
    return runpy.run_path(str(EXAMPLE))


def first_allowed(observation, mask):
    return np.flatnonzero(mask)[0]


@pytest.mark.parametrize(("players", "opponent"), [(2, "random"), (4, "baseline")])
def test_the_agent_earns_a_tenth_of_its_total_whoever_ends_each_round(example, players, opponent):
    env, earned = example["OneSeat"](players, "game", opponent), 0
    observation, _ = env.reset(seed=1)
    while not env.is_done():
        assert env.observation_space.contains(observation)
        observation, reward, *_ = env.step(first_allowed(observation, env.action_masks()))
        earned += reward
    total = env.table.game.totals[env.table.possible_agents.index(env.agent)]
    assert total != 0
    assert earned == pytest.approx(total / 10)


def test_a_measurement_gives_wins_and_lead_with_their_intervals(example, capsys):
    example["measure"](first_allowed, players=3, opponent="random", games=3)
    interval = r"-?[\d.]+ \+/- [\d.]+"
    sentence = f"against random: wins {interval}%, and leads by {interval} a round\n"
    assert re.fullmatch(sentence, capsys.readouterr().out)
