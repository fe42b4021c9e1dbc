"""The record: deals and moves, never a mid-round position. spec/records.md defines it.

These values check their own shape. Whether the game in them obeys the rules is for a referee.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import field, frozen
from attrs.converters import optional

from scout_rules._arguments import one_of, ordered
from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import CONTROL, FormatError, Place, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.named_moves import NamedMove
from scout_rules.rules.cards import Cards, Deal
from scout_rules.rules.cards_like import as_hands
from scout_rules.rules.moves import Attempt, Flip, Keep, Scout, ScoutAndShow, Show
from scout_rules.rules.position import READINGS, EmptiedTable, Ending

CLAUSE_ID = re.compile(r"[A-Z]+-[0-9]+")
LONGEST_NAME = 100
MOST_SEATS = 50
"""More than there are cards. It bounds the work that a claim about one seat can cause."""


def _tuple(items: Sequence[Any]) -> tuple[Any, ...]:
    return items if type(items) is tuple else ordered("a list in a record", items)


def _some(items: Sequence[Any] | None) -> tuple[Any, ...] | None:
    """A list that says nothing is the same as none, so that equal records are equal values."""
    return _tuple(items) if items and any(item is not None for item in items) else None


@frozen(kw_only=True)
class Snapshot:
    """What is claimed of a position: the protocol's state, and more. `None` claims nothing."""

    over: bool | None = None
    hands: tuple[Cards | None, ...] | None = field(default=None, converter=_some)
    table: tuple[NamedCard, ...] | None = None
    """With hidden hands, a card may be given by its value alone."""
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
    visible: tuple[Cards | None, ...] | None = field(default=None, converter=_some)
    """By seat, every card that the player can see: their hand, then the table."""


_NO_CLAIM = Snapshot()


def _state(state: Snapshot | None) -> Snapshot | None:
    return None if state is None or state == _NO_CLAIM else state


@frozen
class Entry:
    """A move in a record, with what is claimed about it."""

    move: Attempt | NamedMove
    """A `NamedMove` in a record with hidden hands."""
    seat: int | None = None
    rejected: bool = False
    """The move is illegal and changes nothing."""
    clause: str | None = None
    """The clause that a rejected move breaks."""
    state: Snapshot | None = field(default=None, converter=_state)
    """The position after the move."""
    comment: str | None = None


@frozen
class RoundRecord:
    """One deal and the moves that follow it."""

    hands: Deal = field(converter=as_hands)
    """As dealt, before any flip. With hidden hands, an empty one for each seat."""
    flip: tuple[int, ...] = field(default=(), converter=_tuple)
    """The seats that turned their hand over."""
    moves: tuple[Entry, ...] = field(default=(), converter=_tuple)
    scores: tuple[int, ...] | None = field(default=None, converter=optional(_tuple))
    state: Snapshot | None = field(default=None, converter=_state)
    """The position before the first show."""
    rejected: bool = False
    """The deal is unlawful, and no round is played with it."""
    clause: str | None = None


@frozen
class Record:
    """A game, or the beginning of one. A malformed one raises `FormatError`."""

    rounds: tuple[RoundRecord, ...] = field(converter=_tuple)
    first: int = field(default=0, kw_only=True)
    short_hands: bool = field(default=False, kw_only=True)
    emptied_table: EmptiedTable | None = field(default=None, kw_only=True)
    """The reading of END-3, if the record declares one."""
    totals: tuple[int, ...] | None = field(default=None, kw_only=True, converter=optional(_tuple))
    winners: tuple[int, ...] | None = field(default=None, kw_only=True, converter=optional(_tuple))
    one_two_starts: bool = field(default=False, kw_only=True)
    seed: int | None = field(default=None, kw_only=True)
    """The deals are those that this seed gives."""
    name: str | None = field(default=None, kw_only=True)
    names: tuple[str, ...] | None = field(default=None, kw_only=True, converter=_some)
    """The players, by seat."""
    clauses: tuple[str, ...] = field(default=(), kw_only=True, converter=_tuple)
    meta: Any = field(default=None, kw_only=True, hash=False)
    hidden_hands: bool = field(default=False, kw_only=True)
    """It holds only what an onlooker saw."""

    def __attrs_post_init__(self) -> None:
        if not self.rounds:
            raise FormatError("a record needs at least one deal", place=("rounds",))
        one_of("emptied_table", self.emptied_table, (None, *READINGS))
        for played in self.rounds:
            if not isinstance(played, RoundRecord):
                raise TypeError(f"a record is made of RoundRecord values, not {played!r}")
        for place, reason in _flaws(self):
            raise FormatError(reason, place=place)

    @property
    def players(self) -> int:
        """As in the first deal that is not marked as rejected, or else in the first."""
        return len(next((each for each in self.rounds if not each.rejected), self.rounds[0]).hands)

    def name_of(self, seat: int) -> str:
        return self.names[seat] if self.names and seat < len(self.names) else f"seat {seat}"


def check_record(record: object) -> None:
    if not isinstance(record, Record):
        raise TypeError(f"expected a Record, not a {type(record).__name__}: call read_record first")


def check_seat_count(count: int, place: Place = ()) -> int:
    if count > MOST_SEATS:
        raise FormatError(f"there are more players than the limit of {MOST_SEATS}", place=place)
    return count


def first_to_move(rounds: Sequence[RoundRecord]) -> int:
    """Who started a game with hidden hands, if the record does not say: anyone may (SETUP-6)."""
    for earlier, played in enumerate(rounds):
        if not is_only_scored(played):
            seat = next((entry.seat for entry in played.moves if not entry.rejected), None)
            players = len(played.hands)
            return (seat - earlier) % players if seat is not None and 0 <= seat < players else 0
    return 0


def is_only_scored(played: RoundRecord) -> bool:
    """Whether it is a line of a score sheet: scores, with no deal and no moves."""
    return played.scores is not None and not played.moves and not any(played.hands)


Flaws = Iterator[tuple[Place, str]]


def _flaws(record: Record) -> Flaws:
    players = record.players
    for played in record.rounds:
        yield from _seats(("first",), [record.first], max(len(played.hands), 1))
        if not played.rejected:
            break
    yield from _by_seat((), record, ("totals", "names"), players)
    yield from _seats(("winners",), record.winners or (), players)
    yield from name_flaws(record.names or ())
    for clause in record.clauses:
        yield from _clause(("clauses",), clause)
    for number, played in enumerate(record.rounds):
        place: Place = ("rounds", number)
        seats = check_seat_count(len(played.hands), (*place, "hands"))
        yield from _seats((*place, "flip"), played.flip, seats)
        yield from _by_seat(place, played, ("scores",), seats)
        yield from _claims(place, played, seats, record.hidden_hands)
        if record.hidden_hands and (played.rejected or played.hands != ((),) * players):
            yield place, "a record with hidden hands has no deal"
        if played.rejected and (played.moves or played.scores is not None or played.state):
            yield place, "a rejected deal has no moves, scores or state"
        for index, entry in enumerate(played.moves):
            if record.hidden_hands or not _is_plain(entry, seats):
                yield from _entry_flaws((*place, "moves", index), entry, seats, record.hidden_hands)
    if record.hidden_hands and record.short_hands:
        yield ("short_hands",), "hidden hands are full ones: an onlooker counts from their size"
    if record.hidden_hands and record.seed is not None:
        yield ("seed",), "a record with hidden hands has no deal, and so no seed"


def _is_plain(entry: Entry, seats: int) -> bool:
    """A turn with no claims, as most are. It has no flaws to look for."""
    if type(entry) is not Entry or type(entry.move) not in (Show, Scout, ScoutAndShow):
        return False
    has_seat = entry.seat is None or 0 <= entry.seat < seats
    return has_seat and entry.clause is None and entry.state is None


def _entry_flaws(place: Place, entry: Entry, seats: int, is_hidden: bool) -> Flaws:
    if not isinstance(entry, Entry) or not isinstance(entry.move, Attempt | NamedMove):
        raise TypeError(f"a round's moves are like Entry(Show(0, 1)), not {entry!r}")
    if isinstance(entry.move, Keep):
        yield place, 'a record holds no "keep": a seat that is not in "flip" kept its hand'
    if is_hidden and not isinstance(entry.move, NamedMove | Flip):
        yield place, "with hidden hands a move names its cards"
    if not is_hidden and isinstance(entry.move, NamedMove):
        yield place, "a move is given by its positions, unless the hands are hidden"
    if entry.seat is not None:
        yield from _seats((*place, "seat"), [entry.seat], seats)
    yield from _claims(place, entry, seats, is_hidden)


def name_flaws(names: tuple[str, ...]) -> Flaws:
    """The text notation must be able to tell a name from a number and from the next name."""
    for name in names:
        if len(name) > LONGEST_NAME:
            yield ("names",), f"a name is longer than the limit of {LONGEST_NAME} characters"
        folded = fold(name)
        if not folded or folded.replace(" ", "").isdecimal() or name != name.strip():
            yield ("names",), f"{quoted(name)} cannot be a name: it is empty, padded or a number"
        if CONTROL.search(name) or set(folded) & set(":,#"):
            yield ("names",), f'{quoted(name)} holds ":", "," or "#", or a control character'
    if len(set(map(fold, names))) < len(names):
        yield ("names",), "two players have the same name"


def _claims(place: Place, step: Entry | RoundRecord, players: int, is_hidden: bool) -> Flaws:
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
        for key in ("hands", "visible"):
            if is_hidden and getattr(state, key):
                yield (*place, key), "with hidden hands nothing is known of a hand"
        for card in state.table or ():
            if not is_hidden and isinstance(card, int):
                yield (*place, "table"), f"expected a card with both numbers, not {card}"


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
