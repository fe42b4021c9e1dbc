"""Reading the text notation, a line at a time. spec/notation.md defines it."""

from typing import Any

from attrs import evolve

from scout_rules.formats.decoding import check_length, lines_of
from scout_rules.formats.errors import FormatError, Place, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.notation.expectations import read_expectation
from scout_rules.formats.notation.headings import HEADINGS, read_heading
from scout_rules.formats.notation.lines import (
    COLON,
    HASH,
    REJECTED,
    is_move,
    is_title,
    unnumbered,
    why_not_understood,
)
from scout_rules.formats.notation.moves import read_move
from scout_rules.formats.notation.tracker import PositionTracker
from scout_rules.formats.notation.words import (
    parse_cards,
    read_free_text,
    read_integer,
    read_integers,
    read_seat,
    read_seats,
)
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot
from scout_rules.rules._wording import counted
from scout_rules.rules.cards import Cards


class TextReader:
    """Reads one record. Afterwards `lines` and `remarks` tell of the places in it."""

    def __init__(self, default: GameSoFar) -> None:
        self.lines: dict[Place, int] = {}
        self.remarks: dict[Place, str] = {}
        self._default = default
        self._heading: dict[str, Any] = {}
        self._names: list[str] = []
        self._rounds: list[dict[str, Any]] = []
        self._counted = 0  # The deals that are finished and not marked as rejected.
        self._hands: dict[int, Cards] = {}
        self._tracker = PositionTracker(default)
        self._is_dealt = False
        self._closed_by: str | None = None
        self._number = 1

    def read(self, text: str) -> Record:
        lines = lines_of(text)
        try:
            for self._number, line in lines:
                self._line(line)
            self._finish_deal()
            if not self._rounds:
                raise FormatError('there is no deal: write "deal: 7/2 7/3 | 3/1 5/1" or hand lines')
            self._heading.pop("count", None)
            return Record(tuple(RoundRecord(**played) for played in self._rounds), **self._heading)
        except FormatError as error:
            number = self.line_of(error.place) or self._number
            raise FormatError(error.reason, number, clause=error.clause) from None

    def line_of(self, place: Place) -> int | None:
        return self.lines.get(place) or self.line_of(place[:-1]) if place else None

    def _line(self, line: str) -> None:
        code, *comment = HASH.split(line, 1)
        label, *rest = COLON.split(code, 1)
        key = fold(check_length(label))
        if rest and key in ("title", "meta") and not self._rounds:
            return self._set_heading(key, line[len(label) + 1 :])
        value = fold(check_length(code)[len(label) + 1 :])
        if not key and not rest:
            return None
        if self._rounds and is_move(key, value if rest else None, self._names):
            remark = read_free_text(comment[0]) if comment and comment[0].strip() else None
            return self._move(key if rest else None, value if rest else key, remark)
        if rest and key in HEADINGS:
            return self._set_heading(key, rest[0])
        if key == "short hands":
            return self._set_heading(key, value or "yes")
        if not self.lines and is_title(fold(code)):
            return self._set_heading("title", line)
        return self._statement(key, value, has_colon=bool(rest))

    def _set_heading(self, key: str, text: str) -> None:
        if self._rounds:
            later = ": later rounds follow from it" if key == "first" else ""
            raise FormatError(f'"{key}" must come before the first deal{later}')
        for name, value in read_heading(key, text, self._names).items():
            self._claim((name,), key)
            self._heading[name] = value
        self._names = [*map(fold, self._heading.get("names", ()))]

    def _claim(self, place: Place, what: str) -> None:
        if place in self.lines:
            raise FormatError(f'"{what}" is given twice: it is also on line {self.lines[place]}')
        self.lines[place] = self._number

    def _statement(self, key: str, value: str, has_colon: bool) -> None:
        word, _, subject = key.partition(" ")
        rejected = REJECTED.fullmatch(f"{key} {value}".strip())
        if word == "round" and (subject or value).isdecimal() and not (subject and value):
            self._start_round(read_integer(subject or value))
        elif key == "deal" and has_colon:
            self._deal(dict(enumerate(map(parse_cards, value.split("|") if value else ()))))
        elif word == "hand" and subject and has_colon:
            self._deal({read_seat(subject, self._names): parse_cards(value)})
        elif key == "flip" and has_colon:
            self._before_moves("flip", flip=read_seats(value, self._names))
        elif rejected:
            clause = rejected[1] and rejected[1].upper()
            self._before_moves("rejected", rejected=True, clause=clause)
        elif word == "expect" and has_colon:
            self._expect(subject, value)
        elif key == "scores" and has_colon:
            self._claim((*self._place(), key), key)
            self._rounds[-1][key] = read_integers(value)
        elif key in ("totals", "winners") and has_colon:
            self._claim((key,), key)
            seats = key == "winners"
            self._heading[key] = read_seats(value, self._names) if seats else read_integers(value)
            self._closed_by = key if self._rounds else None
        else:
            is_dealt, is_first = bool(self._rounds), not self.lines
            raise FormatError(why_not_understood(key, self._names, is_dealt, is_first))

    def _place(self) -> Place:
        if not self._rounds:
            raise FormatError("this line must come after a deal")
        return "rounds", len(self._rounds) - 1

    def _check_open(self) -> None:
        if key := self._closed_by:
            reason = f'"{key}" goes at the end of the record: part-way, write "expect {key}: ..."'
            raise FormatError(reason, place=(key,))

    def _start_round(self, number: int | None = None) -> None:
        self._check_open()
        self._finish_deal()
        if number not in (None, self._counted + 1):
            raise FormatError(f"this is round {self._counted + 1}, not round {number}")
        self._rounds.append({"moves": []})
        self._hands, self._is_dealt = {}, False
        self.lines[self._place()] = self._number

    def _deal(self, hands: dict[int, Cards]) -> None:
        if not self._rounds or self._is_dealt or self._rounds[-1].get("rejected"):
            self._start_round()
        place = (*self._place(), "hands")
        for seat in hands:
            if seat in self._hands:
                earlier = self.lines[*place, seat]
                raise FormatError(f"{self._name_of(seat)} already has a hand, on line {earlier}")
            self.lines[*place, seat] = self._number
        self._hands |= hands
        self.lines.setdefault(place, self._number)

    def _name_of(self, seat: int) -> str:
        return self._heading["names"][seat] if seat < len(self._names) else f"seat {seat}"

    def _before_moves(self, key: str, **fields: object) -> None:
        self._claim((*self._place(), key), key)
        if self._is_dealt:
            raise FormatError(f'"{key}" must come straight after the deal')
        self._rounds[-1].update(fields)

    def _finish_deal(self) -> None:
        if self._is_dealt or not self._rounds:
            return
        played, place = self._rounds[-1], self._place()
        if (*place, "hands") not in self.lines:
            raise FormatError("this round has no deal", place=place)
        self._check_seats((*place, "hands"), not self._counted and not played.get("rejected"))
        if len(self._rounds) == 1:
            chosen = ("first", "emptied_table", "short_hands")
            given = {key: self._heading[key] for key in chosen if key in self._heading}
            self._tracker = PositionTracker(evolve(self._default, **given))
        played["hands"] = tuple(hand for _, hand in sorted(self._hands.items()))
        self._tracker.follow(RoundRecord(**{**played, "moves": ()}))
        self._is_dealt = True
        self._counted += not played.get("rejected")

    def _check_seats(self, place: Place, is_round_one: bool) -> None:
        dealt = len(self._hands)
        if is_round_one and len(self._names) == 1 and dealt > 1:
            raise FormatError("put commas between the names", place=("names",))
        for seat in range(max(dealt, len(self._names) * is_round_one)):
            if seat not in self._hands:
                counting = "" if self._names else " (seats count from 0)"
                raise FormatError(f"{self._name_of(seat)} has no hand{counting}", place=place)
        if is_round_one and self._heading.get("count", dealt) != dealt:
            raise FormatError(f"the deal is for {counted(dealt, 'player')}", place=("count",))
        if not self._counted and self._heading.get("first", 0) >= max(dealt, 1):
            raise FormatError("the first player has no hand (seats count from 0)", place=("first",))

    def _move(self, label: str | None, text: str, comment: str | None) -> None:
        if label is not None and text[:1].isdecimal() and "/" in text:
            raise FormatError(f'start a hand with "hand", as in {quoted(f"hand {label}: 7/2 1/9")}')
        self._check_open()
        self._finish_deal()
        played, seat = self._rounds[-1], None
        if played.get("rejected"):
            raise FormatError("a rejected deal has no moves")
        if "scores" in played:
            raise FormatError('a move must come before the "scores" of its round')
        if label is None:
            text = unnumbered(text)
        else:
            who = label if label in self._names else unnumbered(label)
            seat = read_seat(who, self._names, len(self._hands))
        rejected = REJECTED.search(text)
        clause = rejected[1].upper() if rejected and rejected[1] else None
        words = text[: rejected.start()] if rejected else text
        move, remark = read_move(words, self._tracker.cards_for(seat))
        place = (*self._place(), "moves", len(played["moves"]))
        self.lines[place] = self._number
        if remark:
            self.remarks[place] = remark
        played["moves"].append(Entry(move, seat, bool(rejected), clause, comment=comment))
        self._tracker.follow(played["moves"][-1])

    def _expect(self, subject: str, value: str) -> None:
        place = self._place()
        self._finish_deal()
        played, moves = self._rounds[-1], self._rounds[-1]["moves"]
        earlier = (moves[-1].state if moves else played.get("state")) or Snapshot()
        inside, state = read_expectation(earlier, subject, value, self._names, len(self._hands))
        if moves:
            place, moves[-1] = (*place, "moves", len(moves) - 1), evolve(moves[-1], state=state)
        else:
            played["state"] = state
        self.lines[*place, "state", *inside] = self._number
