"""Saving and loading values as JSON. Whatever is worth storing carries a format number."""

from typing import Any, TypeVar, overload

import attrs

from scout_rules.formats.decoding import decode
from scout_rules.formats.errors import FormatError, excerpt, suggestion
from scout_rules.formats.json.structure import expect, structure, unstructure, whole
from scout_rules.formats.json.text import laid_out, line_in_json, one_line, parse_json
from scout_rules.formats.record import Record
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Attempt, Move
from scout_rules.rules.round import Round
from scout_rules.rules.views import View

FORMAT = 1
_POSITIONS: dict[Any, str] = {Game: "game", Round: "round", View: "view"}
_PACKAGES = ("scout_rules.rules.", "scout_rules.analysis.", "scout_rules.formats.")

Value = TypeVar("Value")


def _is_storable(kind: Any) -> bool:
    return attrs.has(kind) and kind.__module__.startswith(_PACKAGES)


def to_data(value: object) -> Any:
    if not _is_storable(type(value)):
        hint = ": call its own to_json()" if hasattr(value, "to_json") else ""
        raise TypeError(f"expected a value of the game, not a {type(value).__name__}{hint}")
    if type(value) in _POSITIONS:
        return {"format": FORMAT, "kind": _POSITIONS[type(value)], **unstructure(value)}
    return {"format": FORMAT, **unstructure(value)} if type(value) is Record else unstructure(value)


def to_json(value: object) -> str:
    """A record, game, round, view, move, card or other value of the game as JSON text."""
    return laid_out(to_data(value))


@overload
def from_json(source: str | bytes, kind: type[Value]) -> Value: ...
@overload
def from_json(source: str | bytes, kind: object) -> Any: ...
def from_json(source: str | bytes, kind: Any) -> Any:
    """Read what `to_json` wrote, as a `kind` such as `Game` or `Move`. Raises `FormatError`."""
    if not (_is_storable(kind) or kind in (Move, Attempt)):
        raise TypeError(f"expected a class of the game, such as Game, or Move, not {kind!r}")
    text = decode(source)
    data = parse_json(text)
    try:
        return from_data(data, kind)
    except FormatError as error:
        line = line_in_json(text, error.place)
        raise FormatError(error.reason, line, error.place, error.clause) from None


def from_data(data: Any, kind: Any) -> Any:
    if kind is Record or kind in _POSITIONS:
        _check_heading(expect(data, dict), kind)
        heading = ("format",) if kind is Record else ("format", "kind")
        data = {key: value for key, value in data.items() if key not in heading}
    return structure(data, kind)


def check_format(number: object) -> None:
    if type(whole(number)) is not int or number != FORMAT:
        raise FormatError(
            f"this version of scout-rules reads format {FORMAT}, not {excerpt(one_line(number))}",
            place=("format",),
        )


def _check_heading(data: dict[str, Any], kind: Any) -> None:
    if "format" not in data:
        slips = [key for key in [*data][:100] if suggestion(key, ["format"])]
        hint = f' (is "{excerpt(slips[0])}" a slip for it?)' if slips else ""
        raise FormatError(f'the key "format" is missing{hint}: write "format": {FORMAT}')
    check_format(data["format"])
    if data.get("kind") != _POSITIONS.get(kind):
        wanted = _POSITIONS.get(kind, "record")
        found = excerpt(one_line(data["kind"])) if "kind" in data else "none"
        hint = f'"kind": "{wanted}"' if kind in _POSITIONS else 'no "kind"'
        raise FormatError(f"a {wanted} has {hint}, but this has {found}", place=("kind",))
