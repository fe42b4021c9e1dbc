"""Making a whole round of what a player says."""

import pytest

from scout_rules import Card, InvalidPosition, Scout, apply, deck_for
from scout_rules.analysis.partial_position import partial_position


def test_what_was_given_is_kept_and_the_rest_is_marked_as_made_up():
    position = partial_position([5, Card(3, 9), 2], [9, Card(9, 1)])
    assert [position.named(card) for card in position.hand] == [5, Card(3, 9), 2]
    assert [position.named(card) for card in position.round.table] == [9, Card(9, 1)]


def test_a_value_gives_up_its_card_to_one_that_has_no_other():
    """The first 1 would take the 1/2, without which there are only eight 2s."""
    position = partial_position([1, 1], [2] * 9)
    assert [card.up for card in position.hand + position.round.table] == [1, 1] + [2] * 9


@pytest.mark.parametrize(
    ("hand", "table", "players", "clause"),
    [
        ([7] * 10, [], 5, "CARD-3"),
        ([9] * 9, [], 4, "CARD-3"),
        ([8] * 9, [9] * 9, 5, "CARD-3"),
        ([Card(7, 2)], [Card(2, 7)], 5, "CARD-3"),
        ([value for value in range(1, 10) for _ in range(5)], [], 5, "CARD-3"),
        ([10], [], 3, "SETUP-2"),
        ([Card(9, 10)], [], 2, "SETUP-2"),
        ([1], [5, 3], 5, "SET-3"),
        ([], [5], 5, "END-1"),
        ([1], [], 6, "SETUP-1"),
    ],
)
def test_cards_that_cannot_occur_are_refused(hand, table, players, clause):
    with pytest.raises(InvalidPosition) as refusal:
        partial_position(hand, table, players=players)
    assert refusal.value.clause == clause


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("spent", [False, True])
@pytest.mark.parametrize(("last", "ending"), [(False, None), (True, "END-2")])
def test_only_the_last_players_scout_ends_the_round(players, spent, last, ending):
    position = partial_position([1], [9, 9], players=players, spent=spent, last=last).round
    assert position.can_scout_and_show[0] is not spent
    assert apply(position, Scout("left", False, 0)).ending == ending


@pytest.mark.parametrize(
    ("hand", "chips", "ending"), [([1], 0, "DUO-6"), ([1], 1, None), ([1, 2, 3], 0, None)]
)
def test_one_of_two_players_may_be_stuck(hand, chips, ending):
    assert partial_position(hand, [9, 9], players=2, chips=chips).round.ending == ending


def test_by_default_the_chip_is_unspent_and_the_set_was_just_shown():
    position = partial_position([1], [9, 9]).round
    assert (position.can_scout_and_show[0], position.owner, position.players) == (True, 4, 5)


def test_an_empty_table_has_no_owner_and_the_reading_is_kept():
    position = partial_position([1], emptied_table="continues").round
    assert (position.owner, position.emptied_table) == (None, "continues")


def test_a_stuck_players_made_up_numbers_are_marked_too():
    position = partial_position([1], [9, 9], players=2, chips=0)
    assert position.named(position.hand[0]) == 1


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        ([], "END-1: a player with no cards has gone out, and has no turn"),
        (deck_for(3)[1:], "CARD-3: that leaves no cards for the other players"),
        ([10], "SETUP-2: no card with a 10 is used with 3 players"),
        (
            [*[7] * 8, 3, 7],
            "CARD-3: only 8 cards in play have a 7 at either end, and these would need more",
        ),
    ],
)
def test_a_refusal_says_what_is_wrong(hand, message):
    with pytest.raises(InvalidPosition, match=f"^{message}$"):
        partial_position(hand, players=3)
