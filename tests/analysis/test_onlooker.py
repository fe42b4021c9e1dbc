"""Nothing that an onlooker gets depends on a secret: twin games give the same, move for move."""

import pytest

from scout_rules import Seen, View, apply, effects, legal_moves, new_game, sample_game, view
from scout_rules.formats import draw, from_json, history, move_log, record_game, seen, to_json
from tests.analysis.watching import random_moves, twin_of, watch


def twin_games(players, seed):
    """Two games up to the end of round 1, each with its moves. Their later deals differ too."""
    game = new_game(players, seed, emptied_table=("ends", "continues")[seed % 2])
    moves = random_moves(game.round, seed)
    twin, twin_moves = twin_of(game.round, moves, None, seed)
    later = [[twin.reserve[:11], twin.reserve[11:]]] if twin.reserve else new_game(players, 0).deals
    twin_game = new_game(deals=[twin.hands, *later], emptied_table=twin.emptied_table)
    return (game, moves), (twin_game, twin_moves)


def all_that_is_told(game, moves, seat):
    told = [history(record_game(game, moves), seat)]
    for move in moves:
        step, done = seen(game, move, seat), effects(game, move, seen_by=seat)
        told += [step, done, [*map(str, done)], move_log(game, move, seat)]
        game = apply(game, move)
        known = view(game, seat)
        told += [known, legal_moves(known), to_json([known, step, *done]), draw(known)]
    return told


@pytest.mark.clauses("INFO-1", "INFO-2")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_onlooker_cannot_tell_twin_games_apart_and_each_player_can(players, seed):
    one, twin = twin_games(players, seed)
    assert all_that_is_told(*one, None) == all_that_is_told(*twin, None)
    for seat in range(players):
        assert watch(*one, seat)[1] != watch(*twin, seat)[1]


@pytest.mark.clauses("INFO-2")
def test_effects_are_an_onlookers_unless_a_seat_is_named():
    game = new_game(3, seed=1)
    keep, flip = legal_moves(game)
    assert effects(game, keep) == effects(game, flip) != effects(game, flip, seen_by=0)


@pytest.mark.parametrize("players", [2, 3])
def test_what_an_onlooker_saw_reads_back_and_can_be_sampled(players):
    game = new_game(players, seed=1, one_two_starts=True)
    end, steps = watch(game, random_moves(game, seed=1)[:-2], None)
    known = view(end, None)
    assert from_json(to_json(known), View) == known
    assert from_json(to_json(steps), list[Seen]) == steps
    assert view(sample_game(known, seed=0, history=steps), None) == known
