"""Cards as the protocol writes them."""

from typing import TypeAlias

from scout_rules.rules.cards import Cards

Pairs: TypeAlias = list[list[int]]
"""Cards as an engine reports them, which need not be cards that exist."""


def pairs(cards: Cards, is_reversed: bool = False) -> Pairs:
    return [[card.up, card.down] for card in (cards[::-1] if is_reversed else cards)]


def pairs_text(cards: Pairs) -> str:
    return " ".join(f"{up}/{down}" for up, down in cards)
