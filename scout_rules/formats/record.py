"""The record: deals and moves, never a mid-round position. spec/records.md defines it.

These values check their own shape. Whether the game in them obeys the rules is for a referee.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from attrs import field, frozen

from scout_rules.formats.errors import FormatError, Place, is_control, quoted
from scout_rules.rules.cards import Cards
from scout_rules.rules.deals import Deal
from scout_rules.rules.endings import Ending
from scout_rules.rules.moves import Attempt, Keep
from scout_rules.rules.position import EmptiedTable

CLAUSE_ID = re.compile(r"[A-Z]+-[0-9]+")


@frozen(kw_only=True)
class Snapshot:
    """What is claimed of a position: the protocol's state, and more. `None` claims nothing."""

    over: bool | None = None
    hands: tuple[Cards | None, ...] | None = None
    table: Cards | None = None
    turn: int | None = None
    captured: tuple[int, ...] | None = None
    chips: tuple[int, ...] | None = None
    can_scout_and_show: tuple[bool, ...] | None = None
    scores: tuple[int, ...] | None = None
    totals: tuple[int, ...] | None = None
    game_over: bool | None = None
    winners: tuple[int, ...] | None = None
    owner: int | None = None
    ending: Ending | None = None
    visible: tuple[Cards | None, ...] | None = None
    """By seat, every card that the player can see: their hand, then the table."""


@frozen
class Entry:
    """A move in a record, with what is claimed about it."""

    move: Attempt
    seat: int | None = None
    rejected: bool = False
    """The move is illegal and changes nothing."""
    clause: str | None = None
    """The clause that a rejected move breaks."""
    state: Snapshot | None = None
    """The position after the move."""
    comment: str | None = None


@frozen
class RoundRecord:
    """One deal and the moves that follow it."""

    hands: Deal
    """As dealt, before any flip."""
    flip: tuple[int, ...] = ()
    """The seats that turned their hand over."""
    moves: tuple[Entry, ...] = ()
    scores: tuple[int, ...] | None = None
    state: Snapshot | None = None
    """The position before the first show."""
    rejected: bool = False
    """The deal is unlawful, and no round is played with it."""
    clause: str | None = None


@frozen
class Record:
    """A game, or the beginning of one. A malformed one raises `FormatError`."""

    rounds: tuple[RoundRecord, ...]
    first: int = field(default=0, kw_only=True)
    short_hands: bool = field(default=False, kw_only=True)
    emptied_table: EmptiedTable | None = field(default=None, kw_only=True)
    """The reading of END-3, if the record declares one."""
    totals: tuple[int, ...] | None = field(default=None, kw_only=True)
    winners: tuple[int, ...] | None = field(default=None, kw_only=True)
    one_two_starts: bool = field(default=False, kw_only=True)
    seed: int | None = field(default=None, kw_only=True)
    """The deals are those that this seed gives."""
    name: str | None = field(default=None, kw_only=True)
    names: tuple[str, ...] | None = field(default=None, kw_only=True)
    """The players, by seat."""
    clauses: tuple[str, ...] = field(default=(), kw_only=True)
    meta: Any = field(default=None, kw_only=True, hash=False)

    def __attrs_post_init__(self) -> None:
        if not self.rounds:
            raise FormatError("a record needs at least one deal", place=("rounds",))
        for place, reason in _flaws(self):
            raise FormatError(reason, place=place)

    @property
    def players(self) -> int:
        return len(self.rounds[0].hands)

    def name_of(self, seat: int) -> str:
        return self.names[seat] if self.names else f"seat {seat}"


def fold(text: str) -> str:
    """Text as it is compared: one letter case, ordinary widths, single spaces, no hidden marks."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return " ".join(text.casefold().split())


_LOOKALIKES = {
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u2044\u2215"), "/"),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ""),
    ord("\u3001"): ",",
}

Flaws = Iterator[tuple[Place, str]]


def _flaws(record: Record) -> Flaws:
    players = record.players
    yield from _seats(("first",), [record.first], max(players, 1))
    yield from _by_seat((), record, ("totals", "names"), players)
    yield from _seats(("winners",), record.winners or (), players)
    yield from name_flaws(record.names or ())
    for clause in record.clauses:
        yield from _clause(("clauses",), clause)
    for number, played in enumerate(record.rounds):
        place: Place = ("rounds", number)
        seats = len(played.hands)
        yield from _seats((*place, "flip"), played.flip, seats)
        yield from _by_seat(place, played, ("scores",), seats)
        yield from _claims(place, played, seats)
        if played.rejected and (played.moves or played.scores or played.state):
            yield place, "a rejected deal has no moves, scores or state"
        for index, entry in enumerate(played.moves):
            here = (*place, "moves", index)
            if isinstance(entry.move, Keep):
                yield here, 'a record holds no "keep": a seat that is not in "flip" kept its hand'
            if entry.seat is not None:
                yield from _seats((*here, "seat"), [entry.seat], seats)
            yield from _claims(here, entry, seats)


def name_flaws(names: tuple[str, ...]) -> Flaws:
    """The text notation must be able to tell a name from a number and from the next name."""
    for name in names:
        folded = fold(name)
        if not folded or folded.isdecimal() or name != name.strip():
            yield ("names",), f"{quoted(name)} cannot be a name: it is empty, padded or a number"
        if any(map(is_control, name)) or set(folded) & set(":,#"):
            yield ("names",), f'{quoted(name)} holds ":", "," or "#", or a control character'
    if len(set(map(fold, names))) < len(names):
        yield ("names",), "two players have the same name"


def _claims(place: Place, step: Entry | RoundRecord, players: int) -> Flaws:
    if step.clause is not None:
        yield from _clause((*place, "clause"), step.clause)
        if not step.rejected:
            yield (*place, "clause"), 'a clause goes only with "rejected": true'
    state, place = step.state, (*place, "state")
    if state is not None:
        by_seat = "hands captured chips can_scout_and_show scores totals visible"
        yield from _by_seat(place, state, tuple(by_seat.split()), players)
        yield from _seats((*place, "winners"), state.winners or (), players)
        for key, seat in (("turn", state.turn), ("owner", state.owner)):
            yield from _seats((*place, key), [] if seat is None else [seat], players)


def _clause(place: Place, clause: str) -> Flaws:
    if not CLAUSE_ID.fullmatch(clause):
        yield place, f"{quoted(clause)} is not a clause ID, such as SHOW-2"


def _by_seat(place: Place, holder: object, keys: tuple[str, ...], players: int) -> Flaws:
    for key in keys:
        items = getattr(holder, key)
        if items is not None and len(items) != players:
            yield (*place, key), f"there are {players} seats, but {len(items)} {key} are given"


def _seats(place: Place, seats: tuple[int, ...] | list[int], players: int) -> Flaws:
    for seat in seats:
        if not 0 <= seat < players:
            yield place, f"there is no seat {seat}: seats go from 0 to {players - 1}"
    if len(set(seats)) < len(seats):
        yield place, "a seat is listed twice"
