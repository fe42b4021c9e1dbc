"""Deals can be staged with any set that the deck allows, and with no other."""

from random import Random

import pytest

from scout_rules.generate.deals import all_sets, staged_deal


@pytest.mark.parametrize(("players", "count"), [(2, 178), (3, 144), (4, 178), (5, 180)])
def test_every_set_that_fits_in_a_hand_can_be_staged(players, count):
    assert len(all_sets(players)) == count
    for values in all_sets(players):
        hands = staged_deal([values, *[()] * (players - 1)], Random(0))
        if players == 5 and len(values) == 10:
            assert hands is None
        else:
            assert tuple(card.up for card in hands[0][: len(values)]) == values


def test_a_deal_that_the_deck_cannot_give_is_not_staged():
    assert staged_deal([[7] * 8, [7], []], Random(0)) is None
