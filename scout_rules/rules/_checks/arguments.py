"""What all values share: checks on what callers pass in, and a way to build trusted ones."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

Value = TypeVar("Value")
Item = TypeVar("Item")


def fill(value: Value, /, **fields: object) -> Value:
    """Set the fields of a frozen value that nobody else has seen yet."""
    for name, content in fields.items():
        object.__setattr__(value, name, content)
    return value


def trusted(kind: type[Value], /, **fields: object) -> Value:
    """Build a value from fields that the rules themselves produced, without the checks."""
    draft = object.__new__(draft_of(kind))  # type: ignore[arg-type]
    for name, content in fields.items():
        setattr(draft, name, content)
    draft.__class__ = kind
    return draft  # type: ignore[no-any-return]


def changed(value: Value, /, **changes: object) -> Value:
    """Like `attrs.evolve`, without the checks."""
    kind: Any = type(value)
    draft = draft_of(kind)()
    for field in kind.__attrs_attrs__:
        name = field.name
        setattr(draft, name, changes[name] if name in changes else getattr(value, name))
    draft.__class__ = kind
    return draft  # type: ignore[no-any-return]


@cache  # Bounded: there is one for each of our classes.
def draft_of(kind: Any) -> Any:
    """A writable twin of a frozen class.

    Filling a draft and then setting its `__class__` is several times faster than `fill`.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type("Draft", (kind,), {"__slots__": (), **plain})


def replaced(entries: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    items = [*entries]
    items[seat] = item
    return tuple(items)


def integer(name: str, value: object) -> int:
    """Any integer type will do, NumPy's included, but not a boolean."""
    index = getattr(type(value), "__index__", None)
    if index is None or isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    return int(index(value))


def natural(name: str, value: object) -> int:
    number = integer(name, value)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {number}")
    return number


def seat_of(name: str, value: object, players: int) -> int:
    seat = integer(name, value)
    if not 0 <= seat < players:
        raise ValueError(f"{name} must be a seat from 0 to {players - 1}, not {seat}")
    return seat


def boolean(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return value


def one_of(name: str, value: object, choices: tuple[Item, ...]) -> Item:
    for choice in choices:
        if value == choice:
            return choice
    raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def ordered(name: str, value: Sequence[Item]) -> tuple[Item, ...]:
    """Order matters everywhere in this game, so a set or a dictionary will not do."""
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise TypeError(f"{name} must be a list or tuple, not {value!r}")
    return tuple(value)


def by_seat(
    name: str, value: Sequence[Value], check: Callable[[str, Value], Item], players: int
) -> tuple[Item, ...]:
    entries = tuple(check(name, each) for each in ordered(name, value))
    if len(entries) != players:
        raise ValueError(f"{name} must have one entry for each of {players} seats")
    return entries


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
