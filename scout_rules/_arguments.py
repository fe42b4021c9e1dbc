"""Numbers, choices and lists, as a caller may pass them. Each check names the argument."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from scout_rules._wording import brief

Value = TypeVar("Value")
Item = TypeVar("Item")


def plain(value: Any) -> Any:
    """A NumPy array or scalar as Python's own lists and numbers. Anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def integer(name: str, value: object) -> int:
    """Any integer type will do, but not a boolean."""
    if type(value) is int:
        return value
    value = plain(value)
    index = getattr(type(value), "__index__", None)
    if index is None or isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {brief(value)}")
    return int(index(value))


def natural(name: str, value: object) -> int:
    number = integer(name, value)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {brief(number)}")
    return number


def seat_of(name: str, value: object, players: int) -> int:
    seat = integer(name, value)
    if not 0 <= seat < players:
        raise ValueError(f"{name} must be a seat from 0 to {players - 1}, not {brief(seat)}")
    return seat


def seat_or_none(name: str, value: object, players: int) -> int | None:
    return None if value is None else seat_of(name, value, players)


def boolean(name: str, value: object) -> bool:
    value = plain(value)
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {brief(value)}")
    return value


def one_of(name: str, value: object, choices: tuple[Item, ...]) -> Item:
    for choice in choices:
        if value == choice:
            return choice
    raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {brief(value)}")


def ordered(name: str, value: Sequence[Item]) -> tuple[Item, ...]:
    """Order matters everywhere in this game, so a set or a dictionary will not do."""
    value = plain(value)
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise TypeError(f"{name} must be a list or tuple, not {brief(value)}")
    return tuple(value)


def by_seat(
    name: str, value: Sequence[Value], check: Callable[[str, Value], Item], players: int
) -> tuple[Item, ...]:
    entries = tuple(check(name, each) for each in ordered(name, value))
    if len(entries) != players:
        raise ValueError(f"{name} must have one entry for each of {players} seats")
    return entries
