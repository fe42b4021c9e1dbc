from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product

import pytest

from scout_rules import (
    Flip,
    IllegalMove,
    Keep,
    Round,
    Scout,
    ScoutAndShow,
    Show,
    apply,
    legal_moves,
    new_game,
    view,
)
from scout_rules.rules._fast import move_lists
from tests.rules.positions import LEFT, cards, crowded_position, hands, played, playout, valued

SMALL = Round(hands("5/1 7/1 6/3 6/4 | 1/2 | 1/3"), table=cards("6/5 7/5 8/5"), owner=2)


def accepted(position):
    """Every move that `apply` accepts, in the documented order, by trying them all."""
    size = len(position.hands[position.turn])
    ends = ["left", "right"] if len(position.table) > 1 else ["left"]
    scouts = list(product(ends, [False, True], range(size + 2)))
    shows = [(start, count) for start in range(size + 2) for count in range(size + 2 - start)]
    tries = [Keep(), Flip(), *(Show(*show) for show in shows), *(Scout(*s) for s in scouts)]
    tries += [ScoutAndShow(*scout, *show) for scout in scouts for show in shows]
    found = []
    for move in tries:
        with suppress(IllegalMove):
            apply(position, move)
            found.append(move)
    return tuple(found), tries


def check_against_apply(position):
    moves, (expected, tries) = legal_moves(position), accepted(position)
    assert len(moves) == len(expected)
    assert tuple(moves) == tuple(moves[place] for place in range(len(moves))) == expected
    assert [moves.index(move) for move in expected] == list(range(len(expected)))
    legal = set(expected)
    assert all((move in moves) == (move in legal) for move in tries[::5])


@pytest.mark.clauses("TURN-2", "HAND-2", "END-4", "COMBO-2", "DUO-1", "DUO-3")
@pytest.mark.parametrize(("players", "step"), [(2, 2), (3, 3), (4, 9), (5, 7)])
def test_the_list_is_what_apply_accepts(players, step):
    positions = list(playout(new_game(players, 1).round, seed=players))
    for position in [*islice(positions, 0, 10 * step, step), positions[-1]]:
        check_against_apply(position)


@pytest.mark.clauses("SET-2", "SET-3", "COMBO-1", "COMBO-3")
@pytest.mark.parametrize("hand", ["1 2 4 5 6", "6 5 4 2 1", "3 3 3 3", "2 3 2 3 4 4", "4 4 5 4 4"])
@pytest.mark.parametrize("table", ["3/1", "3/4 2/5", "3/1 3/2 3/4", "1/3 2/4 3/5 4/1"])
def test_an_insertion_joins_and_splits_sets(hand, table):
    others = hands("7/8 | 7/9 | 8/9 | 6/7")
    check_against_apply(Round([valued(hand), *others], table=cards(table), owner=4))


@pytest.mark.clauses("SET-3")
@pytest.mark.parametrize(("hand", "size"), [("1 2 3 4 5 6 7 8 9 10", 10), ("10 " * 9, 9)])
def test_every_part_of_the_longest_sets_is_listed(hand, size):
    position = Round([valued(hand), *hands("1/2 | 1/3 | 1/4 | 1/5")])
    parts = [
        Show(start, stop - start) for start in range(size) for stop in range(start + 1, size + 1)
    ]
    assert list(legal_moves(position)) == parts


@pytest.mark.clauses("SCOUT-1")
def test_the_order_and_the_lone_card():
    assert list(legal_moves(played("5/2 1/9 | 6/1 | 4/1", Show(0, 1)))) == [
        Show(0, 1),
        *(Scout("left", flip, at) for flip in (False, True) for at in (0, 1)),
        ScoutAndShow("left", False, 0, 0, 1),
        ScoutAndShow("left", False, 0, 0, 2),
        ScoutAndShow("left", False, 0, 1, 1),
        ScoutAndShow("left", False, 1, 0, 1),
        ScoutAndShow("left", False, 1, 0, 2),
        ScoutAndShow("left", False, 1, 1, 1),
        ScoutAndShow("left", True, 0, 0, 1),
        ScoutAndShow("left", True, 0, 1, 1),
        ScoutAndShow("left", True, 1, 0, 1),
        ScoutAndShow("left", True, 1, 1, 1),
    ]


@pytest.mark.clauses("TURN-1", "INFO-1")
@pytest.mark.parametrize("players", [2, 3])
def test_a_view_gives_the_moves_to_the_player_on_turn_alone(players):
    for game in playout(new_game(players, 2), seed=0):
        moves = legal_moves(game.round)
        assert legal_moves(game) == legal_moves(view(game, game.turn)) == moves
        assert legal_moves(view(game, (game.turn + 1) % players)) == ()


def test_the_list_is_indexed_like_a_tuple():
    moves, (expected, _) = legal_moves(SMALL), accepted(SMALL)
    size = len(expected)
    assert isinstance(moves, Sequence)
    for index in [-1, -size, True, slice(None), slice(3, -2, 4), slice(None, None, -3)]:
        assert moves[index] == expected[index]
    assert tuple(reversed(moves)) == expected[::-1]
    for index in (size, -size - 1):
        with pytest.raises(IndexError, match=f"there are {size} legal moves, and none at {index}"):
            moves[index]
    with pytest.raises(TypeError):
        moves[1.0]
    with pytest.raises(TypeError):
        moves[0] = LEFT


def test_the_list_is_searched_like_a_tuple():
    moves = legal_moves(SMALL)
    last = len(moves) - 1
    assert moves.index(moves[last], last) == moves.index(moves[last], -1, last + 1) == last
    assert (moves.count(moves[last]), moves.count(Keep())) == (1, 0)
    assert not any(stranger in moves for stranger in (None, "show", Show(0, 1), Flip()))
    for arguments in [(Keep(),), (moves[0], 1), (moves[last], 0, last)]:
        with pytest.raises(ValueError, match="is not among these moves"):
            moves.index(*arguments)


def test_the_list_compares_and_prints_as_its_moves():
    moves, (expected, _) = legal_moves(SMALL), accepted(SMALL)
    assert moves == expected == legal_moves(SMALL)
    assert hash(moves) == hash(expected)
    assert all(moves != other for other in (expected[1:], list(expected), None))
    first = ", ".join(map(repr, expected[:3]))
    assert repr(moves) == f"<legal moves ({len(expected)}): {first}, ...>"


def test_a_crowded_list_is_right_throughout():
    position = crowded_position()
    moves = legal_moves(position)
    listed = list(moves)
    assert len(moves) == len(set(listed)) == len(listed) > 19_000
    for place in [*range(0, len(moves), 97), len(moves) - 1]:
        assert moves[place] == listed[place]
        assert moves.index(listed[place]) == place
        assert apply(position, listed[place]).turn == 1


def test_a_crowded_list_builds_only_the_move_that_is_asked_for(monkeypatch):
    built = []
    monkeypatch.setattr(move_lists, "_combined", lambda *parts: built.append(parts))
    moves = legal_moves(crowded_position())
    assert len(moves) > 19_000
    assert ScoutAndShow("right", True, 39, 39, 1) in moves
    moves[-1]
    assert built == [(Scout("right", True, 39), Show(39, 1))]


def test_only_a_state_or_a_view_has_moves():
    with pytest.raises(TypeError, match=r"^expected a Game, a Round or a View, not None$"):
        legal_moves(None)


@pytest.mark.parametrize("position", [SMALL, new_game(3, 0), Round(hands("1/2 | 3/4"))])
def test_every_list_joins_and_repeats_like_a_tuple(position):
    moves, expected = legal_moves(position), tuple(legal_moves(position))
    assert moves + (LEFT,) == (*expected, LEFT)
    assert (LEFT,) + moves == (LEFT, *expected)
    assert moves + moves == moves * 2 == 2 * moves == (*expected, *expected)
    with pytest.raises(TypeError):
        moves + [LEFT]
