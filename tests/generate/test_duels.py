"""Duels reach the corners that whole games seldom do, in a few moves."""

from functools import reduce
from itertools import pairwise
from random import Random

from scout_rules import apply
from scout_rules.generate.duels import duel
from scout_rules.rules.cards import values_of


def test_duels_reach_the_corners():
    rng = Random(0)
    duels = [duel(None, None, rng) for _ in range(400)]
    positions = [reduce(apply, moves, game).round for game, moves in duels]
    hands = [values_of(each.hands[each.turn]) for each in positions]
    assert max(len(moves) - game.players for game, moves in duels) == 4
    assert {len(each.table) for each in positions} == set(range(10))
    assert {len(hand) for hand in hands} >= {*range(1, 13), 20}
    assert any((10, 1) in pairwise(hand) for hand in hands)
    assert any(each.players == 2 and each.chips[each.turn] == 0 for each in positions)
    assert any(each.players == 5 and each.owner == (each.turn + 1) % 5 for each in positions)
