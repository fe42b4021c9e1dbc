"""Drawing a hand uniformly from those that can, or cannot, beat the table, however rare they are.

Cards are drawn from the right, with replacement, each weighted by the number of ways to finish the
hand. Every fitting hand is then equally likely, and stays so when those with a repeat are dropped.
"""

from functools import cache
from random import Random

from scout_rules.rules._fast.shapes import Shape, empty_shape
from scout_rules.rules.cards import Card, Cards, pile


class RareHands:
    def __init__(self, unseen: Cards, size: int, table: Cards, stuck: bool) -> None:
        self._cards = [way for card in unseen for way in (card, card.turned)]
        self._size, self._stuck = size, stuck
        self._empty = empty_shape(table)
        # Per instance, so that it is freed with the instance.
        self._ways = cache(self._count_ways)

    def _after(self, shape: Shape, can_show: bool, card: Card) -> tuple[Shape, bool]:
        shape = shape.preceded_by[card.up]
        return shape, can_show or shape.wins > 0

    def _weights(self, missing: int, shape: Shape, can_show: bool) -> list[int]:
        return [self._ways(missing - 1, *self._after(shape, can_show, c)) for c in self._cards]

    def _count_ways(self, missing: int, shape: Shape, can_show: bool) -> int:
        if not missing:
            return int(can_show != self._stuck)
        return sum(self._weights(missing, shape, can_show))

    def draw(self, rng: Random) -> Cards | None:
        """A fitting hand, or `None` if this draw repeated a card or no hand fits."""
        hand: Cards = ()
        shape, can_show = self._empty, False
        if not self._ways(self._size, shape, can_show):
            return None
        for missing in range(self._size, 0, -1):
            (card,) = rng.choices(self._cards, self._weights(missing, shape, can_show))
            hand = (card, *hand)
            if len(set(pile(hand))) < len(hand):
                return None
            shape, can_show = self._after(shape, can_show, card)
        return hand
