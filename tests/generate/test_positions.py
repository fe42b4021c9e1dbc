"""Aimed positions reach the corners that whole games seldom do."""

from itertools import pairwise
from random import Random

from scout_rules.generate.positions import aimed_position
from scout_rules.rules.cards import values_of


def test_aimed_positions_reach_the_corners():
    rng = Random(0)
    drawn = [aimed_position(players, "ends", rng) for players in (2, 3, 4, 5) * 100]
    positions = [each for each in drawn if each is not None]
    hands = [values_of(each.hands[each.turn]) for each in positions]
    assert len(positions) > len(drawn) * 0.7
    assert {len(each.table) for each in positions} == set(range(10))
    assert {len(hand) for hand in hands} >= set(range(1, 20))
    assert any((10, 1) in pairwise(hand) for hand in hands)
    assert any(max(each.chips) > 23 for each in positions)
    assert any(each.players == 2 and each.chips[each.turn] == 0 for each in positions)
