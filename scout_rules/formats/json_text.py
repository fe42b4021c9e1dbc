"""JSON as text: parsed strictly and within limits, and written so that people can read it."""

import json
import math
import re
from typing import Any

from scout_rules.formats.errors import FormatError, Place, excerpt, quoted

MOST_DEPTH = 100
MOST_DIGITS = 200

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_CARDS = re.compile(r"\[\[\d")
_TURNS = ("show", "scout", "scout_and_show")
_BETWEEN = re.compile(r"[\s,:]*")


def parse_json(text: str) -> Any:
    _check_depth(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except json.JSONDecodeError as error:
        seen = text[error.pos : error.pos + 21].partition("\n")[0]
        where = f"at {quoted(seen)}" if seen else "at the end of the line"
        raise FormatError(f"this is not valid JSON {where}: {error.msg}", error.lineno) from None
    except _Refused as refused:
        found = [*re.finditer(re.escape(refused.token), text)]
        # The hooks are not told where they are, so name a line only if there can be no doubt.
        line = _line_at(text, found[-1].start()) if 0 < len(found) <= refused.times else None
        raise FormatError(refused.reason, line) from None


class _Refused(Exception):
    def __init__(self, reason: str, token: str, times: int = 1) -> None:
        self.reason, self.token, self.times = reason, token, times


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise _Refused(f"the key {quoted(key)} is given twice in one object", f'"{key}"', 2)
        found[key] = value
    return found


def _integer(text: str) -> int:
    if len(text) > MOST_DIGITS:
        raise _Refused(f"a number is longer than the limit of {MOST_DIGITS} digits", text[:300])
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise _Refused(f"{excerpt(text)} is not a number that JSON can hold", text[:300])
    return number


def _check_depth(text: str) -> None:
    depth = 0
    for token in _TOKEN.finditer(text):
        first = text[token.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > MOST_DEPTH:
            line = _line_at(text, token.start())
            raise FormatError(f"the nesting is deeper than the limit of {MOST_DEPTH}", line)


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def line_in_json(text: str, place: Place) -> int:
    """The line of the value at `place` in valid JSON, or of the nearest value that holds it."""
    offset = _skip(text, 0)
    for step in place:
        child = _child(text, offset, step)
        if child is None:
            break
        offset = child
    return _line_at(text, offset)


def _skip(text: str, offset: int) -> int:
    match = _BETWEEN.match(text, offset)
    return match.end() if match else offset


def _child(text: str, offset: int, step: str | int) -> int | None:
    opener, decoder = text[offset], json.JSONDecoder()
    offset, index = _skip(text, offset + 1), 0
    while opener in "[{" and text[offset] not in "]}":
        key: str | int = index
        if opener == "{":
            key, end = decoder.raw_decode(text, offset)
            offset = _skip(text, end)
        if key == step:
            return offset
        offset, index = _skip(text, decoder.raw_decode(text, offset)[1]), index + 1
    return None


def one_line(data: Any) -> str:
    text = json.dumps(data, ensure_ascii=False, allow_nan=False)
    # A lone surrogate has no UTF-8, and its escape is valid JSON.
    return text.encode("utf-8", "backslashreplace").decode()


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
