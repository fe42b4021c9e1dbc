from itertools import islice

import attrs
import pytest

from scout_rules import (
    Flip,
    InvalidPosition,
    Keep,
    Scout,
    Show,
    View,
    apply,
    deals_from_seed,
    legal_moves,
    new_game,
    view,
)
from scout_rules.rules.unchecked import changed
from tests.rules.positions import LEFT, after, cards, hands, played, playout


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


GOING = view(played("5/2 1/9 | 7/1 8/1 3/1 | 4/1", Show(0, 1)), 1)
OVER = view(played("5/2 | 7/1 8/1 3/1 | 4/1", Show(0, 1)), 1)


def test_a_view_may_be_built_from_lists_and_pairs():
    fields = attrs.asdict(GOING, recurse=False)
    lists = {name: list(value) for name, value in fields.items() if isinstance(value, tuple)}
    lists |= {"hand": [(7, 1), (8, 1), (3, 1)], "table": [[5, 2]]}
    assert {View(**fields | lists)} == {GOING}


NOT_FINISHED = "finished must hold the same seat's view of each finished round, on its own"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        *(
            ({name: 3}, f"{name} must be a seat from 0 to 2, not 3")
            for name in ("seat", "owner", "turn", "first")
        ),
        *(
            ({name: -1}, f"{name} must be 0 or more, not -1")
            for name in ("opening", "reserve_size")
        ),
        *(
            ({name: [1, 3, -1]}, f"{name} must be 0 or more, not -1")
            for name in ("hand_sizes", "captured", "chips")
        ),
        *(
            ({name: 1}, f"{name} must be True or False, not 1")
            for name in ("one_two_starts", "short_hands")
        ),
        *(
            ({name: 3}, f"{name} must be a list or tuple, not 3")
            for name in ("hand_sizes", "finished")
        ),
        ({"can_scout_and_show": [True]}, "can_scout_and_show must have one entry for each of 3"),
        ({"ending": "END-3"}, "ending must be None or 'END-1'"),
        ({"emptied_table": None}, "emptied_table must be 'ends' or 'continues'"),
        ({"hand_sizes": [1]}, "SETUP-1"),
        ({"table": [(2, 1), (7, 3)]}, "SET-3"),
        ({"opening": 1}, "SETUP-5"),
        ({"table": [], "owner": None, "opening": 1, "captured": [1, 0, 0]}, "SETUP-5"),
        ({"can_scout_and_show": [False, True, True]}, "COMBO-1"),
        ({"reserve_size": 1}, "DUO-2"),
        ({"table": [], "turn": 0, "ending": "END-2", "emptied_table": "continues"}, "END-3"),
        ({"one_two_starts": True}, "the view of a game needs first"),
        ({"finished": [None]}, "finished must hold View values, not None"),
        ({"short_hands": True}, "the view of a game needs first, the seat that started round 1$"),
        ({"first": 0, "finished": [OVER] * 3}, "GAME-1: a game has 3 rounds$"),
        ({"first": 0, "finished": [GOING]}, f"{NOT_FINISHED}$"),
        ({"first": 0, "finished": [attrs.evolve(OVER, emptied_table="continues")]}, NOT_FINISHED),
        ({"first": 0, "finished": [attrs.evolve(OVER, first=0, finished=[OVER])]}, NOT_FINISHED),
        ({"first": 0, "finished": [view(played("5/2 | 7/1 | 4/1", Show(0, 1)), 2)]}, NOT_FINISHED),
        ({"first": 0, "finished": [view(played("5/2 | 7/1", Show(0, 1)), 1)]}, NOT_FINISHED),
    ],
)
def test_a_view_that_is_built_by_hand_is_checked(changes, message):
    with pytest.raises((TypeError, ValueError), match=f"^{message}"):
        attrs.evolve(GOING, **changes)


def test_the_view_of_a_game_has_a_round_that_is_over_as_its_last_finished_one():
    assert attrs.evolve(OVER, first=0, finished=[OVER] * 3).totals == (0, -9, -3)
    with pytest.raises(
        ValueError, match=r"^GAME-1: a round that is over is the last finished one$"
    ):
        attrs.evolve(OVER, first=0)


@pytest.mark.clauses("INFO-1")
def test_an_onlooker_sees_what_a_player_does_but_for_the_hand():
    for game in islice(playout(new_game(2, 1), seed=1), 0, None, 3):
        seen, player = view(game, None), view(game, 0)
        for mine, theirs in zip((seen, *seen.finished), (player, *player.finished), strict=True):
            assert mine == changed(theirs, seat=None, hand=(), finished=mine.finished)
        assert attrs.evolve(seen) == seen
        assert legal_moves(seen) == ()


def test_an_onlooker_with_a_hand_is_refused():
    with pytest.raises(InvalidPosition, match="INFO-1: an onlooker sees no hand"):
        attrs.evolve(view(new_game(3, 0), 0), seat=None)


@pytest.mark.clauses("GAME-4")
def test_a_view_names_the_winners_only_once_the_game_is_over():
    deal = hands("1/2 | 3/4")
    game = new_game(deals=[deal, deal], short_hands=True)
    game = after(game, Keep(), Keep(), Show(0, 1), Keep(), Keep())
    assert view(game, None).winners == view(game.finished[0], 0).winners == ()
    # Each has gone out once, and has been left with one card once.
    assert view(apply(game, Show(0, 1)), None).winners == (0, 1)
