"""Reading the lines of one round in the text notation."""

import re
from typing import Any

from attrs import define, evolve, field

from scout_rules.formats.errors import FormatError, Place
from scout_rules.formats.named_moves import NamedMove
from scout_rules.formats.notation.expectations import read_expectation
from scout_rules.formats.notation.grammar import OPENING_WORDS
from scout_rules.formats.notation.lines import OUT, REJECTED, STARTS, STUCK
from scout_rules.formats.notation.moves import read_move
from scout_rules.formats.notation.named_moves import read_named_move
from scout_rules.formats.notation.phrasing import without_full_stop
from scout_rules.formats.notation.tracker import PositionTracker
from scout_rules.formats.notation.words import read_seat
from scout_rules.formats.record import Entry, RoundRecord, Snapshot, check_seat_count
from scout_rules.rules.cards import Cards
from scout_rules.rules.moves import Attempt
from scout_rules.rules.position import ENDS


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
        self._before_play("flip", flip=seats)

    def reject(self, clause: str | None) -> None:
        self._before_play("rejected", rejected=True, clause=clause)

    def _before_play(self, key: str, **fields: object) -> None:
        self._source.claim((*self.place, key), key)
        if self.is_dealt:
            raise FormatError(f'"{key}" must come straight after the deal')
        self._fields.update(fields)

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
        words = self._without_owner(without_full_stop(words))
        if STUCK.fullmatch(words):
            self._expect_ending("duo-6", "turn", mover)
        elif out := OUT.search(words):
            if out.start():
                self._add(seat, words[: out.start()], comment)
            self._expect_ending("end-1", "owner", mover)
        elif words in OPENING_WORDS and seat is not None and self._is_before_hidden_play:
            self._opening_choice(seat, words)
        elif STARTS.fullmatch(words) and mover is not None and self._is_before_hidden_play:
            self.expect("turn", mover)
        else:
            self._add(seat, words, comment)

    @property
    def _is_before_hidden_play(self) -> bool:
        return not self._tracker and not self._moves

    def _without_owner(self, words: str) -> str:
        """`scout 9 from Ann` and `scout Ann's 9` also say whose set it is, which is checked."""
        names = self._source.names
        # The longest first, as "Ann B" begins with "Ann".
        for name in sorted(names, key=len, reverse=True):
            if name in words and not name.isdecimal() and name not in ENDS:
                owner = re.escape(name)
                said = rf" (?:(?:from|off) {owner}(?:'s(?: set)?)?|{owner}'s)(?=$|[ ,;])"
                words, count = re.subn(said, "", words, count=1)
                if count and self._state.owner != names.index(name):
                    self.expect("owner", name)
        return words

    @property
    def _state(self) -> Snapshot:
        """What is claimed so far of the present position."""
        return (self._moves[-1].state if self._moves else self._fields.get("state")) or Snapshot()

    def _expect_ending(self, ending: str, role: str, mover: str | None) -> None:
        self.expect("ending", ending)
        if mover is not None:
            self.expect(role, mover)

    def _opening_choice(self, seat: int, words: str) -> None:
        if words.startswith("flip"):
            self._fields["flip"] = (*self._fields.get("flip", ()), seat)

    def _add(self, seat: int | None, words: str, comment: str | None) -> None:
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
        earlier = self._state
        inside, state = read_expectation(earlier, subject, value, source.names, len(self.hands))
        if moves:
            place = (*place, "moves", len(moves) - 1)
            moves[-1] = evolve(moves[-1], state=state)
        else:
            self._fields["state"] = state
        source.lines.setdefault((*place, "state", inside[0]), source.number)
        source.lines[*place, "state", *inside] = source.number
