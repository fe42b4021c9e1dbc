"""Between values and JSON data, with cattrs made strict: no coercion and no unknown key."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import ClassValidationError, Converter
from cattrs.gen import make_dict_structure_fn, override

from scout_rules.formats.errors import FormatError, excerpt, quoted, suggestion
from scout_rules.formats.json.text import one_line
from scout_rules.rules.cards import Card
from scout_rules.rules.errors import RuleError
from scout_rules.rules.moves import (
    Attempt,
    Flip,
    GappedShow,
    Keep,
    MiddleScout,
    Move,
    Scout,
    ScoutAndShow,
    Show,
)
from scout_rules.rules.position import EmptiedTable

Value = TypeVar("Value")
Hook = Callable[[Any, Any], Any]

MOVE_TYPES: dict[type, str] = {
    Keep: "keep",
    Flip: "flip",
    Show: "show",
    Scout: "scout",
    ScoutAndShow: "scout_and_show",
    GappedShow: "show",
    MiddleScout: "scout",
}
_BY_TYPE = {name: kind for kind, name in reversed(MOVE_TYPES.items())}
_MOVE_KEYS = {kind: [each.name for each in attrs.fields(kind)] for kind in MOVE_TYPES}
_BY_LETTERS = {name.replace("_", ""): name for name in _BY_TYPE}
_NOUNS = {int: "an integer", bool: "true or false", str: "text", list: "a list", dict: "an object"}

converter = Converter(unstruct_collection_overrides={tuple: list})
structure: Hook = converter.structure
unstructure = converter.unstructure


def expect(data: Any, kind: type[Value]) -> Value:
    if not isinstance(data, kind) or (kind is int and isinstance(data, bool)):
        raise FormatError(f"expected {_NOUNS[kind]}, not {_shown(data)}")
    return data


def whole(data: Any) -> Any:
    """To JSON Schema, and to languages with one type of number, 2.0 is the integer 2."""
    return int(data) if type(data) is float and data.is_integer() and abs(data) < 2**53 else data


def _shown(data: object) -> str:
    if isinstance(data, dict):
        return _NOUNS[dict]
    try:
        return excerpt(one_line(data))
    except (TypeError, ValueError):  # Data that was handed in need not be JSON at all.
        return excerpt(repr(data))


def inside(step: str | int, read: Hook, data: Any, kind: Any) -> Any:
    try:
        return read(data, kind)
    except FormatError as error:
        raise _flaw(error, step) from None


def _flaw(error: Exception, *steps: str | int) -> FormatError:
    """An error from within a value, or what a class says of the values that it is given."""
    if not isinstance(error, FormatError | RuleError):
        return FormatError(str(error), None, steps)
    return FormatError(error.reason, None, (*steps, *getattr(error, "place", ())), error.clause)


def _built(kind: Callable[..., Value], /, *numbers: int, **fields: Any) -> Value:
    try:
        return kind(*numbers, **fields)
    except (TypeError, ValueError) as error:
        raise _flaw(error) from None


def _card(data: Any, _: Any) -> Card:
    if type(data) is not list or [type(whole(each)) for each in data] != [int, int]:
        raise FormatError(f"expected a card such as [7, 2], not {_shown(data)}")
    return _built(Card, *map(int, data))


def _literal(data: Any, kind: Any) -> Any:
    """Letter case makes no difference: many languages write their enums in capitals."""
    for choice in get_args(kind):
        if data == choice or (isinstance(data, str) and data.lower() == str(choice).lower()):
            return choice
    raise _not_one_of(get_args(kind), data)


def _not_one_of(choices: Iterable[object], data: Any) -> FormatError:
    return FormatError(f"expected {' or '.join(map(one_line, choices))}, not {_shown(data)}")


def read_each(read: Hook, data: Any, kind: Any = None) -> tuple[Any, ...]:
    """cattrs would take any iterable for a list, and gather an error for every item."""
    return tuple([inside(index, read, each, kind) for index, each in enumerate(expect(data, list))])


def _tuple(data: Any, kind: Any) -> tuple[Any, ...]:
    item = get_args(kind)[0]
    return read_each(converter.get_structure_hook(item), data, item)


@cache  # Made when first needed, as most runs read no JSON.
def reader(kind: Any, *others: str, **overrides: Any) -> Hook:
    """cattrs' reader for a class. `null` means absent, and the `others` keys are left alone."""
    fields = attrs.fields(attrs.resolve_types(kind))
    read = make_dict_structure_fn(kind, converter, **overrides)
    keys = [overrides.get(each.name, override()).rename or each.name for each in fields]
    required = [each for each in fields if each.default is attrs.NOTHING]
    absent = {each.name: None for each in required if type(None) in get_args(each.type)}

    def hook(data: Any, _: Any = None) -> Any:
        check_keys(expect(data, dict), [*keys, *others])
        try:
            return read(absent | {key: data[key] for key in data if data[key] is not None}, kind)
        except ClassValidationError as errors:
            of_fields, of_class = errors.group_exceptions()
            if not of_fields:
                raise _flaw(of_class[0]) from None
            error, note = of_fields[0]
            key = keys[[each.name for each in fields].index(note.name)]
            if isinstance(error, KeyError):
                raise FormatError(f'the key "{key}" is missing') from None
            raise _flaw(error, key) from None

    return hook


def check_keys(data: dict[str, Any], known: list[str]) -> None:
    for name in (str(key) for key in data if key not in known):
        hint = suggestion(name, known)
        raise FormatError(f"unknown key {quoted(name)}{hint}", place=(name[:60],))


def with_known_type(data: Any) -> dict[str, Any]:
    """A move whose type is spelt like `SHOW` or `scoutAndShow`, as we spell it."""
    name = expect(data, dict).get("type")
    letters = name.lower().replace("_", "").replace("-", "") if isinstance(name, str) else None
    return {**data, "type": _BY_LETTERS[letters]} if letters in _BY_LETTERS else dict(data)


def move_class(data: dict[str, Any]) -> type:
    name = data.get("type")
    if name is None:
        raise FormatError('the key "type" is missing')
    if not isinstance(name, str) or name not in _BY_TYPE:
        raise FormatError(_not_one_of(_BY_TYPE, name).reason, place=("type",))
    kind = _BY_TYPE[name]
    if kind is Show and data.get("indices") is not None:
        return GappedShow
    return MiddleScout if kind is Scout and data.get("index") is not None else kind


def read_move(data: Any, wanted: Any, also: tuple[str, ...] = ()) -> Any:
    kind = move_class(with_known_type(data))
    if wanted in MOVE_TYPES and kind is not wanted:
        raise FormatError(f"expected a {wanted.__name__}, not a {kind.__name__}")
    if wanted == Move and kind not in get_args(Move):
        key = _MOVE_KEYS[kind][0]
        raise FormatError(f'no legal move has the key "{key}"', place=(key,))
    return reader(kind, "type", *also)(data, kind)


def read_readings(data: Any, _: Any = None) -> EmptiedTable | None:
    check_keys(expect(data, dict), ["emptied-table"])
    reading = data.get("emptied-table")
    return None if reading is None else inside("emptied-table", _literal, reading, EmptiedTable)


def move_data(move: Attempt) -> dict[str, Any]:
    data: dict[str, Any] = {"type": MOVE_TYPES[type(move)]}
    for key in _MOVE_KEYS[type(move)]:
        data[key] = getattr(move, key)
    return {**data, "indices": list(move.indices)} if isinstance(move, GappedShow) else data


def read_loose_move(data: Any) -> Attempt:
    """A move of the protocol, where unknown fields are ignored."""
    kind = move_class(expect(data, dict))
    for key in _MOVE_KEYS[kind]:
        if data.get(key) is None:
            raise FormatError(f'the key "{key}" is missing')
    move: Attempt = _built(kind, **{key: data[key] for key in _MOVE_KEYS[kind]})
    return move


def _is_generic(origin: object, kind: object) -> bool:
    return get_origin(kind) is origin


converter.register_structure_hook_factory(attrs.has, lambda kind: reader(kind))
converter.register_structure_hook_func(partial(_is_generic, Literal), _literal)
converter.register_structure_hook_func(partial(_is_generic, tuple), _tuple)
converter.register_structure_hook_func(lambda kind: kind in (*MOVE_TYPES, Move, Attempt), read_move)
converter.register_structure_hook(Card, _card)
converter.register_structure_hook(int, lambda data, _: expect(whole(data), int))
for _plain in (bool, str):
    converter.register_structure_hook(_plain, expect)

converter.register_unstructure_hook(Card, lambda card: [card.up, card.down])
converter.register_unstructure_hook_func(lambda kind: kind in (*MOVE_TYPES, Attempt), move_data)
