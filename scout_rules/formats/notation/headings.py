"""The lines of the text notation that come before the first round."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from scout_rules.formats.errors import FormatError, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.json.stored import check_format
from scout_rules.formats.json.text import MOST_DEPTH, parse_json
from scout_rules.formats.notation.lines import HASH, Line, is_keyword, mover_and_move, unnumbered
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
_AND = re.compile(r"\s*[;\uff1b&/|]\s*|(?:^|\s+)and\s+|[.\u3002]$", re.IGNORECASE)
_HASH_IN_NAME = re.compile(rf"\S{HASH.pattern}|{HASH.pattern}\d")


def read_heading(line: Line, names: list[str], record: Sequence[Line]) -> dict[str, Any]:
    """The fields of a `Record` that one of its lines gives, or the `count` of players."""
    key, value = line.key, line.value or ""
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
        return {"names": _names(line, record)}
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


def has_hash_in_a_name(line: Line) -> bool:
    """Such as `Ann#1234`. It may also be a comment that was typed with no space before it."""
    return bool(_HASH_IN_NAME.search(line.typed_value))


def _names(line: Line, record: Sequence[Line]) -> tuple[str, ...]:
    typed = typed_names(line)
    check_seat_count(len(typed))
    names = tuple(name for each in typed for name in _as_used(each, record))
    for _, reason in name_flaws(names):
        raise FormatError(reason)
    return names


def _as_used(typed: str, record: Sequence[Line]) -> list[str]:
    """`Bo and Cy` may be one name or two. The lines that say who moves decide."""
    for pieces in (_AND.split(typed), typed.split()):
        parts = [piece for piece in pieces if piece and piece.lower() != "and"]
        folded = [*map(fold, parts)]
        if parts == [typed] or not all(folded) or any(map(is_keyword, folded)):
            continue
        used = set(_movers(record, [fold(typed), *folded]))
        if parts and fold(typed) not in used and _are_most_used(folded, used):
            return parts
    return [typed]


def _movers(record: Sequence[Line], names: Sequence[str]) -> Iterator[str | None]:
    for line in record:
        if line.is_deal:
            yield unnumbered(line.label).removeprefix("hand ")
        elif move := mover_and_move(line, names):
            yield move[0]


def _are_most_used(names: Sequence[str], used: Collection[str | None]) -> bool:
    count = sum(name in used and not name.isdecimal() for name in names)
    return 2 * count > len(names)


def read_reading(text: str) -> EmptiedTable:
    for reading in READINGS:
        if fold(text).replace(" ", "") == f"emptied-table={reading}":
            return reading
    choices = " or ".join(f"emptied-table={reading}" for reading in READINGS)
    raise FormatError(f"a reading is {choices}, not {quoted(text.strip())}")
