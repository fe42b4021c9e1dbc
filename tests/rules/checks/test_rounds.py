import attrs
import pytest

from scout_rules import DECK, InvalidPosition, Round, new_game
from tests.rules.positions import cards, hands, playout

TWO, THREE = "1/2 1/3 | 2/3 2/4", "1/2 1/3 | 2/3 2/4 | 3/4 3/5"
NINE = {"table": cards("9/8"), "owner": 0, "turn": 1}
EMPTIED = {"owner": 0, "chips": [2, 0, 0], "ending": "END-2"}
SPENT = {"can_scout_and_show": [False, True, True]}


def refused(deal, fields, clause, reason):
    return pytest.param(deal, fields, clause, reason, marks=pytest.mark.clauses(clause), id=reason)


@pytest.mark.parametrize(
    ("deal", "fields", "clause", "reason"),
    [
        refused("1/2", {}, "SETUP-1", "2 to 5 players, not 1"),
        refused(THREE, NINE | {"table": cards("2/1")}, "CARD-3", "1/2 is in two places"),
        refused(THREE, {"captured": hands("3/1 | |")}, "CARD-3", "1/3 is in two places"),
        refused(TWO, {"reserve": cards("3/2")}, "CARD-3", "2/3 is in two places"),
        refused(THREE, {"out_of_play": DECK[1:]}, "CARD-3", "1/3 is in two places"),
        refused("1/2 | 1/3", {"out_of_play": DECK[3:]}, "CARD-3", "1/4 is nowhere"),
        refused(THREE, {"captured": hands("10/1 | |")}, "SETUP-2", "1/10 is not used with 3"),
        refused(TWO, {"reserve": DECK[20:41]}, "DUO-2", "a reserve is 22 cards"),
        refused(f"{THREE} | 1/4", {"reserve": DECK[20:42]}, "DUO-2", "only two players have one"),
        refused(THREE, NINE | {"table": cards("9/8 7/8")}, "SET-3", "9 7, which is no set"),
        refused(THREE, {"table": cards("9/8")}, "SHOW-4", "the active set has no owner"),
        refused(THREE, {"owner": 0, "turn": 1}, "SCOUT-4", "an empty table has no owner"),
        refused(THREE, EMPTIED | {"emptied_table": "continues"}, "END-3", "ends no round"),
        refused(TWO, NINE | {"turn": 0}, "TURN-1", "the owner is not on turn"),
        refused(THREE, {"opening": 4}, "HAND-2", "only 3 players have an opening choice"),
        refused(THREE, NINE | {"opening": 1}, "SETUP-5", "nothing is shown"),
        refused(THREE, {"captured": hands("| | 8/9"), "opening": 1}, "SETUP-5", "captured"),
        refused(THREE, {"chips": [0, 1, 0], "opening": 3}, "SETUP-5", "earned"),
        refused(THREE, SPENT | {"opening": 3}, "SETUP-5", "spent in the opening"),
        refused("1/2 | | 1/3", NINE, "END-1", "seat 1 has no cards but did not show last"),
        refused("| 1/2 | 1/3", EMPTIED, "END-1", "seat 0 has no cards but did not show last"),
        refused("| 1/2 | 1/3", NINE, "END-1", "ending must be 'END-1'"),
        refused("| 1/2 | 1/3", NINE | {"turn": 2, "ending": "END-1"}, "END-1", "ends at once"),
        refused(THREE, NINE | {"turn": 0}, "END-2", "ending must be 'END-2'"),
        refused(THREE, NINE | {"turn": 0, "ending": "END-1"}, "END-2", "must be 'END-2'"),
        refused("1/2 | 1/3", NINE | {"chips": [3, 0]}, "DUO-6", "ending must be 'DUO-6'"),
        refused(THREE, NINE | {"ending": "END-2"}, "END-2", "does not end the round"),
        refused(TWO, NINE | {"ending": "DUO-6"}, "DUO-6", "does not end the round"),
        refused(TWO, {"chips": [3, 4]}, "DUO-4", "never gain one"),
        refused(TWO, {"can_scout_and_show": [False, True]}, "DUO-1", "no Scout & Show chip"),
        refused(THREE, NINE | {"turn": 2}, "SCOUT-3", "the owner holds at least 1 Scout chip"),
        refused(THREE, EMPTIED | {"chips": [1, 5, 5]}, "SCOUT-3", "passed 2 scouting players"),
        refused(THREE, SPENT | {"chips": [2, 0, 0]}, "COMBO-1", "seat 0 used Scout & Show"),
        refused(
            THREE,
            {"can_scout_and_show": [False, False, True], "chips": [0, 0, 1]},
            "COMBO-1",
            "too few are held",
        ),
    ],
)
def test_an_impossible_position_is_refused_with_its_clause(deal, fields, clause, reason):
    with pytest.raises(InvalidPosition) as refusal:
        Round(hands(deal), **fields)
    assert refusal.value.clause == clause
    assert reason in refusal.value.reason


@pytest.mark.parametrize(
    ("deal", "fields"),
    [
        (THREE, EMPTIED),
        (THREE, NINE | {"turn": 2, "chips": [1, 0, 0]}),
        (THREE, SPENT | {"chips": [0, 1, 0]}),
        (TWO, {"reserve": DECK[20:42]}),
        ("| 1/2 | 1/3", NINE | {"ending": "END-1"}),
        ("1/2 | 1/3", NINE | {"chips": [3, 0], "ending": "DUO-6"}),
    ],
)
def test_the_position_just_inside_the_line_is_accepted(deal, fields):
    assert Round(hands(deal), **fields).ending == fields.get("ending")


@pytest.mark.clauses("CARD-3")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("reading", ["ends", "continues"])
def test_whatever_is_played_into_can_be_built_by_hand(players, reading):
    start = new_game(players, players, emptied_table=reading, one_two_starts=True)
    for game in playout(start, seed=1):
        assert attrs.evolve(game, round=attrs.evolve(game.round)) == game


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ("1/2 9/8 | 2/3 2/4", "the card 8/9 is in two places: in play, and in out_of_play"),
        ("1/2 | 2/3 2/4", "1/3 is nowhere: not in play, nor in out_of_play"),
    ],
)
def test_changing_the_cards_of_a_round_says_how_to_keep_out_of_play_in_step(deal, cause):
    position = Round(hands(TWO))
    with pytest.raises(InvalidPosition) as refusal:
        attrs.evolve(position, hands=hands(deal))
    assert str(refusal.value) == f"CARD-3: {cause}. Pass out_of_play=None to have it worked out"
    assert attrs.evolve(position, hands=hands(deal), out_of_play=None) == Round(hands(deal))
