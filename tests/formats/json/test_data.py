"""Plain JSON data, both ways."""

import json
from collections.abc import Sequence

import pytest

from scout_rules import Card, Game, Move, Round, Scout, Show, View, legal_moves, new_game, view
from scout_rules.formats import (
    Attempt,
    FormatError,
    GappedShow,
    from_data,
    from_json,
    to_data,
    to_json,
)

GAME = new_game(players=3, seed=1)
POSITION = Round([[(5, 1), (3, 2)], [(1, 3)], [(6, 1)]], table=[(2, 4)], owner=2)


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        (GAME, Game),
        (POSITION, Round),
        (view(GAME, 1), View),
        (Show(0, 1), Move),
        ((Card(7, 2), Card(1, 9)), tuple[Card, ...]),
        ([view(GAME, 0), view(GAME, 1)], list[View]),
        (legal_moves(GAME), Sequence[Move]),
        (legal_moves(POSITION), Sequence[Move]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_data_is_what_json_holds_and_is_read_back(value, kind):
    data = to_data(value)
    assert data == json.loads(json.dumps(data)) == json.loads(to_json(value))
    assert value == from_data(data, kind) == from_json(data, kind)
    assert value == from_json(to_json(value), kind)


def test_a_move_is_the_object_that_the_specification_gives():
    data = {"type": "scout", "end": "left", "flip": True, "at": 3}
    assert to_data([Scout("left", True, 3)]) == [data]


def test_what_is_never_legal_is_an_attempt_and_not_a_move():
    data = {"type": "show", "indices": [0, 2]}
    assert from_data(data, Attempt) == GappedShow([0, 2])
    with pytest.raises(FormatError, match='no legal move has the key "indices"'):
        from_data(data, Move)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"type": "keep"}, "expected a list, not an object"),
        ([{"type": "keep"}, {"type": "show", "start": 0}], r'^\[1\]: the key "count" is missing'),
        ([{"type": "show", "start": {0}, "count": 1}], "expected an integer, not {0}"),
        ([{"type": "keep", 1: 2}], 'unknown key "1"'),
        ([None], "expected an object, not null"),
    ],
)
def test_bad_data_is_told_its_place(data, message):
    with pytest.raises(FormatError, match=message):
        from_data(data, list[Move])
