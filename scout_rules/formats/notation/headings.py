"""The lines of the text notation that come before the first deal."""

import re
from typing import Any

from scout_rules.formats.errors import FormatError, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.json.stored import check_format
from scout_rules.formats.json.text import MOST_DEPTH, parse_json
from scout_rules.formats.notation.words import (
    read_flag,
    read_free_text,
    read_integer,
    read_seat,
    words_of,
)
from scout_rules.formats.record import name_flaws
from scout_rules.rules.position import READINGS, EmptiedTable

HEADINGS = ("title", "format", "players", "first", "seed", "reading", "clauses", "meta")


def read_heading(key: str, text: str, names: list[str]) -> dict[str, Any]:
    """The fields of a `Record` that one line gives, or the `count` of players."""
    if key == "title":
        return {"name": read_free_text(text)}
    if key == "meta":
        return {"meta": parse_json(text, MOST_DEPTH - 1)}  # In a record it is one level down.
    folded = fold(text)
    if key == "format":
        check_format(read_integer(folded))
        return {}
    if key == "players":
        return {"count": read_integer(folded)} if folded.isdecimal() else {"names": _names(text)}
    if key == "first":
        who, with_card = re.subn(r" ?, ?with 1 ?/ ?2$", "", folded)
        return {"first": read_seat(who, names), "one_two_starts": bool(with_card)}
    if key == "seed":
        return {"seed": read_integer(folded)}
    if key == "reading":
        return {"emptied_table": read_reading(text)}
    if key == "clauses":
        return {"clauses": tuple(word.upper() for word in words_of(folded))}
    return {"short_hands": read_flag(folded)}


def _names(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in re.split("[,\uff0c\u3001\ufe50\ufe51\uff64]", text))
    for _, reason in name_flaws(names):
        raise FormatError(reason)
    return names


def read_reading(text: str) -> EmptiedTable:
    for reading in READINGS:
        if fold(text).replace(" ", "") == f"emptied-table={reading}":
            return reading
    choices = " or ".join(f"emptied-table={reading}" for reading in READINGS)
    raise FormatError(f"a reading is {choices}, not {quoted(text.strip())}")
