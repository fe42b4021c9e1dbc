"""Cards as a player types them: `5 3/1 2`, each with or without its other number."""

import re

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.words import read_named_card, words_of
from scout_rules.rules.cards import DECK

LONGEST_TEXT = 1000


def read_named_cards(text: str) -> tuple[NamedCard, ...]:
    """Raises `FormatError`."""
    if len(text) > LONGEST_TEXT:
        raise FormatError(f"that is longer than the limit of {LONGEST_TEXT} characters")
    words = words_of(re.sub(r"(?<=\d)-(?=\d)", " ", fold(text)))
    if len(words) > len(DECK):
        raise FormatError(f"that is {len(words)} cards, and the deck has {len(DECK)}")
    return tuple(map(read_named_card, words))
