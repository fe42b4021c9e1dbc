"""Cards as a player types them: `5 3/1 2`, each with or without its other number."""

import re

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import cards_named
from scout_rules.formats.notation.words import words_of
from scout_rules.rules.cards import DECK

LONGEST_TEXT = 1000


def read_named_cards(text: str) -> tuple[NamedCard, ...]:
    """Raises `FormatError`."""
    if len(text) > LONGEST_TEXT:
        raise FormatError(f"that is longer than the limit of {LONGEST_TEXT} characters")
    cards = cards_named(words_of(re.sub(r"(?<=\d)-(?=\d)", " ", fold(text))))
    if len(cards) > len(DECK):
        raise FormatError(f"that is {len(cards)} cards, and the deck has {len(DECK)}")
    return cards
