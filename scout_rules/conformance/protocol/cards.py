"""Cards as the protocol writes them."""

from contextlib import suppress
from itertools import chain
from typing import TypeAlias

from scout_rules.rules.cards import DECK, Cards
from scout_rules.rules.cards_like import as_hands

Pairs: TypeAlias = list[list[int]]
"""Cards as an engine reports them, which need not be cards that exist."""


def pairs(cards: Cards, is_reversed: bool = False) -> Pairs:
    return [[card.up, card.down] for card in (cards[::-1] if is_reversed else cards)]


_CARDS = {(way.up, way.down): way for card in DECK for way in (card, card.turned)}


def hands_of(hands: list[Pairs]) -> tuple[Cards, ...]:
    """`as_hands`, with a short cut for the usual case of lists of plain integers."""
    with suppress(KeyError, TypeError, ValueError):
        if {*map(type, chain(*chain(*hands)))} == {int}:
            return tuple(tuple([_CARDS[up, down] for up, down in hand]) for hand in hands)
    return as_hands(hands)
