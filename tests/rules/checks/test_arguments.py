"""Arguments as bots pass them: NumPy's types, and cards by their values alone."""

import attrs
import numpy as np
import pytest

from scout_rules import (
    Card,
    InvalidPosition,
    Round,
    Scout,
    Show,
    apply,
    beats,
    deals_from_seed,
    is_set,
    new_game,
    new_round,
    view,
)
from tests.rules.positions import played


def test_a_move_takes_numpy_scalars_and_keeps_plain_ones():
    move = Scout(np.str_("left"), np.True_, np.int8(0))
    assert repr(move) == "Scout(end='left', flip=True, at=0)"


@pytest.mark.parametrize("wrong", [np.True_, np.float64(1), np.array([1])])
def test_a_position_in_the_hand_is_still_a_whole_number(wrong):
    with pytest.raises(TypeError, match=r"^start must be an integer"):
        Show(wrong, 1)


def test_a_round_takes_arrays():
    fields = {
        "hands": [[(1, 2)], [(3, 4)], [(5, 6)]],
        "table": [(7, 8)],
        "chips": [0, 0, 1],
        "can_scout_and_show": [False, True, True],
        "owner": 2,
    }
    position = Round(**{name: np.array(value) for name, value in fields.items()})
    assert repr(position) == repr(Round(**fields))
    assert Round([np.array([[1, 2], [1, 3]]), [np.array([3, 4])]]).hands[1] == (Card(3, 4),)
    assert apply(position, Scout("left", False, 0), seat=np.int64(0)).turn == 1


@pytest.mark.parametrize("name", ["owner", "turn", "opening", "ending", "emptied_table"])
def test_a_view_takes_numpy_scalars_and_keeps_plain_ones(name):
    seen = view(played("5/2 | 7/1 | 4/1", Show(0, 1)), 1)
    plain = getattr(seen, name)
    kept = getattr(attrs.evolve(seen, **{name: np.array([plain])[0]}), name)
    assert (type(kept), kept) == (type(plain), plain)


def test_deals_may_be_one_array():
    deals = np.array([[[(c.up, c.down) for c in h] for h in d] for d in deals_from_seed(3, 1)])
    assert new_game(deals=deals, one_two_starts=np.False_) == new_game(np.int64(3), np.int64(1))
    assert new_round(deals[0], short_hands=np.False_) == new_game(3, 1).round


@pytest.mark.clauses("SET-3", "RANK-2")
@pytest.mark.parametrize("form", [list, tuple, np.array])
def test_values_alone_are_enough_to_ask_about_sets(form):
    assert is_set(form([5, 4, 3]))
    assert not is_set(form([5, 3, 2]))
    assert beats(form([2, 2]), form([3, 4]))
    assert not beats(form([3, 4]), form([2, 2]))
    assert beats([Card(9, 1), 9], [(8, 2), 8])


@pytest.mark.parametrize("value", [0, 11])
def test_a_value_that_no_card_has_is_refused(value):
    with pytest.raises(InvalidPosition, match=f"^CARD-1: no card has the value {value}: values go"):
        is_set([value])


@pytest.mark.parametrize("value", ["5", 5.0, True, None])
def test_what_is_no_value_is_refused(value):
    with pytest.raises(TypeError, match=r"^a card's value must be an integer"):
        is_set([value])


def test_values_in_no_order_are_refused():
    with pytest.raises(TypeError, match=r"^cards must be a list or tuple, not \{5\}$"):
        is_set({5})
