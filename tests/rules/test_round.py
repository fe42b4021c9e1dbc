import pytest

from scout_rules import DECK, InvalidPosition, Round, Show, deals_from_seed, new_round
from scout_rules.rules.cards import pile
from tests.rules.positions import LEFT, cards, hands, played

THREE = hands("1/2 1/3 | 2/3 2/4 | 3/4 3/5")


@pytest.mark.clauses("SETUP-5", "DUO-1", "TURN-1", "CARD-3")
@pytest.mark.parametrize(
    ("players", "chips", "combo", "reserve", "out"),
    [(2, 3, False, 22, 1), (3, 0, True, 0, 9), (4, 0, True, 0, 1), (5, 0, True, 0, 0)],
)
def test_a_new_round(players, chips, combo, reserve, out):
    deal = deals_from_seed(players, 0)[0]
    position = new_round(deal, first=1)
    assert (position.hands, position.players, position.turn) == (deal, players, 1)
    assert (position.table, position.owner, position.ending) == ((), None, None)
    assert (position.opening, position.emptied_table) == (players, "ends")
    assert position.captured == ((),) * players
    assert position.chips == (chips,) * players
    assert position.can_scout_and_show == (combo,) * players
    assert (len(position.reserve), len(position.out_of_play)) == (reserve, out)
    assert pile(sum(deal, position.reserve + position.out_of_play)) == DECK
    assert position == Round(deal, turn=1, opening=players, reserve=position.reserve)


@pytest.mark.clauses("CARD-3")
def test_a_short_deal_leaves_the_rest_out_of_play():
    position = new_round(hands("2/1 | 1/3"), short_hands=True, emptied_table="continues")
    assert (position.reserve, position.out_of_play) == ((), DECK[2:])
    assert (position.turn, position.emptied_table) == (0, "continues")


@pytest.mark.clauses("SETUP-1", "SETUP-2", "SETUP-3", "CARD-3")
@pytest.mark.parametrize(
    ("deal", "short", "message"),
    [
        ("1/2", True, "SETUP-1: the game is for 2 to 5 players, not 1"),
        ("1/2 | 2/1", True, "CARD-3: the card 1/2 is in two places"),
        ("1/2 | 10/9", True, "SETUP-2: 9/10 is not used with 2 players"),
        ("1/2 | 10/1 | 2/10", True, "SETUP-2: 1/10 2/10 is not used with 3 players"),
        ("1/2 | ", True, "SETUP-3: seat 1 is dealt 0 cards, but with 2 players a hand has 11"),
        ("1/2 | 1/3", False, "SETUP-3: seat 0 is dealt 1 card, but with 2 players a hand has 11"),
    ],
)
def test_an_unlawful_deal_is_refused(deal, short, message):
    with pytest.raises(InvalidPosition) as refusal:
        new_round(hands(deal), short_hands=short)
    assert str(refusal.value) == message


def test_a_position_built_by_hand_equals_the_one_that_is_played_into():
    reached = played("5/2 1/9 | 7/1 8/1 3/1 | 4/1", Show(0, 1), Show(0, 2), LEFT)
    assert reached == Round(
        [[(1, 9)], [(3, 1)], [(7, 1), (4, 1)]],
        table=[(8, 1)],
        owner=1,
        captured=[[], [(5, 2)], []],
        chips=[0, 1, 0],
    )


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"turn": 3}, ValueError, "turn must be a seat from 0 to 2, not 3"),
        ({"turn": -1}, ValueError, "turn must be a seat from 0 to 2, not -1"),
        ({"turn": True}, TypeError, "turn must be an integer"),
        ({"owner": 3}, ValueError, "owner must be a seat"),
        ({"chips": [0, -1, 0]}, ValueError, "chips must be 0 or more"),
        ({"chips": 3}, TypeError, "chips must be a list or tuple"),
        ({"chips": [0, 0]}, ValueError, "chips must have one entry for each of 3 seats"),
        ({"captured": [[]] * 4}, ValueError, "captured must have one entry"),
        ({"can_scout_and_show": []}, ValueError, "can_scout_and_show must have one entry"),
        ({"can_scout_and_show": True}, TypeError, "can_scout_and_show must be a list"),
        ({"can_scout_and_show": [1, 1, 1]}, TypeError, "can_scout_and_show must be True or"),
        ({"opening": True}, TypeError, "opening must be an integer"),
        ({"ending": "END-3"}, ValueError, "ending must be None or 'END-1' or 'END-2' or 'DUO-6'"),
        ({"emptied_table": "on"}, ValueError, "emptied_table must be 'ends' or 'continues'"),
    ],
)
def test_a_field_of_the_wrong_form_is_named(fields, error, message):
    with pytest.raises(error, match=f"^{message}"):
        Round(THREE, **fields)


@pytest.mark.parametrize(
    "wrong", [{"first": 3}, {"first": False}, {"emptied_table": "on"}, {"short_hands": 1}]
)
def test_an_option_of_the_wrong_form_is_named(wrong):
    with pytest.raises((TypeError, ValueError), match=f"^{next(iter(wrong))} must be"):
        new_round(THREE, **{"short_hands": True} | wrong)


def test_hands_come_in_an_order():
    with pytest.raises(TypeError, match=r"^hands must be a list or tuple"):
        Round({cards("1/2"), cards("1/3")})
