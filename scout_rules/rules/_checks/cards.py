"""Cards, as a caller may pass them."""

from collections.abc import Sequence
from typing import TypeAlias

from scout_rules.rules._checks.arguments import ordered
from scout_rules.rules.cards import Card, Cards, Deal

CardsLike: TypeAlias = Sequence[Card | Sequence[int]]
"""Cards from left to right, each a `Card` or an `(up, down)` pair."""


def as_cards(cards: CardsLike) -> Cards:
    return tuple(map(_as_card, ordered("cards", cards)))


def as_hands(hands: Sequence[CardsLike]) -> Deal:
    return tuple(map(as_cards, ordered("hands", hands)))


def as_deals(deals: Sequence[Sequence[CardsLike]]) -> tuple[Deal, ...]:
    return tuple(map(as_hands, ordered("deals", deals)))


def _as_card(card: Card | Sequence[int]) -> Card:
    if isinstance(card, Card):
        return card
    if not isinstance(card, list | tuple) or len(card) != 2:
        raise TypeError(f"a card must be a Card or an (up, down) pair, not {card!r}")
    return Card(*card)
