"""The lines of the text notation that come before the first round."""

import re
from typing import Any

from scout_rules.formats.errors import FormatError, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.json.stored import check_format
from scout_rules.formats.json.text import MOST_DEPTH, parse_json
from scout_rules.formats.notation.lines import HASH, Line
from scout_rules.formats.notation.words import (
    read_flag,
    read_free_text,
    read_integer,
    read_seat,
    words_of,
)
from scout_rules.formats.record import check_seat_count, name_flaws
from scout_rules.rules.position import READINGS, EmptiedTable

_COMMA = re.compile("[,\uff0c\u3001\ufe50\ufe51\uff64]")
_HASH_IN_NAME = re.compile(rf"\S{HASH.pattern}\d")  # Such as Ann#1234.


def read_heading(line: Line, names: list[str]) -> dict[str, Any]:
    """The fields of a `Record` that one of its lines gives, or the `count` of players."""
    key, value = line.label, line.value or ""
    if key == "title":
        return {"name": read_free_text(line.typed_value)}
    if key == "meta":
        # In a record it is one level down.
        return {"meta": parse_json(line.typed_value, MOST_DEPTH - 1)}
    if key == "format":
        check_format(read_integer(value))
        return {}
    if key == "players" and value.isdecimal():
        return {"count": check_seat_count(read_integer(value))}
    if key == "players":
        return {"names": _names(line)}
    if key == "first":
        who, with_card = re.subn(r" ?, ?with 1 ?/ ?2$", "", value)
        return {"first": read_seat(who, names), "one_two_starts": bool(with_card)}
    if key == "seed":
        return {"seed": read_integer(value)}
    if key == "reading":
        return {"emptied_table": read_reading(value)}
    if key == "clauses":
        return {"clauses": tuple(word.upper() for word in words_of(value))}
    return {key.replace(" ", "_"): read_flag(value or "yes")}


def typed_names(line: Line) -> list[str]:
    return [name.strip() for name in _COMMA.split(HASH.split(line.typed_value)[0])]


def _names(line: Line) -> tuple[str, ...]:
    if _HASH_IN_NAME.search(line.typed_value):
        raise FormatError('a name cannot hold "#", which starts a comment: leave it out everywhere')
    names = tuple(typed_names(line))
    check_seat_count(len(names))
    for _, reason in name_flaws(names):
        raise FormatError(reason)
    return names


def read_reading(text: str) -> EmptiedTable:
    for reading in READINGS:
        if fold(text).replace(" ", "") == f"emptied-table={reading}":
            return reading
    choices = " or ".join(f"emptied-table={reading}" for reading in READINGS)
    raise FormatError(f"a reading is {choices}, not {quoted(text.strip())}")
