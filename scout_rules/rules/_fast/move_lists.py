"""Lists of moves. A position can have thousands, so each is built only when it is asked for."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import index as as_index
from typing import overload

from scout_rules.rules._fast.shapes import winning_shows, wins_after_insertion
from scout_rules.rules.cards import Cards
from scout_rules.rules.moves import Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS, Position
from scout_rules.rules.scout import inserted, scouts, split
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip
from scout_rules.rules.turns import is_opening
from scout_rules.rules.two_players import can_pay_for_scout
from scout_rules.rules.unchecked import DRAFTS

_OPENING_CHOICES = (Keep(), Flip())
_Draft = DRAFTS[ScoutAndShow]


def listed_moves(position: Position, hand: Cards) -> Sequence[Move]:
    """`tuple(legal.allowed_moves(position, hand))`, many times faster."""
    if position.ending is not None:
        return ()
    table = position.table
    if not table:
        return _OPENING_CHOICES if is_opening(position) else winning_shows(hand, table)
    shows = winning_shows(hand, table)
    if not can_pay_for_scout(position):
        return shows
    every_scout = scouts(len(hand), len(table) > 1)
    if not holds_scout_and_show_chip(position):
        return shows + every_scout
    return LazyMoves(hand, table, shows, every_scout)


def _combined(scout: Scout, show: Show) -> ScoutAndShow:
    draft = _Draft()
    draft.end = scout.end
    draft.flip = scout.flip
    draft.at = scout.at
    draft.start = show.start
    draft.count = show.count
    draft.__class__ = ScoutAndShow
    return draft  # type: ignore[no-any-return]


class LazyMoves(Sequence[Move]):
    """A turn with Scout & Show. Length, indexing and membership never build the whole list."""

    __slots__ = ("_hand", "_length", "_plain", "_scouts", "_starts", "_table")

    def __init__(
        self, hand: Cards, table: Cards, shows: tuple[Show, ...], scouts: tuple[Scout, ...]
    ) -> None:
        self._hand, self._table, self._scouts = hand, table, scouts
        self._plain = shows + scouts
        wins = []
        for end in ENDS[: len(table)]:
            wins += wins_after_insertion(hand, *split(table, end))
        # For each scout, the index of the first Scout & Show that begins with it.
        self._starts = list(accumulate(wins, initial=len(self._plain)))
        self._length = self._starts[-1]

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if type(index) is not int or not 0 <= index < self._length:
            return self._by_range(index)
        if index < len(self._plain):
            return self._plain[index]
        place = bisect_right(self._starts, index) - 1
        scout = self._scouts[place]
        return _combined(scout, self._shows_after(scout)[index - self._starts[place]])

    def _by_range(self, index: int | slice) -> Move | tuple[Move, ...]:
        """Slices, negative indices and NumPy integers behave as they do for a tuple."""
        if isinstance(index, slice):
            return tuple(self[place] for place in range(self._length)[index])
        if not -self._length <= as_index(index) < self._length:
            raise IndexError(f"there are {self._length} legal moves, and none at {index}")
        return self[as_index(index) % self._length]

    def _shows_after(self, scout: Scout) -> tuple[Show, ...]:
        card, rest = split(self._table, scout.end)
        return winning_shows(inserted(self._hand, card, scout), rest)

    def __iter__(self) -> Iterator[Move]:
        yield from self._plain
        for scout in self._scouts:
            for show in self._shows_after(scout):
                yield _combined(scout, show)

    def _find(self, move: object) -> int | None:
        if not isinstance(move, ScoutAndShow):
            return self._plain.index(move) if move in self._plain else None
        scout, show = Scout(move.end, move.flip, move.at), Show(move.start, move.count)
        shows = self._shows_after(scout) if scout in self._scouts else ()
        return (
            self._starts[self._scouts.index(scout)] + shows.index(show) if show in shows else None
        )

    def __contains__(self, move: object) -> bool:
        return self._find(move) is not None

    def index(self, move: object, start: int = 0, stop: int | None = None) -> int:
        place = self._find(move)
        if place is None or place not in range(self._length)[start:stop]:
            raise ValueError(f"{move!r} is not among these moves")
        return place

    def __add__(self, other: "tuple[Move, ...] | LazyMoves") -> tuple[Move, ...]:
        return tuple(self) + other

    def __radd__(self, other: tuple[Move, ...]) -> tuple[Move, ...]:
        return other + tuple(self)

    def __mul__(self, times: int) -> tuple[Move, ...]:
        return tuple(self) * times

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LazyMoves | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<legal moves ({self._length}): {', '.join(map(repr, self[:3]))}, ...>"
