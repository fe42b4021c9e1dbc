import pytest

from scout_rules import Flip, IllegalMove, Scout, ScoutAndShow, Show, hand_after, new_round, view
from tests.rules.positions import cards, hands, played

POSITION = played("5/2 6/2 1/9 | 7/1 8/1 3/1 | 4/1", Show(0, 2))


@pytest.mark.parametrize(
    ("move", "hand"),
    [
        (Show(0, 2), "3/1"),
        (Scout("left", True, 1), "7/1 2/5 8/1 3/1"),
        (ScoutAndShow("right", False, 0, 1, 2), "6/2 3/1"),
    ],
)
def test_the_hand_after_a_move(move, hand):
    assert hand_after(view(POSITION, 1), move) == cards(hand)


def test_the_hand_after_the_opening_choice():
    opening = new_round(hands("1/2 3/4 | 5/6"), short_hands=True)
    assert hand_after(view(opening, 0), Flip()) == cards("2/1 4/3")


@pytest.mark.parametrize(("seat", "clause"), [(1, "SHOW-2"), (2, "TURN-1")])
def test_an_illegal_move_is_refused_with_its_clause(seat, clause):
    with pytest.raises(IllegalMove, match=clause):
        hand_after(view(POSITION, seat), Show(0, 1))


def test_it_takes_a_players_view():
    with pytest.raises(ValueError, match=r"^an onlooker has no hand$"):
        hand_after(view(POSITION, None), Show(0, 2))
    with pytest.raises(TypeError, match="expected a View, not Round"):
        hand_after(POSITION, Show(0, 2))
