"""Corners of sampling the cards that a player cannot see."""

from random import Random

import pytest

from scout_rules import Round, sample_round, view
from scout_rules.analysis.rare_hands import RareHands
from tests.rules.positions import cards


def test_one_winning_card_is_enough_wherever_it_lies():
    # Cards are drawn from the right, so the 9 that beats the 8 is two cards behind by the end.
    rare, rng = RareHands(cards("9/1 3/5 7/4"), (None,) * 3, cards("8/2"), stuck=False), Random(0)
    drawn = filter(None, (rare.draw(rng) for _ in range(1000)))
    assert cards("3/5 7/4 9/1") in set(drawn)


@pytest.mark.clauses("END-1", "INFO-2")
def test_going_out_says_nothing_of_whether_the_other_player_could_show():
    position = Round(
        [(), cards("1/2")], table=cards("5/6"), owner=0, turn=1, chips=[3, 0], ending="END-1"
    )
    guesses = [sample_round(view(position, 0), seed).hands[1][0] for seed in range(30)]
    assert {card.up > 5 for card in guesses} == {True, False}
