"""Saving and loading values as JSON. Whatever is worth storing carries a format number."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_args, get_origin, overload

import attrs

from scout_rules.formats.decoding import decode
from scout_rules.formats.errors import FormatError, excerpt, suggestion
from scout_rules.formats.json.records import read_record_data, record_data
from scout_rules.formats.json.structure import expect, read_each, structure, unstructure, whole
from scout_rules.formats.json.text import laid_out, line_in_json, one_line, parse_json
from scout_rules.formats.record import Record
from scout_rules.rules.cards import Card
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Attempt, Move
from scout_rules.rules.round import Round
from scout_rules.rules.views import View

if TYPE_CHECKING:
    from typing_extensions import TypeForm

FORMAT = 1
_POSITIONS: dict[Any, str] = {Game: "game", Round: "round", View: "view"}
_LISTS = (list, tuple, Sequence)
_PACKAGES = ("scout_rules.rules.", "scout_rules.analysis.", "scout_rules.formats.")

Value = TypeVar("Value")


def _is_value_class(kind: Any) -> bool:
    return isinstance(kind, type) and attrs.has(kind) and kind.__module__.startswith(_PACKAGES)


@overload
def to_data(value: Card | Sequence[object]) -> list[Any]: ...  # type: ignore[overload-overlap]
@overload
def to_data(value: object) -> dict[str, Any]: ...
def to_data(value: object) -> Any:
    """A value of the game, or a list of them, as the dicts and lists that `json.dumps` takes."""
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [to_data(item) for item in value]
    if not _is_value_class(type(value)):
        hint = ": call its own to_json()" if hasattr(value, "to_json") else ""
        raise TypeError(f"expected a value of the game, not a {type(value).__name__}{hint}")
    if type(value) in _POSITIONS:
        return {"format": FORMAT, "kind": _POSITIONS[type(value)], **unstructure(value)}
    if isinstance(value, Record):
        return {"format": FORMAT, **record_data(value)}
    return unstructure(value)


def to_json(value: object) -> str:
    """A record, game, round, view, move or other value of the game, or a list of them, as text."""
    return laid_out(to_data(value))


def from_data(data: object, kind: TypeForm[Value]) -> Value:
    """Read what `to_data` gave, as a `kind` such as `Game`, `Move` or `list[Move]`.

    Raises `FormatError`. A `Move` is one of the five real kinds: `Attempt` takes the others too.
    """
    _check_kind(kind)
    return cast("Value", _read(data, kind))


def from_json(source: str | bytes | dict[str, Any] | list[Any], kind: TypeForm[Value]) -> Value:
    """Like `from_data`, for JSON text or the bytes of a file too."""
    if isinstance(source, dict | list):
        return from_data(source, kind)
    _check_kind(kind)
    text = decode(source)
    data = parse_json(text)
    try:
        return from_data(data, kind)
    except FormatError as error:
        raise error.on_line(line_in_json(text, error.place)) from None


def _check_kind(kind: Any) -> None:
    if get_origin(kind) in _LISTS and get_args(kind)[1:] in ((), (...,)):
        _check_kind(get_args(kind)[0])
    elif not (_is_value_class(kind) or kind in (Move, Attempt)):
        raise TypeError(
            f"expected a class of the game, such as Game, or Move, or list[Move], not {kind!r}"
        )


def _read(data: Any, kind: Any) -> Any:
    if get_origin(kind) in _LISTS:
        items = read_each(_read, data, get_args(kind)[0])
        return list(items) if get_origin(kind) is list else items
    if kind is Record or kind in _POSITIONS:
        _check_heading(expect(data, dict), kind)
        heading = ("$schema", "format") if kind is Record else ("$schema", "format", "kind")
        data = {key: value for key, value in data.items() if key not in heading}
    return read_record_data(data) if kind is Record else structure(data, kind)


def check_format(number: object) -> None:
    if type(whole(number)) is not int or number != FORMAT:
        raise FormatError(
            f"this version of scout-rules reads format {FORMAT}, not {excerpt(one_line(number))}",
            place=("format",),
        )


def _check_heading(data: dict[str, Any], kind: Any) -> None:
    if "format" not in data:
        slips = [key for key in [*data][:100] if suggestion(str(key), ["format"])]
        hint = f' (is "{excerpt(slips[0])}" a slip for it?)' if slips else ""
        raise FormatError(f'the key "format" is missing{hint}: write "format": {FORMAT}')
    check_format(data["format"])
    if data.get("kind") != _POSITIONS.get(kind):
        wanted = _POSITIONS.get(kind, "record")
        found = excerpt(one_line(data["kind"])) if "kind" in data else "none"
        hint = f'"kind": "{wanted}"' if kind in _POSITIONS else 'no "kind"'
        raise FormatError(f"a {wanted} has {hint}, but this has {found}", place=("kind",))
