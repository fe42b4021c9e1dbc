import attrs
import pytest

from scout_rules import Flip, Keep, Scout, Show, View, apply, deals_from_seed, new_game, view
from tests.rules.positions import LEFT, cards, played, playout


@pytest.mark.clauses("INFO-1", "INFO-2")
def test_a_view_holds_the_own_hand_and_the_public_facts():
    position = played("5/2 1/9 | 7/1 8/1 3/1 | 4/1", Show(0, 1), Show(0, 2), LEFT)
    assert view(position, 2) == View(
        seat=2,
        hand=cards("7/1 4/1"),
        hand_sizes=(1, 1, 2),
        table=cards("8/1"),
        owner=1,
        turn=0,
        captured=(0, 1, 0),
        chips=(0, 1, 0),
        can_scout_and_show=(True, True, True),
        opening=0,
        ending=None,
        reserve_size=0,
        emptied_table="ends",
    )


@pytest.mark.clauses("INFO-1")
def test_the_other_hand_and_the_reserve_are_hidden():
    (mine, theirs), (third, fourth) = deals_from_seed(2, 0)
    one = new_game(deals=[[mine, theirs], [third, fourth]])
    other = new_game(deals=[[mine, third], [fourth, theirs]])
    assert view(one, 0) == view(other, 0)
    assert view(one, 1) != view(other, 1)
    assert view(one, 0).reserve_size == 22


@pytest.mark.clauses("INFO-2")
@pytest.mark.parametrize(
    ("state", "one", "other"),
    [
        (new_game(3, 0, first=1), Keep(), Flip()),
        (played("5/2 1/9 | 7/1 | 4/1", Show(0, 1)), LEFT, Scout("left", True, 0)),
    ],
)
def test_which_way_up_is_private(state, one, other):
    alike = [view(apply(state, one), s) == view(apply(state, other), s) for s in range(3)]
    assert alike == [True, False, True]


@pytest.mark.clauses("INFO-1", "INFO-2")
def test_a_view_of_a_game_has_its_scores_but_no_more_of_its_cards():
    start = new_game(3, 0, one_two_starts=True, emptied_table="continues", short_hands=True)
    for game in playout(start, seed=0):
        seen = view(game, 1)
        assert (seen.players, seen.is_over, seen.totals) == (3, game.is_over, game.totals)
        assert seen.emptied_table == "continues"
        assert seen == attrs.evolve(
            view(game.round, 1),
            finished=tuple(view(last, 1) for last in game.finished),
            first=start.turn,
            one_two_starts=True,
            short_hands=True,
        )


@pytest.mark.parametrize(("seat", "error"), [(-1, ValueError), (3, ValueError), (True, TypeError)])
def test_only_a_player_has_a_view(seat, error):
    with pytest.raises(error, match=r"^seat must be"):
        view(new_game(3, 0), seat)
