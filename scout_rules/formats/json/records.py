"""Records as JSON data. spec/records.md gives the keys."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import attrs
from cattrs.gen import make_dict_unstructure_fn

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError
from scout_rules.formats.json.structure import (
    check_keys,
    converter,
    expect,
    inside,
    move_class,
    move_data,
    read_fields,
    read_move,
    read_readings,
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
_NAMED_KEYS = {"scout": _SCOUT_KEYS, "show": _SHOW_KEYS, "scout_and_show": _SCOUT_KEYS + _SHOW_KEYS}


def read_record_data(data: dict[str, Any]) -> Record:
    given: dict[str, Any] = {"emptied_table": _read_key(data, "readings", read_readings)}
    if _read_key(data, "hidden_hands", partial(_as, bool)):
        given |= _read_onlooker_game(data)
    elif isinstance(data.get("rounds"), list):
        _check_for_deals(data["rounds"])
    record: Record = read_fields(data, Record, ("readings", *_keys_for(given)), **given)
    return record


def _keys_for(given: dict[str, Any]) -> tuple[str, ...]:
    return ("players", "names", "first", "rounds") if "rounds" in given else ()


def _as(kind: Any, data: Any, _: Any) -> Any:
    return structure(data, kind)


def _read_key(data: dict[str, Any], key: str, read: Callable[[Any, Any], Any]) -> Any:
    return None if data.get(key) is None else inside(key, read, data[key], None)


def _read_list(read: Callable[[Any, Any], Any], data: Any, _: Any) -> tuple[Any, ...]:
    return tuple(inside(index, read, item, None) for index, item in enumerate(expect(data, list)))


def _check_for_deals(rounds: list[Any]) -> None:
    if rounds and isinstance(rounds[0], dict) and set(rounds[0]) <= {"moves", "scores", "flip"}:
        raise FormatError(
            'the key "hands" is missing: if only an onlooker\'s view was kept, '
            'give the record "hidden_hands": true',
            place=("rounds", 0),
        )


def _read_onlooker_game(data: dict[str, Any]) -> dict[str, Any]:
    """The fields that a record with hidden hands gives in its own way."""
    names_key = "players" if isinstance(data.get("players"), list) else "names"
    if names_key == "players" and data.get("names") is not None:
        raise FormatError('give the names once, under "names" or "players"', place=("names",))
    names = _read_key(data, names_key, partial(_as, tuple[str, ...]))
    count = _read_key(data, "players", partial(_as, int)) if names_key == "names" else None
    if count is None and not names:
        raise FormatError('with hidden hands, give "players": a count, or a list of names')
    players = inside("players", _read_seat_count, len(names) if count is None else count, None)
    rounds = _read_key(data, "rounds", partial(_read_list, partial(_read_onlooker_round, players)))
    if rounds is None:
        raise FormatError('the key "rounds" is missing')
    first = _read_key(data, "first", partial(_as, int))
    first = first_to_move(rounds) if first is None else first
    return {"names": names, "rounds": rounds, "first": first}


def _read_seat_count(count: int, _: Any) -> int:
    if count < 0:
        raise FormatError(f"expected a number of players, not {count}")
    return check_seat_count(count)


def _read_onlooker_round(players: int, data: Any, _: Any) -> Any:
    if expect(data, dict).get("hands") is not None:
        raise FormatError("a record with hidden hands has no deal", place=("hands",))
    moves = _read_key(data, "moves", partial(_read_list, _read_onlooker_entry)) or ()
    return read_fields(data, RoundRecord, ("hands", "moves"), hands=((),) * players, moves=moves)


def _read_onlooker_entry(data: Any, _: Any) -> Any:
    data = with_known_type(data)
    if move_class(data) in (Keep, Flip):
        return _read_entry(data, None)
    keys = _NAMED_KEYS[data["type"]]
    check_keys(data, ["type", *keys, *_CLAIMS])
    scout = read_fields(_only(data, _SCOUT_KEYS), NamedScout) if "card" in keys else None
    show = read_fields(_only(data, _SHOW_KEYS), NamedShow) if "cards" in keys else None
    return read_fields(_only(data, _CLAIMS), Entry, move=NamedMove(scout, show))


def _read_entry(data: Any, _: Any) -> Any:
    move = read_move(data, Attempt, _CLAIMS)
    return read_fields(_only(data, _CLAIMS), Entry, move=move)


def _only(data: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: data[key] for key in keys if key in data}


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


def _named_move_data(move: NamedMove) -> dict[str, Any]:
    halves = {"scout": move.scout, "show": move.show}
    data: dict[str, Any] = {"type": "_and_".join(name for name, half in halves.items() if half)}
    for half in filter(None, halves.values()):
        data |= {key: value for key, value in unstructure(half).items() if _is_noted(value)}
    return data


def _is_noted(value: object) -> bool:
    return value is not None and value is not False


def _any_move_data(move: Attempt | NamedMove) -> dict[str, Any]:
    return _named_move_data(move) if isinstance(move, NamedMove) else move_data(move)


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
    last: dict[str, Any] = {
        key: data.pop(key) for key in ("rounds", "totals", "winners") if key in data
    }
    return {"first": 0, **data, **last}


converter.register_structure_hook(Entry, _read_entry)
converter.register_structure_hook_func(
    lambda kind: kind in (NamedCard, NamedCard | None), _read_named_card
)
converter.register_unstructure_hook_func(
    lambda kind: kind in (NamedCard, NamedCard | None), unstructure
)
converter.register_unstructure_hook_func(
    lambda kind: kind in (NamedMove, Attempt | NamedMove), _any_move_data
)
converter.register_unstructure_hook(Snapshot, _without_defaults)
converter.register_unstructure_hook(Entry, _entry_data)
converter.register_unstructure_hook(RoundRecord, _round_data)
