import hashlib

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scout_rules import (
    Card,
    InvalidPosition,
    Keep,
    Round,
    Scout,
    ScoutAndShow,
    Show,
    new_game,
    sample_game,
    sample_round,
    view,
)
from scout_rules.formats import seen
from scout_rules.rl import scout_v0
from scout_rules.rl.scout_v0 import actions_for, move_for
from tests.analysis.watching import random_moves, twin_of, watch
from tests.rl.episodes import allowed, make, parts, plain, random_actions, started
from tests.rules.positions import cards, hands


def padded(numbers, length):
    return numbers + [0] * (length - len(numbers))


def test_every_part_of_an_observation_is_frozen():
    deal = hands("2/5 3/9 1/9 1/7 | 8/1 3/1 | 9/2 6/1")
    env = started(new_game(deals=[deal] * 3, short_hands=True, emptied_table="continues"))
    for move in [Keep(), Keep(), Keep(), Show(0, 2), Scout("right", True, 1), Show(1, 1)]:
        make(env, move)
    # Seat 0 takes the 6, turns it to a 1, and has yet to show.
    env.step(actions_for(ScoutAndShow("left", True, 2, 0, 3))[0])
    assert list(parts(env, "player_2").items()) == [
        ("hand", padded([9, 2], 82)),
        ("table", padded([6, 1], 20)),
        ("scouted", [0] * 82 + [0] * 82 + padded([0, 0, 3, 9], 82)),
        ("gone", padded([0] * 11 + [1], 45)),  # 2/5 follows nine 1s, 2/3 and 2/4
        ("hand_sizes", [1, 2, 3]),
        ("captured", [1, 0, 0]),
        ("chips", [0, 1, 0]),
        ("can_scout_and_show", [1, 1, 1]),
        ("owner", [1, 0, 0]),
        ("turn", [0, 1, 0]),
        ("opening", [0]),
        ("halfway", [0]),
        ("continues", [1]),
        ("totals", [0, 0, 0]),
        ("rounds_left", [2]),
    ]
    own = parts(env, "player_0")
    assert (own["hand"], own["table"]) == (padded([1, 9, 1, 7, 1, 6], 82), [0] * 20)
    assert (own["halfway"], own["hand_sizes"]) == ([1], [2, 3, 1])

    env.step(*actions_for(Show(0, 3)))
    following = parts(env, "player_2")
    # Seat 2 has a card and a chip, less 1. Seat 0 has its chip. Seat 1 holds 3 cards.
    assert following["totals"] == [1, 1, -3]
    assert (following["opening"], following["turn"], following["rounds_left"]) == (
        [3],
        [0, 0, 1],
        [1],
    )
    assert not any(following["scouted"] + following["gone"])


@pytest.mark.parametrize(
    ("players", "digest"),
    [(2, "c50fb045d732"), (3, "5b3037fb26c3"), (4, "31724e99273b"), (5, "0fd1a75669dc")],
)
def test_a_whole_episode_is_frozen(players, digest):
    """Trained agents rely on every byte. If this fails, make a scout_v1 instead."""
    env, everything = scout_v0.raw_env(players), hashlib.sha256()
    env.reset(seed=1)
    for number, _ in enumerate(env.agent_iter(400)):
        observation, reward, terminated, *_ = env.last()
        everything.update(repr((plain(observation), reward)).encode())
        actions = allowed(env)
        env.step(None if terminated else actions[number * 37 % len(actions) if number % 2 else 0])
    assert everything.hexdigest()[:12] == digest


@pytest.mark.clauses("INFO-1", "INFO-2")
@pytest.mark.parametrize(
    ("players", "episode"), [(2, "game"), (3, "round"), (4, "game"), (5, "round")]
)
def test_an_observation_is_made_from_the_view_and_the_history(players, episode):
    env = scout_v0.raw_env(players, episode=episode)
    env.reset(seed=players)
    histories, moving = [[] for _ in range(players)], []

    def compare(seat):
        begun = moving[0] if moving and seat == env.game.turn else None
        made = scout_v0.observe(view(env.game, seat), histories[seat], begun)
        assert plain(env.observe(f"player_{seat}")) == plain(made)

    for number, action in enumerate(random_actions(env, seed=1)):
        compare(env.game.turn)
        compare(number % players)
        moving.append(action)
        if move := move_for(moving):
            for seat, steps in enumerate(histories):
                steps.append(seen(env.game, move, seat))
            moving.clear()
        env.step(action)
    compare(0)


@pytest.mark.clauses("INFO-1", "INFO-2")
@settings(max_examples=40)
@given(
    players=st.integers(2, 5),
    reading=st.sampled_from(["ends", "continues"]),
    seed=st.integers(0, 2**32),
    turns=st.integers(0, 30),
)
def test_twin_rounds_look_the_same_at_every_step(players, reading, seed, turns):
    start, seat = new_game(players, seed, emptied_table=reading).round, seed % players
    moves = random_moves(start, seed)[: players + turns]
    twin_start, twin_moves = twin_of(start, moves, seat, seed)
    assert twin_start.hands != start.hands

    env, twin, agent = started(start), started(twin_start), f"player_{seat}"
    for move, twin_move in zip(moves, twin_moves, strict=True):
        for action, twin_action in zip(actions_for(move), actions_for(twin_move), strict=True):
            env.step(action)
            twin.step(twin_action)
            assert plain(env.observe(agent)) == plain(twin.observe(agent))
            assert (env.agent_selection, env.rewards, env.infos) == (
                twin.agent_selection,
                twin.rewards,
                twin.infos,
            )


@pytest.mark.clauses("DUO-2")
def test_two_players_remember_round_one_but_only_what_each_saw():
    env = scout_v0.raw_env(2)
    env.reset(seed=4)
    on_table = set()
    for action in random_actions(env, seed=4):
        env.step(action)
        if env.game.finished:
            break
        on_table |= {*env.game.round.table}
    last = env.game.finished[0]
    deck = [Card(low, high) for low in range(1, 11) for high in range(low + 1, 11)]
    for seat, agent in enumerate(env.agents):
        saw = on_table | {*last.table, *last.hands[seat]}
        assert parts(env, agent)["gone"] == [card in saw or card.turned in saw for card in deck]
    assert parts(env, "player_0")["gone"] != parts(env, "player_1")["gone"]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("watcher", [0, None])
def test_a_start_with_any_history_gives_every_seat_what_it_would_remember(players, watcher):
    game = new_game(players, seed=4)
    played_through, begun_late, steps = started(game), scout_v0.raw_env(players), []
    for move in random_moves(game, seed=4, most=60)[:-1]:
        steps.append(seen(played_through.game, move, watcher))
        make(played_through, move)
        begun_late.reset(options={"start": played_through.game, "history": steps})
        for agent in begun_late.agents:
            assert plain(begun_late.observe(agent)) == plain(played_through.observe(agent))
    assert played_through.game.finished


@pytest.mark.parametrize("sample", [sample_round, sample_game])
@pytest.mark.parametrize("players", [2, 4])
def test_a_search_starts_from_a_sample_of_its_own_history_and_no_other(players, sample):
    game = new_game(players, seed=4)
    end, steps = watch(game, random_moves(game, seed=4)[:-3], seat=1)
    env, guess = scout_v0.raw_env(players), sample(view(end, 1), seed=0, history=steps)
    env.reset(options={"start": guess, "history": steps})
    remembered = scout_v0.observe(view(guess, 1), steps)
    assert plain(env.observe("player_1")) == plain(remembered)
    assert any(parts(env, "player_1")["gone"])

    with pytest.raises(InvalidPosition, match="sample it with that history"):
        env.reset(options={"start": sample(view(end, 1), seed=0), "history": steps})
    assert plain(env.observe("player_1")) == plain(remembered)


def test_an_onlooker_has_no_observation():
    with pytest.raises(ValueError, match="an onlooker has none"):
        scout_v0.observe(view(new_game(3, seed=1), None), [])


def test_chips_and_totals_stop_at_127():
    position = Round(hands("9/2 | 3/4 | 5/6"), table=cards("1/2"), owner=2, chips=[300, 127, 0])
    deals = [hands("9/2 | 3/4 | 5/6")] * 2
    env = started(
        attrs.evolve(new_game(deals=[*deals, deals[0]], short_hands=True), round=position)
    )
    assert parts(env, "player_0")["chips"] == [127, 127, 0]
    make(env, Show(0, 1))
    assert parts(env, "player_0")["totals"] == [127, 126, -1]
    assert env.rewards["player_0"] == 301


def test_changing_an_observation_changes_nothing_else():
    env = started(new_game(3, seed=1))
    observation = env.observe("player_0")
    before = plain(observation)
    for array in observation.values():
        array[:] = 0
    assert plain(env.observe("player_0")) == before


def test_only_a_legal_scout_and_show_can_have_begun():
    with pytest.raises(ValueError, match="576 does not begin a legal Scout & Show"):
        scout_v0.observe(view(new_game(3, seed=1), 0), [], begun=576)
