"""Saving and loading values as JSON. Whatever is worth storing carries a format number."""

from functools import partial
from typing import Any, TypeVar, overload

import attrs

from scout_rules.formats.decoding import decode
from scout_rules.formats.errors import FormatError, excerpt, suggestion
from scout_rules.formats.json_text import laid_out, line_in_json, one_line, parse_json
from scout_rules.formats.record import Record
from scout_rules.formats.structure import expect, inside, structure, unstructure, whole
from scout_rules.rules.errors import RuleError
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Attempt, Move
from scout_rules.rules.position import Round
from scout_rules.rules.sampling import sample_round
from scout_rules.rules.views import View, view

FORMAT = 1
_POSITIONS: dict[Any, str] = {Game: "game", Round: "round", View: "view"}

Value = TypeVar("Value")


def to_data(value: object) -> Any:
    if not attrs.has(type(value)):
        raise TypeError(f"expected a value of this package, not a {type(value).__name__}")
    if type(value) in _POSITIONS:
        return {"format": FORMAT, "kind": _POSITIONS[type(value)], **unstructure(value)}
    return {"format": FORMAT, **unstructure(value)} if type(value) is Record else unstructure(value)


def to_json(value: object) -> str:
    """A record, game, round, view, move, card or other value of this package as JSON text."""
    return laid_out(to_data(value))


@overload
def from_json(source: str | bytes, kind: type[Value]) -> Value: ...
@overload
def from_json(source: str | bytes, kind: object) -> Any: ...
def from_json(source: str | bytes, kind: Any) -> Any:
    """Read what `to_json` wrote, as a `kind` such as `Game` or `Move`. Raises `FormatError`."""
    if not (attrs.has(kind) or kind in (Move, Attempt)):
        raise TypeError(f"expected a class of this package, such as Game, or Move, not {kind!r}")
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
    value = structure(data, kind)
    if isinstance(value, View):
        _check_view(value)
    return value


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


def _check_view(seen: View) -> None:
    """A view is lawful if some lawful round gives it, and its finished rounds fit it."""
    alone = attrs.evolve(seen, finished=(), first=None, one_two_starts=False, short_hands=False)
    if not _is_possible(alone):
        raise FormatError("no position gives this view: its seats, counts and cards disagree")
    if seen != alone and seen.first not in range(seen.players):
        raise FormatError('in the view of a game, "first" is a seat', place=("first",))
    if len(seen.finished) + (not seen.is_over) > seen.players:
        raise FormatError(f"a game has {seen.players} rounds", place=("finished",), clause="GAME-1")
    if seen != alone and seen.is_over and seen.finished[-1:] != (alone,):
        raise FormatError("a round that is over is the last finished one", place=("finished",))
    for number, earlier in enumerate(seen.finished):
        shared = ("seat", "players", "emptied_table")
        fits = all(getattr(earlier, key) == getattr(seen, key) for key in shared)
        if not (fits and earlier.is_over and earlier.first is None and not earlier.finished):
            reason = "expected the same seat's view of a finished round of this game, on its own"
            raise FormatError(reason, place=("finished", number))
        inside(
            "finished", partial(inside, number, lambda each, _: _check_view(each)), earlier, View
        )


def _is_possible(seen: View) -> bool:
    by_seat = (seen.hand_sizes, seen.captured, seen.chips, seen.can_scout_and_show)
    seats = (seen.seat, seen.turn, seen.owner or 0)
    if (
        any(len(counts) != seen.players or min(counts, default=0) < 0 for counts in by_seat)
        or any(seat not in range(seen.players) for seat in seats)
        or seen.reserve_size < 0
    ):
        return False
    try:
        return view(attrs.evolve(sample_round(seen, 0)), seen.seat) == seen
    except RuleError as error:
        raise FormatError(error.reason, clause=error.clause) from None
    except ValueError:
        return False
