"""Records as JSON data. spec/records.md gives the keys."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, cast

import attrs
from cattrs.gen import make_dict_unstructure_fn, override

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError
from scout_rules.formats.json.structure import (
    converter,
    expect,
    inside,
    move_class,
    move_data,
    read_each,
    read_move,
    read_readings,
    reader,
    structure,
    unstructure,
    whole,
    with_known_type,
)
from scout_rules.formats.named_moves import NamedMove, NamedScout, NamedShow
from scout_rules.formats.record import (
    Entry,
    Record,
    RoundRecord,
    Snapshot,
    check_seat_count,
    first_to_move,
)
from scout_rules.rules.cards import NUMBERS, Card
from scout_rules.rules.moves import Attempt, Flip, Keep

_CLAIMS = tuple(each.name for each in attrs.fields(Entry))[1:]
_SCOUT_KEYS = tuple(each.name for each in attrs.fields(NamedScout))
_SHOW_KEYS = tuple(each.name for each in attrs.fields(NamedShow))
_CARD_KINDS = (NamedCard, NamedCard | None)
_AS_IT_IS = override(struct_hook=lambda value, _: value)
_NAMED_KEYS = {"scout": _SCOUT_KEYS, "show": _SHOW_KEYS, "scout_and_show": _SCOUT_KEYS + _SHOW_KEYS}


def read_record_data(data: dict[str, Any]) -> Record:
    readings = override(rename="readings", struct_hook=read_readings)
    if data.get("hidden_hands") is not True:
        _check_for_deals(data.get("rounds"))
        return cast("Record", reader(Record, emptied_table=readings)(data, Record))
    players, names = _players_of(data)
    rounds = inside("rounds", partial(read_each, _read_watched_round), data.get("rounds"), players)
    read = reader(Record, "players", emptied_table=readings, rounds=_AS_IT_IS)
    record: Record = read({**data, "names": names, "rounds": rounds}, Record)
    first = first_to_move(record.rounds) if data.get("first") is None else record.first
    return attrs.evolve(record, first=first)


def _check_for_deals(rounds: Any) -> None:
    match rounds:
        case [dict(first), *_] if set(first) <= {"moves", "scores", "flip"}:
            raise FormatError(
                'the key "hands" is missing: if only an onlooker\'s view was kept, '
                'give the record "hidden_hands": true',
                place=("rounds", 0),
            )


def _players_of(data: dict[str, Any]) -> tuple[int, Any]:
    """With hidden hands, `players` is their count or their names."""
    players, names = whole(data.get("players")), data.get("names")
    if isinstance(players, list):
        if names is not None:
            raise FormatError('give the names once, under "names" or "players"', place=("names",))
        players, names = None, players
    if players is None and isinstance(names, list):
        players = len(names) or None
    if type(players) is not int or players < 0:
        reason = 'with hidden hands, give "players": a count, or a list of names'
        raise FormatError(reason, place=("players",))
    return check_seat_count(players), names


def _read_watched_round(data: Any, players: int) -> Any:
    no_deal: Any = {"hands": [[]] * players} if expect(data, dict).get("hands") is None else {}
    read = reader(RoundRecord, moves=override(struct_hook=_read_watched_moves))
    return read(data | no_deal, RoundRecord)


def _read_watched_moves(data: Any, _: Any) -> tuple[Entry, ...]:
    return read_each(lambda entry, _: _entry(_read_named_move(entry), entry), data)


def _read_named_move(data: Any) -> Any:
    data = with_known_type(data)
    if move_class(data) in (Keep, Flip):
        return read_move(data, Attempt, _CLAIMS)
    keys = ("type", *_NAMED_KEYS[data["type"]], *_CLAIMS)
    scout = reader(NamedScout, *keys)(data, NamedScout) if "card" in keys else None
    return NamedMove(scout, reader(NamedShow, *keys)(data, NamedShow) if "cards" in keys else None)


def _entry(move: Any, data: dict[str, Any]) -> Any:
    """In JSON the claims about a move stand beside its own keys."""
    claims = {key: data[key] for key in _CLAIMS if key in data}
    return reader(Entry, move=_AS_IT_IS)({"move": move, **claims}, Entry)


def _read_named_card(data: Any, _: Any) -> NamedCard:
    if type(whole(data)) is not int:
        card: Card = structure(data, Card)
        return card
    if data not in NUMBERS:
        raise FormatError(f"expected a value from 1 to 10 or a card such as [7, 2], not {data}")
    return int(data)


@cache  # Made when first needed, as most runs write no JSON.
def _writer_for(kind: type) -> Callable[[Any], dict[str, Any]]:
    return make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True)


def _without_defaults(value: Any) -> dict[str, Any]:
    return _writer_for(value.__class__)(value)


def _any_move_data(move: Attempt | NamedMove) -> dict[str, Any]:
    if not isinstance(move, NamedMove):
        return move_data(move)
    halves = {name: half for name, half in (("scout", move.scout), ("show", move.show)) if half}
    data: dict[str, Any] = {"type": "_and_".join(halves)}
    for half in halves.values():
        data |= _without_defaults(half)
    return data


def _entry_data(entry: Entry) -> dict[str, Any]:
    data = _without_defaults(entry)
    return {**data.pop("move"), **data}


def _round_data(played: RoundRecord) -> dict[str, Any]:
    data = _without_defaults(played)
    before_moves = {key: data.pop(key) for key in ("state",) if key in data}
    return {"hands": data.pop("hands"), "flip": [], **before_moves, "moves": [], **data}


def record_data(record: Record) -> dict[str, Any]:
    data = _without_defaults(record)
    if data.pop("emptied_table", None):
        data["readings"] = {"emptied-table": record.emptied_table}
    if record.hidden_hands:
        data["players"] = record.players
        for played in data["rounds"]:
            del played["hands"]
            if not played["flip"]:
                del played["flip"]
    for key in [key for key in ("rounds", "totals", "winners") if key in data]:
        data[key] = data.pop(key)  # These come last.
    return {"first": 0, **data}


converter.register_structure_hook(
    Entry, lambda data, _: _entry(read_move(data, Attempt, _CLAIMS), data)
)
converter.register_structure_hook_func(_CARD_KINDS.__contains__, _read_named_card)
converter.register_unstructure_hook_func(_CARD_KINDS.__contains__, unstructure)
converter.register_unstructure_hook_func(
    lambda kind: kind in (NamedMove, Attempt | NamedMove), _any_move_data
)
converter.register_unstructure_hook(Snapshot, _without_defaults)
converter.register_unstructure_hook(Entry, _entry_data)
converter.register_unstructure_hook(RoundRecord, _round_data)
