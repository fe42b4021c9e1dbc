import copy
from itertools import chain
from pathlib import Path

import pytest

from scout_rules import (
    DECK,
    Flip,
    IllegalMove,
    Keep,
    Round,
    Scout,
    ScoutAndShow,
    Show,
    apply,
    deck_for,
    legal_moves,
    new_game,
    view,
)
from scout_rules.formats import read_record, replay
from scout_rules.rl import scout_v0
from scout_rules.rl.scout_v0 import actions_for, move_for
from tests.rl.episodes import allowed, make, plain, random_actions, started
from tests.rules.positions import played

ROOT = Path(__file__).parents[2]


def reachable(env):
    """Every move that the masks lead to, in order."""
    moves = []
    for action in allowed(env):
        if move := move_for([action]):
            moves.append(move)
            continue
        halfway = copy.copy(env)
        halfway.step(action)
        assert allowed(halfway), "Scout & Show may not begin where it cannot be finished"
        moves += [move_for([action, show]) for show in allowed(halfway)]
    return moves


@pytest.mark.parametrize(
    ("move", "actions"),
    [
        (Keep(), (0,)),
        (Flip(), (1,)),
        (Show(0, 1), (2,)),
        (Show(3, 2), (33,)),
        (Show(40, 10), (411,)),
        (Scout("left", False, 0), (412,)),
        (Scout("left", True, 5), (458,)),
        (Scout("right", False, 0), (494,)),
        (Scout("right", True, 40), (575,)),
        (ScoutAndShow("left", False, 0, 0, 1), (576, 2)),
        (ScoutAndShow("right", True, 40, 3, 2), (739, 33)),
    ],
)
def test_the_numbers_of_the_actions_are_frozen(move, actions):
    assert actions_for(move) == actions
    assert move_for(actions) == move


def test_each_action_means_one_thing():
    assert scout_v0.ACTION_COUNT == 740
    for action in range(740):
        actions = (action,) if action < 576 else (action, 2)
        assert actions_for(move_for(actions)) == actions
    assert move_for([576]) is None


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_masks_allow_exactly_the_legal_moves(players):
    env = started(new_game(players, seed=players).round)
    moving = []
    for action in random_actions(env, seed=0):
        if not moving:
            assert reachable(env) == list(legal_moves(env.game))
        before = env.game
        env.step(action)
        moving.append(action)
        if move := move_for(moving):
            assert env.game == apply(before, move)
            moving = []
    assert allowed(env) == []


@pytest.mark.parametrize(
    "path",
    sorted(chain(*map((ROOT / "spec/witnesses").glob, ("largest-*", "longest-*")))),
    ids=lambda path: path.stem,
)
def test_the_largest_hands_and_the_longest_sets_can_be_played(path):
    record = read_record(path.read_bytes())
    first, *_, last = replay(record)
    env = started(first)
    for entry in record.rounds[0].moves:
        make(env, entry.move)
        for agent in env.agents:
            assert env.observation_space(agent)["observation"].contains(
                env.observe(agent)["observation"]
            )
    assert env.game == last
    assert reachable(env) == list(legal_moves(last))


def test_a_hand_built_position_may_hold_one_card_more_than_play_can_reach():
    hands = [DECK[:40], *([card] for card in DECK[40:44])]
    env = started(Round(hands, table=DECK[44:], owner=4))
    assert reachable(env) == list(legal_moves(env.game))
    make(env, ScoutAndShow("left", True, at=40, start=40, count=1))
    assert env.game.table == (DECK[44].turned,)


def test_a_hand_built_position_with_no_room_in_the_arrays_is_refused():
    deck = deck_for(2)
    assert allowed(started(Round([deck[:40], deck[40:41]], table=deck[41:42], owner=1)))
    too_many = Round([deck[:41], deck[41:42]], table=deck[42:43], owner=1)
    for attempt in (started, lambda position: scout_v0.observe(view(position, 0), [])):
        with pytest.raises(ValueError, match="a hand of 42, and scout_v0 has room for 41"):
            attempt(too_many)
    in_round_two = new_game(
        deals=[[deck[:1], deck[1:2]], [deck[:42], deck[42:43]]], short_hands=True
    )
    with pytest.raises(ValueError, match="a hand of 42"):
        started(in_round_two)


POSITION = played("9/4 9/1 9/2 1/2 | 5/1 3/1 8/2 | 4/1 6/1", Show(0, 3))


@pytest.mark.parametrize(
    ("position", "actions", "message"),
    [
        (POSITION, actions_for(Show(0, 1)), "^SHOW-2"),
        (POSITION, actions_for(Flip()), "^HAND-2"),
        (POSITION, actions_for(Scout("left", False, 4)), "^SCOUT-2"),
        (POSITION, [576], "^COMBO-3: after that scout, no show would beat the table"),
        (POSITION, [576 + 4], "^SCOUT-2"),
        (POSITION, actions_for(ScoutAndShow("left", True, 1, 0, 2)), "^COMBO-3"),
        (POSITION, [576 + 41 + 1, 412], "^COMBO-3: Scout & Show has begun"),
        (played("9/4 1/2 | 5/1", Show(0, 1)), [576], "^DUO-1"),
        (played("9/4 1/2 | 5/1", Show(0, 1)), [494], "^a lone card .* left end"),
        (played("9/4 1/2 | 5/1 | 6/1", Show(0, 1)), [658], "^a lone card .* left end"),
        (POSITION, [740], "^an action must be from 0 to 739, not 740"),
        (POSITION, [-1], "^an action must be from 0 to 739, not -1"),
    ],
)
def test_a_forbidden_action_names_its_cause_and_changes_nothing(position, actions, message):
    env = started(position)
    *before, forbidden = actions
    for action in before:
        env.step(action)
    observation = plain(env.last()[0])
    with pytest.raises(ValueError, match=message) as refusal:
        env.step(forbidden)
    assert isinstance(refusal.value, IllegalMove) == message[1].isupper()
    assert (env.game, plain(env.last()[0])) == (position, observation)


def test_what_is_no_move_is_refused():
    for actions in ([], [2, 3], [576, 412], [576, 2, 2]):
        with pytest.raises(ValueError, match="is no move"):
            move_for(actions)
    for move in (Show(0, 0), Show(0, 11), Scout("left", False, 41)):
        with pytest.raises(ValueError, match="is never legal"):
            actions_for(move)
    with pytest.raises(TypeError, match="a move must be"):
        actions_for(2)
    with pytest.raises(TypeError, match="an action must be an integer, not None"):
        started(POSITION).step(None)
