"""Cards. Each has a different number at each end, and only the number that is up counts."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, permutations
from typing import TypeAlias

from attrs import frozen

from scout_rules.rules._checks.arguments import integer, ordered, trusted
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.marks import implements

NUMBERS = range(1, 11)


@frozen(eq=False, init=False, repr=False)
class Card:
    """A card as it lies: `Card(7, 2)`, written `7/2`, has the value 7.

    There is one object for each card each way up, so comparing and hashing go by identity.
    """

    up: int
    down: int

    @implements("CARD-1")
    def __new__(cls, up: int, down: int) -> Card:
        numbers = integer("up", up), integer("down", down)
        if numbers not in _CARDS:
            raise InvalidPosition(
                "CARD-1", f"there is no card {up}/{down}: a card has two different numbers, 1 to 10"
            )
        return _CARDS[numbers]

    @property
    def turned(self) -> Card:
        """The same card the other way up."""
        return _TURNED[self]

    def __repr__(self) -> str:
        return f"Card({self.up}, {self.down})"

    def __str__(self) -> str:
        return f"{self.up}/{self.down}"

    def __reduce__(self) -> tuple[type[Card], tuple[int, int]]:
        return Card, (self.up, self.down)


Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = Sequence[Card | Sequence[int]]

_CARDS = {(up, down): trusted(Card, up=up, down=down) for up, down in permutations(NUMBERS, 2)}
_TURNED = {card: _CARDS[card.down, card.up] for card in _CARDS.values()}

DECK: Cards = tuple(Card(low, high) for low, high in combinations(NUMBERS, 2))
"""All 45 cards in deck order, low number up: 1/2, 1/3, ... 9/10."""

_FACE_DOWN = {way: card for card in DECK for way in (card, card.turned)}
_place_in_deck = {way: DECK.index(card) for way, card in _FACE_DOWN.items()}.__getitem__


@implements("CARD-2")
def values_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple([card.up for card in cards])


def pile(cards: Iterable[Card]) -> Cards:
    """Face-down cards have no order and no way up, so equal piles are written alike."""
    return tuple([_FACE_DOWN[card] for card in sorted(cards, key=_place_in_deck)])


def piled_on(face_down: Cards, cards: Cards) -> Cards:
    """A pile with more cards in it: `pile(face_down + cards)`, without sorting it afresh."""
    piled = [*face_down]
    for card in cards:
        insort(piled, _FACE_DOWN[card], key=_place_in_deck)
    return tuple(piled)


def without(deck: Cards, cards: Iterable[Card]) -> Cards:
    """The cards of `deck` that are not among `cards`, whichever way up those lie."""
    taken = {_FACE_DOWN[card] for card in cards}
    return tuple([card for card in deck if card not in taken])


@implements("CARD-3")
def check_distinct(cards: Iterable[Card]) -> None:
    in_order = pile(cards)
    for card, following in pairwise(in_order):
        if card is following:
            raise InvalidPosition("CARD-3", f"the card {card} is in two places")


def as_cards(cards: CardsLike) -> Cards:
    """Accept `Card` values or `(up, down)` pairs."""
    return tuple(map(_as_card, ordered("cards", cards)))


def _as_card(card: Card | Sequence[int]) -> Card:
    if isinstance(card, Card):
        return card
    if not isinstance(card, list | tuple) or len(card) != 2:
        raise TypeError(f"a card must be a Card or an (up, down) pair, not {card!r}")
    return Card(*card)


def as_hands(hands: Sequence[CardsLike]) -> tuple[Cards, ...]:
    return tuple(map(as_cards, ordered("hands", hands)))


def written(cards: Iterable[Card]) -> str:
    """Both numbers of each card: `7/2 7/3`."""
    return " ".join(map(str, cards))


def spoken(cards: Iterable[Card]) -> str:
    """The values alone, as a player says them: `7 7`."""
    return " ".join(map(str, values_of(cards)))
