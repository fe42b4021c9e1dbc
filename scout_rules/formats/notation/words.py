"""The small parts of the text notation: numbers, cards, seats and free text."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError, excerpt, quoted, suggestion
from scout_rules.formats.folding import fold
from scout_rules.formats.json.text import MOST_DIGITS
from scout_rules.rules.cards import NUMBERS, Card, Cards, written
from scout_rules.rules.errors import InvalidPosition

_INTEGER = re.compile(rf"[-+]?\d{{1,{MOST_DIGITS}}}")
_NOTHING: tuple[list[str], ...] = ([], ["none"], ["empty"], ["-"])


def words_of(folded: str) -> list[str]:
    text = folded.replace(" /", "/").replace("/ ", "/")
    words = re.sub("[,;]", " ", text).split()
    return [] if words in _NOTHING else words


def read_integer(word: str) -> int:
    if not _INTEGER.fullmatch(word):
        if word.lstrip("-+").isdecimal() and len(word) > MOST_DIGITS:
            raise FormatError(f"a number is longer than the limit of {MOST_DIGITS} digits")
        raise FormatError(f"expected a whole number, not {quoted(word)}")
    return int(word)


def read_by_seat(folded: str, names: list[str]) -> tuple[int, ...]:
    """A number for each player: in the order of the seats, or like `Bo 0, Ann -3, Cy 3`."""
    words = words_of(folded)
    if all(map(_INTEGER.fullmatch, words)) or not any(name in folded for name in names):
        return tuple(map(read_integer, words))
    found = {}
    for pair in map(str.strip, folded.split(",")):
        name, _, number = pair.rpartition(" ")
        if name not in names:
            raise FormatError(f'expected a player and a number, like "Ann -3", not {quoted(pair)}')
        if name in found:
            raise FormatError(f"{quoted(name)} is listed twice")
        found[name] = read_integer(number)
    for name in names:
        if name not in found:
            raise FormatError(f"there is no number for {quoted(name)}")
    return tuple(found[name] for name in names)


def read_flag(word: str) -> bool:
    if word not in ("yes", "no"):
        raise FormatError(f'expected "yes" or "no", not {quoted(word)}')
    return word == "yes"


@lru_cache(maxsize=256)
def read_card(word: str) -> Card:
    if not re.fullmatch(r"\d{1,4}/\d{1,4}", word):
        raise FormatError(f"expected a card such as 7/2, not {quoted(word)}")
    try:
        return Card(*map(int, word.split("/")))
    except InvalidPosition as error:
        raise FormatError(error.reason, clause=error.clause) from None


def read_named_card(word: str) -> NamedCard:
    if "/" in word:
        return read_card(word)
    if not word.isdecimal() or read_integer(word) not in NUMBERS:
        hint = ": put a space between cards" if word.isdecimal() and len(word) > 1 else ""
        raise FormatError(
            f"expected a value from 1 to 10 or a card like 7/2, not {quoted(word)}{hint}"
        )
    return int(word)


def parse_cards(text: str) -> Cards:
    """Read cards written like `7/2 7/3 1/9`. Raises `FormatError`."""
    return tuple(map(read_card, words_of(fold(text))))


def write_cards(cards: Cards) -> str:
    return written(cards) or "empty"


def read_seat(folded: str, names: list[str], players: int | None = None) -> int:
    if folded in names:
        seat = names.index(folded)
    elif match := re.fullmatch(r"(?:seat )?(\d{1,4})", folded):
        seat = int(match[1])
    else:
        raise FormatError(not_a_player(folded, names))
    if players is not None and seat >= players:
        raise FormatError(f"there is no seat {seat}: seats go from 0 to {players - 1}")
    return seat


def not_a_player(folded: str, names: Sequence[str]) -> str:
    hint = ' (names go on an earlier line, "players: A, B, C")'
    if names:
        hint = suggestion(folded, names) or f" (the players are {excerpt(', '.join(names))})"
    for name in (name for name in names if folded in name.split()):
        hint = f" (one is named {quoted(name)}: write it in full, or put commas between names)"
    return f"{quoted(folded)} is not a seat or a player{hint}"


def read_seats(folded: str, names: list[str]) -> tuple[int, ...]:
    if folded not in names and not words_of(folded):
        return ()
    listed: list[str] = []
    for part in map(str.strip, folded.split(",")):
        listed += [part] if part in names else re.sub(r"\bseat (?=\d)", "", part).split()
    return tuple(read_seat(each, names) for each in listed)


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
