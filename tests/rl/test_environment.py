import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from pettingzoo import test as pettingzoo_tests

from scout_rules import InvalidPosition, Keep, Scout, ScoutAndShow, Show, new_game
from scout_rules.formats import read_record, replay
from scout_rules.rl import scout_v0
from tests.rl.episodes import allowed, is_done, make, plain, random_actions, started
from tests.rules.positions import played

EVERY_KIND = [
    (2, "game", "ends"),
    (3, "round", "continues"),
    (4, "game", "continues"),
    (5, "round", "ends"),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("make_env", [scout_v0.env, scout_v0.raw_env])
@pytest.mark.parametrize(("players", "episode", "reading"), EVERY_KIND)
def test_it_passes_the_tests_of_pettingzoo(make_env, players, episode, reading):
    def made():
        return make_env(players=players, episode=episode, emptied_table=reading)

    pettingzoo_tests.api_test(made(), num_cycles=100)
    pettingzoo_tests.seed_test(made, num_cycles=20)


@pytest.mark.clauses("GAME-3")
@pytest.mark.parametrize(("players", "episode", "reading"), EVERY_KIND)
def test_rewards_add_up_to_the_scores(players, episode, reading):
    env, earned = scout_v0.env(players, episode=episode, emptied_table=reading), Counter()
    env.reset(seed=3)
    actions = random_actions(env, seed=3)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        assert not truncated
        earned[agent] += reward
        env.step(None if terminated else next(actions))
    scores = env.game.totals if episode == "game" else env.game.scores
    assert tuple(earned[agent] for agent in env.possible_agents) == scores
    assert any(scores)


def test_a_seed_deals_as_new_game_does_and_fixes_the_later_episodes():
    def deals(seed):
        env, games = scout_v0.raw_env(3, emptied_table="continues"), []
        for given in (seed, None, None):
            env.reset(seed=given)
            games.append(env.game)
        return games

    assert deals(7)[0] == new_game(3, 7, emptied_table="continues")
    assert deals(7) == deals(np.int64(7))
    assert len({*deals(7), *deals(8), *deals(None)}) == 9


@pytest.mark.clauses("END-4")
@pytest.mark.parametrize(("options", "limit"), [({}, 1000), ({"max_turns": 5}, 5)])
def test_an_endless_round_is_truncated_without_reward(options, limit):
    record = read_record((Path(__file__).parents[2] / "spec/witnesses/cycle-3.txt").read_bytes())
    cycle = [entry.move for entry in record.rounds[0].moves]
    env, turns = started(next(replay(record)), **options), 0
    while not is_done(env):
        make(env, cycle[turns % len(cycle)])
        turns += 1
    assert turns == limit
    for _ in env.agent_iter():
        observation, *rest = env.last()
        assert env.observation_space("player_0").contains(observation)
        assert rest == [0, False, True, {}]
        env.step(None)


def test_the_limit_is_for_each_round_and_leaves_out_the_opening():
    env = started(new_game(deals=[[[(1, 2)], [(3, 4)]]] * 2, short_hands=True), max_turns=1)
    for move in [Keep(), Keep(), Show(0, 1)] * 2:
        make(env, move)
    assert (env.terminations["player_0"], env.truncations["player_0"]) == (True, False)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_an_illegal_action_costs_more_than_the_largest_hand_in_every_round(players):
    env = scout_v0.env(players)
    env.reset(seed=1)
    env.step(0)
    env.step(2)
    rewards = dict(env.rewards)
    assert rewards.pop("player_1") < -41 * players  # spec/facts.md, SCORE-3 and GAME-1
    assert not any(rewards.values())
    for _ in env.agent_iter():
        assert env.last()[2]
        env.step(None)
    env.reset(seed=1)
    assert allowed(env) == [0, 1]
    with pytest.raises(AssertionError, match="not in action space"):
        env.step(740)


def test_a_copy_plays_on_by_itself():
    env = started(played("9/4 1/2 | 5/1 3/1 | 4/1 6/1", Show(0, 1)))
    env.step(576)
    before, other = plain(env.last()[0]), pickle.loads(pickle.dumps(env))
    assert plain(other.last()[0]) == before
    make(other, Show(0, 1))
    assert plain(env.last()[0]) == before != plain(other.observe("player_1"))


def test_it_renders_as_text(capsys):
    position = played("9/4 9/1 1/2 | 5/1 3/1 | 4/1 6/1", Show(0, 2))
    env = started(position, render_mode="ansi")
    first, second = scout_v0.actions_for(ScoutAndShow("left", True, 1, 0, 3))
    env.step(first)
    assert env.render().splitlines() == [
        "table: 9/4 9/1, owned by player_0",
        "player_0: 1/2 (captured 0, chips 0, S&S)",
        "player_1: 5/1 3/1 (captured 0, chips 0, S&S)",
        "player_2: 4/1 6/1 (captured 0, chips 0, S&S)",
        "player_1 scouts the left card, turned, to position 1, and must show",
    ]
    env.step(second)
    assert "player_1: no cards (captured 1, chips 0, score 1)" in env.render()
    assert not capsys.readouterr().out

    make(started(position, render_mode="human"), Scout("left", False, 0))
    assert "player_1 to move\n\ntable: 9/1" in capsys.readouterr().out
    with pytest.warns(UserWarning, match="render_mode"):
        assert started(position).render() is None


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"players": 6}, InvalidPosition, "SETUP-1"),
        ({"episode": "match"}, ValueError, "episode must be 'game' or 'round'"),
        ({"emptied_table": "end"}, ValueError, "emptied_table must be"),
        ({"max_turns": 0}, ValueError, "max_turns must be 1 or more"),
        ({"render_mode": "rgb_array"}, ValueError, "render_mode must be"),
    ],
)
def test_a_wrong_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        scout_v0.env(**options)


def test_a_start_must_fit_the_environment():
    env = scout_v0.raw_env(3)
    with pytest.raises(ValueError, match="start must have 3 players, not 2"):
        env.reset(options={"start": new_game(2, 1)})
    with pytest.raises(ValueError, match="start is over"):
        env.reset(options={"start": played("1/2 | 3/4 | 5/6", Show(0, 1))})


@pytest.mark.parametrize("make_env", [scout_v0.env, scout_v0.raw_env])
def test_a_slip_is_named_and_changes_nothing(make_env):
    env, other = make_env(3), new_game(3, seed=2)
    env.reset(seed=1)
    with pytest.raises(AttributeError, match=r"game cannot be set: call reset\(options"):
        env.game = other
    with pytest.raises(ValueError, match="not 'strat'"):
        env.reset(options={"strat": other})
    with pytest.raises(ValueError, match="a history needs the start"):
        env.reset(options={"history": []})
    assert (env.game, str(env)) == (new_game(3, seed=1), "scout_v0")


@pytest.mark.parametrize(
    "use",
    [
        lambda env: env.step(0),
        lambda env: env.last(),
        lambda env: env.observe("player_0"),
        lambda env: env.render(),
        lambda env: next(iter(env.agent_iter())),
        lambda env: env.game,
    ],
)
def test_use_before_a_reset_is_named(use):
    with pytest.raises(AttributeError, match=r"before reset\(\) is called"):
        use(scout_v0.raw_env(render_mode="ansi"))


def test_a_step_too_many_is_named():
    env = started(played("1/2 | 3/4"))
    for action in (2, None, None):
        env.step(action)
    with pytest.raises(ValueError, match="the episode is over"):
        env.step(None)


def test_the_engine_needs_no_extra_and_the_environment_says_which_it_needs():
    program = (
        "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None); "
        "import scout_rules, scout_rules.formats; print('engine'); import scout_rules.rl"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "engine\n"
    assert 'pip install "scout-rules[rl]"' in done.stderr.splitlines()[-1]
