"""The small parts of the text notation: numbers, cards, seats and free text."""

import json
import re

from scout_rules.formats.errors import FormatError, quoted, suggestion
from scout_rules.formats.json_text import MOST_DIGITS
from scout_rules.formats.record import fold
from scout_rules.rules.cards import Card, Cards, written
from scout_rules.rules.errors import InvalidPosition

_NOTHING: tuple[list[str], ...] = ([], ["none"], ["empty"], ["-"])


def words_of(folded: str) -> list[str]:
    words = re.sub(" ?/ ?", "/", folded).replace(",", " ").split()
    return [] if words in _NOTHING else words


def read_integer(word: str) -> int:
    if not re.fullmatch(rf"[-+]?\d{{1,{MOST_DIGITS}}}", word):
        raise FormatError(f"expected a whole number, not {quoted(word)}")
    return int(word)


def read_integers(folded: str) -> tuple[int, ...]:
    return tuple(map(read_integer, words_of(folded)))


def read_flag(word: str) -> bool:
    if word not in ("yes", "no"):
        raise FormatError(f'expected "yes" or "no", not {quoted(word)}')
    return word == "yes"


def read_card(word: str) -> Card:
    if not re.fullmatch(r"\d{1,4}/\d{1,4}", word):
        raise FormatError(f"expected a card such as 7/2, not {quoted(word)}")
    try:
        return Card(*map(int, word.split("/")))
    except InvalidPosition as error:
        raise FormatError(error.reason, clause=error.clause) from None


def parse_cards(text: str) -> Cards:
    """Read cards written like `7/2 7/3 1/9`. Raises `FormatError`."""
    return tuple(map(read_card, words_of(fold(text))))


def write_cards(cards: Cards) -> str:
    return written(cards) or "empty"


def read_seat(folded: str, names: list[str]) -> int:
    if folded in names:
        return names.index(folded)
    if match := re.fullmatch(r"(?:seat )?(\d{1,4})", folded):
        return int(match[1])
    hint = suggestion(folded, names) if names else ' (names go on a line "players: A, B, C")'
    raise FormatError(f"{quoted(folded)} is not a seat or a player{hint}")


def read_seats(folded: str, names: list[str]) -> tuple[int, ...]:
    if folded not in names and not words_of(folded):
        return ()
    parts = [part.strip() for part in folded.split(",")]
    listed = [
        word
        for part in parts
        for word in ([part] if part in names else re.sub(r"\bseat (?=\d)", "", part).split())
    ]
    return tuple(read_seat(word, names) for word in listed)


def read_free_text(text: str) -> str:
    """Text as it stands, or as a JSON string if it would not survive on a line."""
    text = text.strip()
    if not text.startswith('"'):
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        return text


def write_free_text(text: str) -> str:
    plain = text and text.isprintable() and text == text.strip() and not text.startswith('"')
    return text if plain else json.dumps(text)
