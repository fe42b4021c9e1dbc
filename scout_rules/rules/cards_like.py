"""Cards, as a caller may pass them."""

from collections.abc import Sequence
from typing import TypeAlias

from scout_rules._arguments import integer, ordered, plain
from scout_rules._wording import brief
from scout_rules.rules.cards import NUMBERS, Card, Cards, Deal, Values
from scout_rules.rules.errors import InvalidPosition

CardsLike: TypeAlias = Sequence[Card | Sequence[int]]
"""Cards from left to right, each a `Card` or an `(up, down)` pair."""
ValuesLike: TypeAlias = Sequence[Card | Sequence[int] | int]
"""The same, where a card may also be given by its value alone."""


def as_values(cards: ValuesLike) -> Values:
    return tuple(map(_as_value, ordered("cards", cards)))


def as_cards(cards: CardsLike) -> Cards:
    return tuple(map(_as_card, ordered("cards", cards)))


def as_hands(hands: Sequence[CardsLike]) -> Deal:
    return tuple(map(as_cards, ordered("hands", hands)))


def as_deals(deals: Sequence[Sequence[CardsLike]]) -> tuple[Deal, ...]:
    return tuple(map(as_hands, ordered("deals", deals)))


def _as_value(card: Card | Sequence[int] | int) -> int:
    card = plain(card)
    if isinstance(card, Card | list | tuple):
        return _as_card(card).up
    value = integer("a card's value", card)
    if value not in NUMBERS:
        raise InvalidPosition(
            "CARD-1", f"no card has the value {brief(value)}: values go from 1 to 10"
        )
    return value


def _as_card(card: Card | Sequence[int]) -> Card:
    if isinstance(card, Card):
        return card
    card = plain(card)
    if not isinstance(card, list | tuple) or len(card) != 2:
        raise TypeError(f"a card must be a Card or an (up, down) pair, not {brief(card)}")
    return Card(*card)
