"""JSON as text: parsed strictly and within limits, and written so that people can read it."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

from scout_rules.formats.errors import CONTROL, FormatError, Place, excerpt, quoted

MOST_DEPTH = 100
MOST_DIGITS = 200
MOST_MARKS = 5_000_000
"""In one game. It bounds the memory that parsing takes."""

_TOO_DEEP = f"the nesting is deeper than the limit of {MOST_DEPTH}"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_CARDS = re.compile(r"\[\[\d")
_TURNS = ("show", "scout", "scout_and_show")
_LAST_COMMA = re.compile(r",\s*+([\]}])")
_BETWEEN = re.compile(r"[\s,:]*")
_ARRAY_OF_OBJECTS = re.compile(r"\[\s*+\{")
# An object that is inside no other comes after no bracket, comma or colon: after a "}", or at the
# start of a line. Strings are skipped, but none can span lines, so a broken one hides nothing more.
_NEXT_OBJECT = re.compile(rf"{_STRING}|[\[,:]\s*+\{{?|(?P<gap>\}}\s*+|\n)(?=\{{)")
# Each line is one game, even if it was cut short.
_JSON_LINES = re.compile(r"\{.*\}[ \t]*+(?:\n\s*+\{.*+)++\s*+")


def values_in(text: str) -> Iterator[tuple[str, int]]:
    """The text of each game in a file, valid or not, and how many lines come before it."""
    lines_before, counted_to = 0, 0
    for start, end in _spans(text):
        lines_before += text.count("\n", counted_to, start)
        counted_to = start
        yield text[start:end].rstrip(), lines_before


def _spans(text: str) -> Iterable[tuple[int, int]]:
    opening = _skip(text, 0)
    if _ARRAY_OF_OBJECTS.match(text, opening):
        _check_size(text, games=max(text.count('"rounds"'), 1))
        _decoded(_SKIMMING, text)
        return [(start, end) for _, start, end in _children(text, opening)]
    if _JSON_LINES.fullmatch(text, opening):
        return [line.span() for line in re.finditer(r"\S.*", text)]
    starts = [found.end() for found in _NEXT_OBJECT.finditer(text, opening) if found["gap"]]
    return pairwise([0, *starts, len(text)])


def _check_size(text: str, games: int = 1) -> None:
    most = MOST_MARKS * games
    if len(text) > most and sum(map(re.sub(_STRING, "", text).count, ",[]{}")) > most:
        raise FormatError(f"the JSON has more than the limit of {MOST_MARKS:,} commas and brackets")


def parse_json(text: str, most_depth: int = MOST_DEPTH) -> Any:
    def check(value: Any, place: Place) -> None:
        if type(value) is _Refused:
            raise FormatError(value.reason, line_in_json(text, place))
        if len(place) >= most_depth:
            raise FormatError(_TOO_DEEP)
        for key, item in value.items() if type(value) is dict else enumerate(value):
            if type(item) in _TO_CHECK:
                check(item, (*place, key))

    _check_size(text)
    data = _decoded(_STRICT, text)
    if type(data) in _TO_CHECK:
        check(data, ())
    return data


def _decoded(decoder: json.JSONDecoder, text: str) -> Any:
    try:
        return decoder.decode(text)
    except RecursionError:
        raise FormatError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        seen = text[error.pos : error.pos + 21].partition("\n")[0]
        where = f"at {quoted(seen)}" if seen else "at the end of the line"
        # Python 3.13 points at a trailing comma, and earlier versions at the bracket after it.
        comma = _LAST_COMMA.match(text, max(text.rfind(",", 0, error.pos + 1), 0))
        if comma and error.pos < comma.end():
            line = _line_at(text, comma.start())
            raise FormatError(f"JSON allows no comma before {quoted(comma[1])}", line) from None
        raise FormatError(f"this is not valid JSON {where}: {error.msg}", error.lineno) from None


class _Refused(NamedTuple):
    """What a hook leaves in place of a value, as it is not told where it is."""

    reason: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = _Refused(f"the key {quoted(key)} is given twice") if key in found else value
    return found


def _integer(text: str) -> int | _Refused:
    if len(text.lstrip("-")) > MOST_DIGITS:
        return _Refused(f"a number is longer than the limit of {MOST_DIGITS} digits")
    return int(text)


def _finite(text: str) -> float | _Refused:
    if not math.isfinite(number := float(text)):
        return _Refused(f"{excerpt(text)} is not a number that JSON can hold")
    return number


_TO_CHECK = (dict, list, _Refused)
_STRICT = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_finite, parse_constant=_finite
)
_SKIMMING = json.JSONDecoder(object_pairs_hook=len, parse_int=len)
"""It finds where a value ends, and keeps none of its objects."""


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def line_in_json(text: str, place: Place) -> int:
    """The line of the value at `place` in valid JSON, or of the nearest value that holds it."""
    offset = _skip(text, 0)
    for step in place[:10]:  # Each step reads the text again, and no record lies deeper.
        children = islice(_children(text, offset), step + 1 if isinstance(step, int) else None)
        starts = [start for key, start, _ in children if key == step]
        if not starts:
            break
        offset = starts[-1]  # A key may be given twice.
    return _line_at(text, offset)


def _skip(text: str, offset: int) -> int:
    match = _BETWEEN.match(text, offset)
    return match.end() if match else offset


def _children(text: str, offset: int) -> Iterator[tuple[str | int, int, int]]:
    """The key or index, the start and the end of each value inside the one at `offset`."""
    opener, offset, index = text[offset], _skip(text, offset + 1), 0
    while opener in "[{" and text[offset] not in "]}":
        key: str | int = index
        if opener == "{":
            key, end = _SKIMMING.raw_decode(text, offset)
            offset = _skip(text, end)
        end = _SKIMMING.raw_decode(text, offset)[1]
        yield key, offset, end
        offset, index = _skip(text, end), index + 1


def one_line(data: Any) -> str:
    text = json.dumps(data, ensure_ascii=False, allow_nan=False)
    # Python leaves some control characters as they are, and a lone surrogate has no UTF-8.
    return (
        text if text.isprintable() else CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    )


def laid_out(data: Any, indent: str = "") -> str:
    """A move or a hand to a line. The same data always gives the same text."""
    flat, inner = one_line(data), indent + "  "
    if isinstance(data, dict) and len(flat) > 100 and data.get("type") not in _TURNS:
        lines = [f"{one_line(key)}: {laid_out(value, inner)}" for key, value in data.items()]
    elif isinstance(data, list) and len(flat) > 100 and not _CARDS.match(flat):
        lines = [laid_out(item, inner) for item in data]
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"
