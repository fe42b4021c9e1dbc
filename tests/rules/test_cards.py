import copy
import pickle

import pytest

from scout_rules import DECK, Card, InvalidPosition
from scout_rules.rules._fast.piles import piled_on
from scout_rules.rules.cards import check_distinct, pile, spoken, without, written
from scout_rules.rules.cards_like import as_cards
from tests.rules.positions import cards


@pytest.mark.clauses("CARD-1")
def test_the_deck_has_one_card_for_each_pair_of_numbers():
    pairs = [(low, high) for low in range(1, 11) for high in range(low + 1, 11)]
    assert [(card.up, card.down) for card in DECK] == pairs
    assert len(DECK) == 45


@pytest.mark.clauses("CARD-1")
@pytest.mark.parametrize("numbers", [(3, 3), (0, 1), (1, 11), (-1, 2)])
def test_no_other_card_exists(numbers):
    with pytest.raises(InvalidPosition, match=r"CARD-1: there is no card {}/{}:".format(*numbers)):
        Card(*numbers)


@pytest.mark.parametrize("number", [True, 1.0, "1", None])
def test_a_number_is_an_integer(number):
    with pytest.raises(TypeError, match="up must be an integer"):
        Card(number, 2)
    with pytest.raises(TypeError, match="down must be an integer"):
        Card(2, number)


@pytest.mark.clauses("CARD-2")
def test_the_value_is_the_number_that_is_up():
    assert spoken([Card(7, 2), Card(7, 2).turned]) == "7 2"
    assert all(card.turned == Card(card.down, card.up) != card for card in DECK)
    assert all(card.turned.turned == card for card in DECK)


def test_a_card_is_written_with_both_numbers():
    assert (str(Card(7, 2)), repr(Card(7, 2))) == ("7/2", "Card(7, 2)")
    assert written(cards("7/2 1/10")) == "7/2 1/10"


def test_copies_of_a_card_are_the_card():
    card = Card(up=7, down=2)
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is Card(7, 2)


def test_a_pile_forgets_order_and_orientation():
    assert pile(cards("9/3 2/7 2/1 10/1")) == cards("1/2 1/10 2/7 3/9")
    assert piled_on(cards("1/10 3/9"), cards("7/2 10/9 2/1")) == cards("1/2 1/10 2/7 3/9 9/10")


def test_a_card_is_taken_whichever_way_up_it_lies():
    assert without(cards("1/2 1/3 1/4"), cards("3/1 1/4 5/6")) == cards("1/2")


@pytest.mark.clauses("CARD-3")
def test_a_turned_card_is_the_same_card():
    check_distinct(cards("1/2 1/3"))
    with pytest.raises(InvalidPosition, match="CARD-3: the card 2/7 is in two places"):
        check_distinct(cards("7/2 1/3 2/7"))


def test_pairs_stand_for_cards():
    assert as_cards([(7, 2), [1, 3], Card(4, 5)]) == cards("7/2 1/3 4/5")


@pytest.mark.parametrize("card", [7, "72", (7,), (7, 2, 1), {7, 2}])
def test_nothing_else_stands_for_a_card(card):
    with pytest.raises(TypeError, match=r"a card must be a Card or an \(up, down\) pair, not "):
        as_cards([card])


@pytest.mark.parametrize("unordered", [{Card(1, 2)}, "7/2", b"72", None, {0: Card(1, 2)}])
def test_cards_come_in_an_order(unordered):
    with pytest.raises(TypeError, match="cards must be a list or tuple, not "):
        as_cards(unordered)
