import attrs
import pytest

from scout_rules import Flip, Keep, Scout, ScoutAndShow, Show
from scout_rules.rules.moves import GappedShow, MiddleScout

MOVES = [
    Show(1, 2),
    Scout("left", True, 3),
    ScoutAndShow("right", False, 3, 1, 2),
    MiddleScout(1, False, 0),
]


def fields_named(*names):
    return [(move, name) for move in MOVES for name in names if hasattr(move, name)]


POSITIONS = fields_named("start", "count", "at", "index")


@pytest.mark.parametrize(("move", "name"), POSITIONS)
@pytest.mark.parametrize("wrong", [True, False, 1.0, "1", None])
def test_a_position_is_an_integer(move, name, wrong):
    with pytest.raises(TypeError, match=f"^{name} must be an integer, not {wrong!r}$"):
        attrs.evolve(move, **{name: wrong})


@pytest.mark.parametrize(("move", "name"), POSITIONS)
def test_a_negative_position_never_wraps_round(move, name):
    assert getattr(attrs.evolve(move, **{name: 0}), name) == 0
    with pytest.raises(ValueError, match=f"^{name} must be 0 or more, not -1$"):
        attrs.evolve(move, **{name: -1})


@pytest.mark.parametrize(("move", "name"), fields_named("flip"))
@pytest.mark.parametrize("wrong", [0, 1, "yes", None])
def test_flip_is_a_boolean(move, name, wrong):
    with pytest.raises(TypeError, match=f"^flip must be True or False, not {wrong!r}$"):
        attrs.evolve(move, flip=wrong)


@pytest.mark.parametrize(("move", "name"), fields_named("end"))
@pytest.mark.parametrize("wrong", ["middle", "LEFT", 0, None])
def test_an_end_is_left_or_right(move, name, wrong):
    with pytest.raises(ValueError, match=f"^end must be 'left' or 'right', not {wrong!r}$"):
        attrs.evolve(move, end=wrong)


def test_other_integer_types_become_plain_integers():
    class Two:
        def __index__(self):
            return 2

    assert repr(Show(Two(), Two())) == "Show(start=2, count=2)"


def test_moves_of_different_kinds_differ():
    assert len({Keep(), Keep(), Flip(), *MOVES, Show(1, 2), Show(2, 1)}) == 7
    assert Show(1, 2) != (1, 2)


def test_a_gapped_show_keeps_its_positions():
    assert GappedShow([0, 1, 3]).indices == (0, 1, 3)


@pytest.mark.parametrize(
    ("indices", "message"),
    [
        ([], "rising order"),
        ([2, 0], "rising order"),
        ([0, 0, 2], "rising order"),
        ([1], "have no gap"),
        ([1, 2, 3], "have no gap"),
        ([-1, 2], "index must be 0 or more"),
    ],
)
def test_a_gapped_show_has_rising_positions_and_a_gap(indices, message):
    with pytest.raises(ValueError, match=message):
        GappedShow(indices)
