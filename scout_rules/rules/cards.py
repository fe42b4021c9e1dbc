"""Cards.

A card has a different number at each end, and only the number that is up counts. The deck has one
card for each pair of numbers, and each card is always in exactly one place.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, pairwise, product
from typing import TypeAlias

from attrs import frozen

from scout_rules._arguments import integer
from scout_rules._wording import brief
from scout_rules.rules._fast.stored import StoresTurned, one_of_each
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.marks import implements

NUMBERS = range(1, 11)


@implements("CARD-1")
def is_card(up: int, down: int) -> bool:
    return up in NUMBERS and down in NUMBERS and up != down


@frozen(eq=False, init=False, repr=False)
class Card(StoresTurned):
    """A card as it lies: `Card(7, 2)`, written `7/2`, has the value 7, and `turned` gives `2/7`.

    There is one object for each card each way up, so comparing and hashing go by identity.
    """

    up: int
    down: int

    def __new__(cls, up: int, down: int) -> Card:
        numbers = integer("up", up), integer("down", down)
        if not is_card(*numbers):
            given = "/".join(map(brief, numbers))
            raise InvalidPosition(
                "CARD-1", f"there is no card {given}: a card has two different numbers, 1 to 10"
            )
        return _CARDS[numbers]

    def __repr__(self) -> str:
        return f"Card({self.up}, {self.down})"

    def __str__(self) -> str:
        return f"{self.up}/{self.down}"

    def __reduce__(self) -> tuple[type[Card], tuple[int, int]]:
        return Card, (self.up, self.down)


Cards: TypeAlias = tuple[Card, ...]
"""Cards from left to right."""
Values: TypeAlias = tuple[int, ...]
Deal: TypeAlias = tuple[Cards, ...]
"""The hands of one round, by seat."""

_CARDS = one_of_each(Card, (pair for pair in product(NUMBERS, NUMBERS) if is_card(*pair)))

DECK: Cards = tuple(Card(low, high) for low, high in combinations(NUMBERS, 2))
"""All 45 cards in deck order, low number up: 1/2, 1/3, ... 9/10."""

FACE_DOWN = {way: card for card in DECK for way in (card, card.turned)}
PLACE_IN_DECK = {way: DECK.index(card) for way, card in FACE_DOWN.items()}


@implements("CARD-2")
def values_of(cards: Iterable[Card]) -> Values:
    return tuple([card.up for card in cards])


@implements("CARD-3")
def check_distinct(cards: Iterable[Card]) -> None:
    for card, following in pairwise(pile(cards)):
        if card is following:
            raise InvalidPosition("CARD-3", f"the card {card} is in two places")


def pile(cards: Iterable[Card]) -> Cards:
    """Face-down cards have no order and no way up, so equal piles are written alike."""
    return tuple([FACE_DOWN[card] for card in sorted(cards, key=PLACE_IN_DECK.__getitem__)])


def without(deck: Cards, cards: Iterable[Card]) -> Cards:
    """The cards of `deck` that are not among `cards`, whichever way up those lie."""
    taken = {FACE_DOWN[card] for card in cards}
    return tuple([card for card in deck if card not in taken])


def written(cards: Iterable[Card]) -> str:
    """Both numbers of each card: `7/2 7/3`."""
    return " ".join(map(str, cards))


def spoken(cards: Iterable[Card]) -> str:
    """The values alone, as a player says them: `7 7`."""
    return " ".join(map(str, values_of(cards)))
