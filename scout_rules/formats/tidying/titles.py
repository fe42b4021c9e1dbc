"""Telling a title from a slip. Taken for a title, `frist: Bo` would change the game in silence."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from scout_rules.formats.notation.lines import FORMS, HEADINGS, KEYWORDS, SWITCHES, Line
from scout_rules.rules.position import READINGS

_LINES_THAT_MATTER = [*(word for word in FORMS if word not in ("title", "round")), "show"]
_NOTATION = re.compile(r"\d ?/ ?\d+[ ,|]+\d+ ?/|emptied|^round \d+$|^scout .* (?:to|at) \d")
_TIME_OF_DAY = re.compile(r"(?<=\d): ?(?=\d\d)")
_LIST_NUMBER = re.compile(r"^(?:\(?\d+[.),]|[-*•])(?: |(?=\D))")
_MOVE = re.compile(r"(?:show|scout)\w* (?:\d|left|right)")
_SEAT = re.compile(r"(?<![\w/.-])[0-4](?![\w/-])")


def is_title(line: Line, names: Sequence[str], keys: Collection[str]) -> bool:
    """`names` and `keys` are the players and the kinds of line that the record has elsewhere."""
    text = _LIST_NUMBER.sub("", _TIME_OF_DAY.sub(".", line.code))
    label, colon, value = (part.strip() for part in text.partition(":"))
    is_keyed = line.value is not None and line.label in KEYWORDS
    if is_keyed or line.label in SWITCHES or _NOTATION.search(text) or _near(text, ["short hands"]):
        return False
    word, _, rest = label.partition(" ")
    if colon and (
        word in ("hand", "round", "expect")
        or _near(label, KEYWORDS)
        or value in (*names, *READINGS)
        or _MOVE.match(value)
    ):
        return False
    keyword = _near(word, _LINES_THAT_MATTER)
    if keyword is None or (keyword in keys and keyword in (*HEADINGS, "winners")):
        return True
    return not _reads_like(keyword, word, f"{rest} {value}".strip(), names)


def _near(text: str, words: Sequence[str], likeness: float = 0.75) -> str | None:
    return next(iter(get_close_matches(text[:60], words, 1, likeness)), None)


def _reads_like(keyword: str, word: str, rest: str, names: Sequence[str]) -> bool:
    """Whether what follows the first word could be what that keyword takes."""
    words = rest.replace(",", " ").split()
    if not words or keyword in ("expect", "rejected"):
        return word == keyword
    if keyword == "players":
        return len(words) > 1 or rest.isdecimal()
    if keyword in ("first", "flip", "winners"):
        if _SEAT.search(rest) or any(_mentions(rest, name) for name in names):
            return True
        may_be_name = not names and (len(words) == 1 or "player" in words)
        return may_be_name and bool(_near(word, [keyword], likeness=0.8))
    if keyword == "reading":
        return any(reading[:-1] in rest for reading in READINGS)
    has_number = any(character.isdecimal() for character in rest)
    other_words = [each for each in words if each.isalpha() and each not in names]
    return has_number and len(other_words) <= 1


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?![\w'])", text))
