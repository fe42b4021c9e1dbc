"""What a player can do, or try to do.

Positions count from 0, from the left. A move says nothing of who makes it: that is the player on
turn.
"""

from typing import TypeAlias

from attrs import field, frozen

from scout_rules.rules._checks.moves import (
    as_at,
    as_count,
    as_end,
    as_flip,
    as_gapped,
    as_index,
    as_start,
)
from scout_rules.rules.position import End


@frozen
class Keep:
    """The opening choice to leave the hand as it was dealt."""


@frozen
class Flip:
    """The opening choice to turn the whole hand over."""


@frozen
class Show:
    """Show the `count` cards from position `start` on."""

    start: int = field(converter=as_start)
    count: int = field(converter=as_count)


@frozen
class Scout:
    """Take the card at one `end` of the active set, turned if `flip`, to position `at`."""

    end: End = field(converter=as_end)
    flip: bool = field(converter=as_flip)
    at: int = field(converter=as_at)


@frozen
class ScoutAndShow:
    """A scout and then a show. `start` counts in the hand after the insertion."""

    end: End = field(converter=as_end)
    flip: bool = field(converter=as_flip)
    at: int = field(converter=as_at)
    start: int = field(converter=as_start)
    count: int = field(converter=as_count)


Move: TypeAlias = Keep | Flip | Show | Scout | ScoutAndShow


@frozen
class GappedShow:
    """A show of cards that are not next to each other. Never legal."""

    indices: tuple[int, ...] = field(converter=as_gapped)


@frozen
class MiddleScout:
    """A scout of the card at `index`, inside the active set. Never legal."""

    index: int = field(converter=as_index)
    flip: bool = field(converter=as_flip)
    at: int = field(converter=as_at)


Attempt: TypeAlias = Move | GappedShow | MiddleScout
"""Whatever a player may try, for referees and tests."""
