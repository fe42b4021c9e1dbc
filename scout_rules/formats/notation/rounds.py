"""Reading the lines of one round in the text notation."""

from typing import Any

from attrs import define, evolve, field

from scout_rules.formats.errors import FormatError, Place
from scout_rules.formats.named_moves import NamedMove
from scout_rules.formats.notation.expectations import read_expectation
from scout_rules.formats.notation.grammar import REJECTED
from scout_rules.formats.notation.moves import read_move
from scout_rules.formats.notation.named_moves import read_named_move
from scout_rules.formats.notation.tracker import PositionTracker
from scout_rules.formats.notation.words import read_seat
from scout_rules.formats.record import Entry, RoundRecord, Snapshot, check_seat_count
from scout_rules.rules.cards import Cards
from scout_rules.rules.moves import Attempt


@define
class Source:
    """What is known of the text while it is read: who plays, and where each part stood."""

    number: int = 1
    """The line in hand."""
    typed_names: tuple[str, ...] = ()
    names: list[str] = field(factory=list)
    """Folded."""
    lines: dict[Place, int] = field(factory=dict)
    remarks: dict[Place, str] = field(factory=dict)
    """For a move that names cards that are not there: what is there."""

    def line_of(self, place: Place) -> int | None:
        """Of that part of the record, or of the nearest part that holds it."""
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place)

    def claim(self, place: Place, what: str) -> None:
        if place in self.lines:
            raise FormatError(f'"{what}" is given twice: it is also on line {self.lines[place]}')
        self.lines[place] = self.number

    def name_of(self, seat: int) -> str:
        return self.typed_names[seat] if seat < len(self.typed_names) else f"seat {seat}"


class RoundReader:
    def __init__(self, source: Source, place: Place) -> None:
        self.place = place
        self.hands: dict[int, Cards] = {}
        self.is_dealt = False
        self._source = source
        self._fields: dict[str, Any] = {}
        self._moves: list[Entry] = []
        self._tracker: PositionTracker | None = None
        source.lines[place] = source.number

    @property
    def is_rejected(self) -> bool:
        return "rejected" in self._fields

    @property
    def has_moves(self) -> bool:
        return bool(self._moves)

    def finished(self) -> RoundRecord:
        hands = tuple(hand for _, hand in sorted(self.hands.items()))
        return RoundRecord(hands, moves=tuple(self._moves), **self._fields)

    def deal(self, hands: dict[int, Cards]) -> None:
        source, place = self._source, (*self.place, "hands")
        check_seat_count(len(self.hands) + len(hands))
        for seat in hands:
            if seat in self.hands:
                earlier = source.lines[*place, seat]
                raise FormatError(f"{source.name_of(seat)} already has a hand, on line {earlier}")
            source.lines[*place, seat] = source.number
        self.hands |= hands
        source.lines.setdefault(place, source.number)

    def flip(self, seats: tuple[int, ...]) -> None:
        if self.has_moves or self._tracker:
            raise FormatError('"flip" must come straight after the deal')
        self._source.lines[*self.place, "flip"] = self._source.number
        self._fields["flip"] = (*self._fields.get("flip", ()), *seats)

    def reject(self, clause: str | None) -> None:
        self._source.claim((*self.place, "rejected"), "rejected")
        if self.is_dealt:
            raise FormatError('"rejected" must come straight after the deal')
        self._fields.update(rejected=True, clause=clause)

    def begin_play(self, tracker: PositionTracker | None) -> None:
        """With hidden hands there is no position to track."""
        self.is_dealt, self._tracker = True, tracker
        if tracker:
            tracker.follow(self.finished())

    def score(self, scores: tuple[int, ...]) -> None:
        self._source.claim((*self.place, "scores"), "scores")
        self._fields["scores"] = scores

    def move(self, mover: str | None, words: str, comment: str | None) -> None:
        if self.is_rejected:
            raise FormatError("a rejected deal has no moves")
        if "scores" in self._fields:
            advice = "" if self._tracker else ': begin the next with a line like "round 2"'
            raise FormatError(f'a move must come before the "scores" of its round{advice}')
        seat = None if mover is None else read_seat(mover, self._source.names, len(self.hands))
        if words == "flip" and seat is not None and not self._tracker and not self._moves:
            self.flip((seat,))
            return
        place = (*self.place, "moves", len(self._moves))
        self._source.lines[place] = self._source.number
        rejected = REJECTED.search(words)
        clause = rejected[1].upper() if rejected and rejected[1] else None
        move = self._read_move(seat, words[: rejected.start()] if rejected else words, place)
        self._moves.append(Entry(move, seat, bool(rejected), clause, comment=comment))
        if self._tracker:
            self._tracker.follow(self._moves[-1])

    def _read_move(self, seat: int | None, words: str, place: Place) -> Attempt | NamedMove:
        if self._tracker is None:
            return read_named_move(words)
        move, remark = read_move(words, self._tracker.cards_for(seat))
        if remark:
            self._source.remarks[place] = remark
        return move

    def expect(self, subject: str, value: str) -> None:
        """A claim on the position after the last move, or after the deal if there is none."""
        place, moves, source = self.place, self._moves, self._source
        earlier = (moves[-1].state if moves else self._fields.get("state")) or Snapshot()
        inside, state = read_expectation(earlier, subject, value, source.names, len(self.hands))
        if moves:
            place = (*place, "moves", len(moves) - 1)
            moves[-1] = evolve(moves[-1], state=state)
        else:
            self._fields["state"] = state
        source.lines.setdefault((*place, "state", inside[0]), source.number)
        source.lines[*place, "state", *inside] = source.number
