"""Drawing a hand evenly from those that can, or cannot, beat the table, however rare they are.

Cards are drawn from the right, with replacement, each weighted by the number of ways to finish the
hand. Every fitting hand is then equally likely, and stays so when those with a repeat are dropped.
"""

from functools import cache
from random import Random

from scout_rules.analysis.memory import KnownHand
from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.hidden_hands import NOTHING_READ, hand_reader


class RareHands:
    def __init__(self, unseen: Cards, known: KnownHand, table: Cards, stuck: bool) -> None:
        # By position, the cards that may lie there.
        self._choices = [_both_ways(unseen if card is None else (card,)) for card in known]
        self._stuck = stuck
        self._read = hand_reader(table)
        # Per instance, so that it is freed with the instance.
        self._weights = cache(self._weigh)

    def _after(self, so_far: int, can_show: bool, card: Card) -> tuple[int, bool]:
        so_far, starts_a_show = self._read(so_far, card.up)
        return so_far, can_show or starts_a_show

    def _weigh(self, position: int, so_far: int, can_show: bool) -> list[int]:
        """For each choice at this position, the number of ways to finish the hand to its left."""
        afters = [self._after(so_far, can_show, card) for card in self._choices[position]]
        if position == 0:
            return [int(can_show != self._stuck) for _, can_show in afters]
        return [sum(self._weights(position - 1, *after)) for after in afters]

    def may_exist(self) -> bool:
        """False if no hand fits, even with repeats."""
        return any(self._weights(len(self._choices) - 1, NOTHING_READ, False))

    def draw(self, rng: Random) -> Cards | None:
        """A fitting hand, or `None` if this draw repeated a card. Ask `may_exist` first."""
        hand: Cards = ()
        so_far, can_show = NOTHING_READ, False
        for position in reversed(range(len(self._choices))):
            (card,) = rng.choices(
                self._choices[position], self._weights(position, so_far, can_show)
            )
            if card in hand or card.turned in hand:
                return None
            hand = (card, *hand)
            so_far, can_show = self._after(so_far, can_show, card)
        return hand


def _both_ways(cards: Cards) -> list[Card]:
    return [way for card in cards for way in (card, card.turned)]
