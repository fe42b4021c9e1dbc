"""The facts of a position that everyone at the table knows.

Most clauses need no more than these, so the same function serves a whole round, one player's view
of it, and a referee who cannot see the hands.
"""

from typing import Literal, Protocol, TypeAlias, TypeVar

from scout_rules.rules.cards import Cards

End: TypeAlias = Literal["left", "right"]
"""An end of the active set."""
ENDS: tuple[End, End] = ("left", "right")

Ending: TypeAlias = Literal["END-1", "END-2", "DUO-6"]
"""A clause that can end a round."""
ENDINGS: tuple[Ending, ...] = ("END-1", "END-2", "DUO-6")

EmptiedTable: TypeAlias = Literal["ends", "continues"]
"""A reading of END-3."""
READINGS: tuple[EmptiedTable, EmptiedTable] = ("ends", "continues")


class Position(Protocol):
    """What `Round` and `View` have in common. `Round` says what each field means."""

    @property
    def players(self) -> int: ...
    @property
    def table(self) -> Cards: ...
    @property
    def owner(self) -> int | None: ...
    @property
    def turn(self) -> int: ...
    @property
    def chips(self) -> tuple[int, ...]: ...
    @property
    def can_scout_and_show(self) -> tuple[bool, ...]: ...
    @property
    def opening(self) -> int: ...
    @property
    def ending(self) -> Ending | None: ...
    @property
    def emptied_table(self) -> EmptiedTable: ...


Entry = TypeVar("Entry")


def replaced(by_seat: tuple[Entry, ...], seat: int, entry: Entry) -> tuple[Entry, ...]:
    """The same hands, piles or chips, but for one seat's."""
    entries = [*by_seat]
    entries[seat] = entry
    return tuple(entries)
