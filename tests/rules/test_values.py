"""What every value promises, however it was built."""

import copy
import pickle

import attrs
import pytest

import scout_rules
from scout_rules import Flip, Game, Keep, Round, Show, effects, legal_moves, new_game, view
from tests.rules.positions import LEFT, RIGHT, crowded_position, played, playout


def examples():
    games = list(playout(new_game(2, 0), seed=0))
    middle, end = games[len(games) // 3], games[-1]
    moves = [Keep(), Flip(), Show(0, 1), LEFT, legal_moves(crowded_position())[-1]]
    details = [end.round.breakdown[0], effects(games[0], Flip())[0], middle.round.hands[0][0]]
    return [games[0], middle, end, middle.round, end.round, view(end, 1), *moves, *details]


EXAMPLES = pytest.mark.parametrize("value", examples(), ids=lambda value: type(value).__name__)


@EXAMPLES
def test_a_value_survives_printing_pickling_and_copying(value):
    pasted = eval(repr(value), dict(vars(scout_rules)))
    for twin in (pasted, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))


@EXAMPLES
def test_a_value_cannot_be_changed(value):
    assert type(value) is getattr(scout_rules, type(value).__name__)
    for name in ["anything", *attrs.fields_dict(type(value))]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, name, None)


def test_different_values_differ():
    assert len(set(examples())) == len(examples())


def test_a_position_does_not_remember_how_it_was_reached():
    deal = "5/2 1/9 | 7/1 | 4/1"
    assert len({played(deal, Show(0, 1), LEFT), played(deal, Show(0, 1), RIGHT)}) == 1


def test_a_value_keeps_no_list_of_the_caller():
    deal = [[(1, 2)], [(3, 4)]]
    game = Game(Round(deal), deals=[deal], short_hands=True)
    before = repr(game)
    deal[0].append((5, 6))
    assert repr(game) == before


def test_a_list_of_moves_can_be_pickled():
    moves = legal_moves(played("5/2 1/9 | 7/1 | 4/1", Show(0, 1)))
    assert pickle.loads(pickle.dumps(moves)) == moves


@pytest.mark.parametrize("kind", [Round, Game, scout_rules.Score])
def test_help_explains_every_field(kind):
    assert [name for name in attrs.fields_dict(kind) if f"- `{name}`: " not in kind.__doc__] == []
