import pickle

import pytest

from scout_rules import Card, Flip, IllegalMove, Keep, Scout, Show, apply, new_game, view
from scout_rules.formats import Seen, history, record_game, seen
from tests.analysis.watching import random_moves, watch
from tests.rules.positions import after, hands, played


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_turn_is_seen_as_the_history_of_its_record_has_it(players):
    start = new_game(players, seed=3, one_two_starts=True)
    moves = random_moves(start, seed=3)
    end, steps = watch(start, moves, seat=1)
    assert end.is_over
    turns = [step for step in steps if step.scouted or step.shown]
    assert turns == [
        step for step in history(record_game(start, moves), 1) if step.mover is not None
    ]
    assert sum(step.view.is_over for step in steps) == players
    assert pickle.loads(pickle.dumps(steps[-1])) == steps[-1]


@pytest.mark.clauses("INFO-2")
def test_an_opening_choice_is_seen_only_by_its_player():
    game = new_game(3, seed=1)
    assert seen(game, Flip(), 0) == Seen(view=view(apply(game, Flip()), 0), mover=0, turned=True)
    assert seen(game, Keep(), 0).turned is False
    assert seen(game, Flip(), 1) == seen(game, Keep(), 1)


@pytest.mark.clauses("INFO-2")
def test_a_scout_is_public_but_for_the_way_up():
    position = played("7/2 1/9 | 3/1 | 4/1", Show(0, 1))
    later = view(apply(position, Scout("left", False, 1)), 2)
    public = Seen(view=later, mover=1, scouted=Card(7, 2), end="left", at=1)
    for end in ("left", "right"):
        assert seen(position, Scout(end, True, 1), 2) == public
        assert seen(position, Scout(end, True, 1), 1).turned is True


def test_an_illegal_move_and_a_wrong_seat_are_refused():
    with pytest.raises(IllegalMove, match="HAND-2"):
        seen(new_game(3, seed=1), Show(0, 1), 0)
    with pytest.raises(ValueError, match="a seat from 0 to 2, not 3"):
        seen(new_game(3, seed=1), Keep(), 3)


def test_the_last_move_of_a_round_is_seen_with_the_game_around_it():
    game = new_game(deals=[hands("1/2 | 3/4")] * 2, short_hands=True)
    last = seen(after(game, Keep(), Keep()), Show(0, 1), 1).view
    assert (last.totals, last.short_hands) == ((3, 2), True)
