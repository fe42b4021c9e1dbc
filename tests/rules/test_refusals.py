"""Each refusal of a move: its sentence, its clause, and which clause comes first."""

import pickle

import pytest

from scout_rules import (
    Flip,
    IllegalMove,
    InvalidPosition,
    Keep,
    Round,
    RuleError,
    Scout,
    ScoutAndShow,
    Show,
    apply,
    effects,
    new_round,
)
from scout_rules.rules.moves import GappedShow, MiddleScout
from tests.rules.positions import LEFT, cards, hands, played

THREE = hands("3/1 4/1 3/2 9/1 9/2 | 5/1 | 6/1")


def facing(table, **fields):
    return Round(THREE, table=cards(table), owner=2, **fields)


def combo(start, count, at=5):
    return ScoutAndShow("left", False, at, start, count)


OPENING = new_round(THREE, short_hands=True)
DUO_OPENING = new_round(THREE[:2], short_hands=True)
EMPTY = Round(THREE)
PAIR = facing("2/5 2/6")
TRIPLE = facing("2/5 2/6 2/7")
SPENT = Round(THREE, chips=[0, 1, 0], can_scout_and_show=[False, True, True])
DUO = Round(THREE[:2], table=cards("2/5"), owner=1, chips=[1, 0])
NO_CHIP = Round(THREE[:2], chips=[0, 3])
OVER = played("4/2 1/9 | 6/1 | 3/1", Show(0, 1), Show(0, 1))

CHOOSE = "HAND-2: every player must first choose whether to turn their hand over"
CHOSEN = "HAND-2: a hand may be turned over only in the opening, and only once"
NOTHING = "SCOUT-1: the table is empty, so there is nothing to scout"
ENDS = "SCOUT-1: a scout takes the left or the right end of the active set"
OUTSIDE = "SCOUT-2: a scouted card can go at 0 to 5, not at 6"
NO_COMBO = "DUO-1: there is no Scout & Show with two players"
UNPAID = "DUO-3: with two players a scout costs a Scout chip, and none is left"
NO_SET = "is not a set: the values must be all equal, or rise or fall by one"
SIZE = "more cards are stronger"
KIND = "at equal size a match is stronger than a run"
HIGHER = "at equal size and kind the lowest value must be higher"

REFUSALS = [
    (OPENING, Show(0, 1), CHOOSE),
    (OPENING, Show(9, 1), CHOOSE),
    (OPENING, LEFT, CHOOSE),
    (OPENING, combo(0, 1), CHOOSE),
    (OPENING, GappedShow([0, 2]), CHOOSE),
    (OPENING, MiddleScout(1, False, 0), CHOOSE),
    (EMPTY, Flip(), CHOSEN),
    (PAIR, Keep(), CHOSEN),
    (EMPTY, Show(4, 2), "SET-2: the hand has 5 cards, the last at position 4, so nothing at 5"),
    (PAIR, combo(6, 1), "SET-2: the hand has 6 cards, the last at position 5, so nothing at 6"),
    (
        EMPTY,
        GappedShow([0, 2]),
        "SET-2: the cards of a set must lie next to each other in the hand",
    ),
    (EMPTY, Show(0, 0), "TURN-2: a show of no cards would be a pass, and there is no pass"),
    (EMPTY, Show(0, 3), f"SET-3: 3 4 3 {NO_SET}"),
    (TRIPLE, Show(2, 2), f"SET-3: 3 9 {NO_SET}"),
    (TRIPLE, combo(2, 2), f"SET-3: 3 9 {NO_SET}"),
    (PAIR, Show(3, 1), f"SHOW-2: 9 does not beat 2 2: {SIZE}", "RANK-1"),
    (PAIR, Show(0, 2), f"SHOW-2: 3 4 does not beat 2 2: {KIND}", "RANK-2"),
    (facing("4/5 3/5"), Show(0, 2), f"SHOW-2: 3 4 does not beat 4 3: {HIGHER}", "RANK-3"),
    (facing("5/6"), Show(1, 1), f"SHOW-2: 4 does not beat 5: {HIGHER}", "RANK-3"),
    (EMPTY, LEFT, NOTHING),
    (EMPTY, Scout("left", False, 6), NOTHING),
    (EMPTY, combo(0, 3), NOTHING),
    (TRIPLE, MiddleScout(1, False, 0), ENDS),
    (DUO, MiddleScout(1, False, 0), ENDS),
    (PAIR, Scout("right", True, 6), OUTSIDE),
    (PAIR, combo(9, 1, at=6), OUTSIDE),
    (
        SPENT,
        combo(0, 1),
        "COMBO-2: Scout & Show may be used once a round, and the chip is spent",
    ),
    (PAIR, combo(0, 0), "COMBO-3: Scout & Show must end with a show of at least one card"),
    (
        TRIPLE,
        combo(3, 1),
        f"COMBO-3: after the scout, 9 does not beat 2 2: {SIZE}",
        "SHOW-2",
        "RANK-1",
    ),
    (DUO, combo(3, 2), NO_COMBO),
    (DUO_OPENING, combo(0, 1), NO_COMBO),
    (NO_CHIP, combo(0, 1), NO_COMBO),
    (NO_CHIP, Scout("left", False, 9), UNPAID),
    (NO_CHIP, MiddleScout(1, False, 0), UNPAID),
]


@pytest.mark.parametrize(
    ("position", "move", "message", "also"),
    [
        pytest.param(
            position, move, message, also, marks=pytest.mark.clauses(message.split(":")[0], *also)
        )
        for position, move, message, *also in REFUSALS
    ],
)
@pytest.mark.parametrize("function", [apply, effects])
def test_a_refusal_names_the_first_broken_clause(function, position, move, message, also):
    with pytest.raises(IllegalMove) as refusal:
        function(position, move)
    error = refusal.value
    assert str(error) == f"{error.clause}: {error.reason}" == message
    assert error.also == tuple(also)


@pytest.mark.clauses("TURN-1")
def test_the_wrong_seat_is_blamed_before_the_move():
    for position, move, *_ in REFUSALS:
        with pytest.raises(IllegalMove, match=r"^TURN-1: it is the turn of seat 0, not seat 1$"):
            apply(position, move, seat=1)


@pytest.mark.clauses("END-4")
@pytest.mark.parametrize("seat", [None, 0, 2])
def test_the_end_of_the_round_is_blamed_before_all_else(seat):
    for _, move, *_ in REFUSALS:
        with pytest.raises(IllegalMove, match=r"^END-4: the round is over, and no move follows"):
            apply(OVER, move, seat)


@pytest.mark.parametrize("move", [None, "show", (0, 1), Show, {"type": "show"}])
def test_what_is_no_move_is_a_type_error(move):
    with pytest.raises(TypeError, match=r"^a move must be Keep, Flip, Show, Scout or ScoutAndShow"):
        apply(EMPTY, move)


@pytest.mark.parametrize(("seat", "error"), [(False, TypeError), (-3, ValueError), (3, ValueError)])
def test_what_is_no_seat_breaks_no_clause(seat, error):
    with pytest.raises(error, match=r"^seat must be"):
        apply(EMPTY, Show(0, 1), seat)


@pytest.mark.parametrize("kind", [IllegalMove, InvalidPosition])
def test_an_error_survives_the_trip_from_another_process(kind):
    error = pickle.loads(pickle.dumps(kind("SHOW-2", "too weak", ("RANK-1",))))
    assert (type(error), str(error), error.also) == (kind, "SHOW-2: too weak", ("RANK-1",))
    assert isinstance(error, RuleError)
    assert isinstance(error, ValueError)
