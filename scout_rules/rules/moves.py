"""Moves. Positions count from 0, from the left. A move says nothing of who makes it."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from attrs import field, frozen

from scout_rules.rules._checks.arguments import boolean, natural, one_of, ordered

End: TypeAlias = Literal["left", "right"]
ENDS: tuple[End, End] = ("left", "right")


def _flip(value: bool) -> bool:
    return boolean("flip", value)


def _end(value: End) -> End:
    return one_of("end", value, ENDS)


def _start(value: int) -> int:
    return natural("start", value)


def _count(value: int) -> int:
    return natural("count", value)


def _at(value: int) -> int:
    return natural("at", value)


def _index(value: int) -> int:
    return natural("index", value)


@frozen
class Keep:
    """The opening choice to leave the hand as it was dealt."""


@frozen
class Flip:
    """The opening choice to turn the whole hand over."""


@frozen
class Show:
    """Show the `count` cards from position `start` on."""

    start: int = field(converter=_start)
    count: int = field(converter=_count)


@frozen
class Scout:
    """Take the card at one `end` of the active set, turned if `flip`, to position `at`."""

    end: End = field(converter=_end)
    flip: bool = field(converter=_flip)
    at: int = field(converter=_at)


@frozen
class ScoutAndShow:
    """A scout and then a show. `start` counts in the hand after the insertion."""

    end: End = field(converter=_end)
    flip: bool = field(converter=_flip)
    at: int = field(converter=_at)
    start: int = field(converter=_start)
    count: int = field(converter=_count)


Move: TypeAlias = Keep | Flip | Show | Scout | ScoutAndShow


def _gapped(indices: Sequence[int]) -> tuple[int, ...]:
    positions = tuple(map(_index, ordered("indices", indices)))
    if not positions or list(positions) != sorted(set(positions)):
        raise ValueError(f"indices must be positions in rising order, not {list(positions)}")
    if positions[-1] - positions[0] < len(positions):
        raise ValueError(f"indices {list(positions)} have no gap: give a start and a count")
    return positions


@frozen
class GappedShow:
    """A show of cards that are not next to each other. Never legal."""

    indices: tuple[int, ...] = field(converter=_gapped)


@frozen
class MiddleScout:
    """A scout of the card at `index`, inside the active set. Never legal."""

    index: int = field(converter=_index)
    flip: bool = field(converter=_flip)
    at: int = field(converter=_at)


Attempt: TypeAlias = Move | GappedShow | MiddleScout
"""Whatever a player may try, for referees and tests."""
