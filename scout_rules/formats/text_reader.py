"""Reading the text notation, a line at a time. spec/notation.md defines it."""

import re
from typing import Any

from attrs import evolve

from scout_rules.formats.errors import FormatError, Place, quoted, suggestion
from scout_rules.formats.expect_text import read_expectation
from scout_rules.formats.follower import Follower
from scout_rules.formats.heading_text import HEADINGS, read_heading
from scout_rules.formats.move_text import VERBS, read_move
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot, fold
from scout_rules.formats.sitting import Sitting
from scout_rules.formats.words import (
    parse_cards,
    read_free_text,
    read_integers,
    read_seat,
    read_seats,
)
from scout_rules.rules.cards import Cards

LONGEST_LINE = 10_000
_STATEMENTS = ("round", "deal", "hand", "flip", "rejected", "expect", "scores", "totals", "winners")
_KEYWORDS = (*HEADINGS, "short hands", *_STATEMENTS)
_COLON, _HASH = re.compile("[:\uff1a\ufe55]"), re.compile("[#\uff03\ufe5f]")
_REJECTED = re.compile(r"(?:^| )\(?rejected(?: by)?(?: ([a-z]+-\d+))?\)?$")
_MOVE_NUMBER = re.compile(r"\d+[.)] ?(?=\D)")


def is_keyword(folded: str) -> bool:
    """Whether a name could be taken for part of the notation."""
    reserved = (*_KEYWORDS, *VERBS, "short", "none", "empty", "-")
    return folded.partition(" ")[0] in reserved or bool(_MOVE_NUMBER.match(folded))


class TextReader:
    """Reads one record. Afterwards `lines` and `remarks` tell of the places in it."""

    def __init__(self, default: Sitting) -> None:
        self.lines: dict[Place, int] = {}
        self.remarks: dict[Place, str] = {}
        self._default = default
        self._heading: dict[str, Any] = {}
        self._names: list[str] = []
        self._rounds: list[dict[str, Any]] = []
        self._hands: dict[int, Cards] = {}
        self._follower: Follower | None = None
        self._is_dealt = False
        self._number = 0

    def read(self, text: str) -> Record:
        try:
            for self._number, line in enumerate(text.split("\n"), 1):
                self._line(line)
            self._finish_deal()
            rounds = [{**played, "moves": tuple(played["moves"])} for played in self._rounds]
            if not rounds:
                raise FormatError('there is no deal: write "deal: 7/2 7/3 | 3/1 5/1" or hand lines')
            count = self._heading.pop("count", len(rounds[0]["hands"]))
            if count != len(rounds[0]["hands"]):
                raise FormatError(f"the deal is not for {count} players", place=("count",))
            return Record(tuple(RoundRecord(**played) for played in rounds), **self._heading)
        except FormatError as error:
            number = self.line_of(error.place) or min(self._number, text.rstrip().count("\n") + 1)
            raise FormatError(error.reason, number, clause=error.clause) from None

    def line_of(self, place: Place) -> int | None:
        return self.lines.get(place) or self.line_of(place[:-1]) if place else None

    def _line(self, line: str) -> None:
        label, *rest = _COLON.split(line, 1)
        key = fold(label[:LONGEST_LINE])
        if rest and key in ("title", "meta") and not self._rounds:
            return self._set_heading(key, rest[0])
        code, *comment = _HASH.split(line, 1)
        if len(code) > LONGEST_LINE:
            raise FormatError(f"the line is longer than the limit of {LONGEST_LINE} characters")
        label, *rest = _COLON.split(code, 1)
        key, value = fold(label), fold(rest[0]) if rest else ""
        if not key and not rest:
            return None
        if self._is_move(key, value if rest else None):
            remark = read_free_text(comment[0]) if comment and comment[0].strip() else None
            return self._move(key if rest else None, value if rest else key, remark)
        if rest and key in HEADINGS:
            return self._set_heading(key, rest[0])
        if key == "short hands":
            return self._set_heading(key, value or "yes")
        if not self.lines and not rest and _is_title(key):
            return self._set_heading("title", line)
        return self._statement(key, value, has_colon=bool(rest))

    def _is_move(self, key: str, value: str | None) -> bool:
        if value is None:
            verb = _MOVE_NUMBER.sub("", key, 1).partition(" ")[0]
            return bool(self._rounds) and verb in VERBS
        if key in self._names and value.startswith(("show ", "scout ")):
            return bool(self._rounds) and not (key in ("flip", "winners") and value in self._names)
        if key.partition(" ")[0] in _KEYWORDS or key == "short hands":
            return False
        seat = key in self._names or key.removeprefix("seat ").isdecimal()
        return bool(self._rounds) and (seat or value.partition(" ")[0] in VERBS)

    def _set_heading(self, key: str, text: str) -> None:
        if self._rounds:
            raise FormatError(f'"{key}" must come before the first deal')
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
        rejected = _REJECTED.fullmatch(f"{key} {value}".strip())
        if word == "round" and subject.isdecimal() and not value:
            self._start_round(subject)
        elif key == "deal" and has_colon:
            self._deal(dict(enumerate(map(parse_cards, value.split("|") if value else ()))))
        elif word == "hand" and subject and has_colon:
            self._deal({read_seat(subject, self._names): parse_cards(value)})
        elif key == "flip" and has_colon:
            self._before_moves("flip", flip=read_seats(value, self._names))
        elif rejected:
            self._before_moves(
                "rejected", rejected=True, clause=rejected[1] and rejected[1].upper()
            )
        elif word == "expect" and has_colon:
            self._expect(subject, value)
        elif key == "scores" and has_colon:
            self._claim((*self._place(), key), key)
            self._rounds[-1][key] = read_integers(value)
        elif key in ("totals", "winners") and has_colon:
            self._claim((key,), key)
            seats = key == "winners"
            self._heading[key] = read_seats(value, self._names) if seats else read_integers(value)
        else:
            raise FormatError(self._not_understood(key, word, has_colon))

    def _not_understood(self, key: str, word: str, has_colon: bool) -> str:
        if word in VERBS[:2]:
            return "a move must come after a deal"
        if word in _KEYWORDS and word != "round" and not has_colon:
            return f'this line needs a colon, as in "{word}{" 0" if word == "hand" else ""}: ..."'
        hint = suggestion(key, _KEYWORDS) or suggestion(word, (*_KEYWORDS, *VERBS, *self._names))
        if not hint and not self._rounds:
            hint = ' (start a title with "title:", or a comment with "#")'
        return f"{quoted(key)} is not part of the notation{hint}"

    def _place(self) -> Place:
        if not self._rounds:
            raise FormatError("this line must come after a deal")
        return "rounds", len(self._rounds) - 1

    def _start_round(self, number: str | None = None) -> None:
        self._finish_deal()
        due = 1 + sum(not played.get("rejected") for played in self._rounds[:10])
        if number is not None and len(self._rounds) <= 10 and read_integers(number) != (due,):
            raise FormatError(f"this is round {due}, not round {number[:9]}")
        self._rounds.append({"moves": []})
        self._hands, self._is_dealt = {}, False
        self.lines[self._place()] = self._number

    def _deal(self, hands: dict[int, Cards]) -> None:
        if not self._rounds or self._is_dealt or self._rounds[-1].get("rejected"):
            self._start_round()
        for seat in sorted(hands.keys() & self._hands.keys()):
            raise FormatError(f"seat {seat} already has a hand in this round")
        self._hands |= hands
        self.lines.setdefault((*self._place(), "hands"), self._number)

    def _before_moves(self, key: str, **fields: object) -> None:
        self._claim((*self._place(), key), key)
        if self._is_dealt:
            raise FormatError(f'"{key}" must come straight after the deal')
        self._rounds[-1].update(fields)

    def _finish_deal(self) -> Follower:
        if self._follower is None and self._rounds:
            chosen = ("first", "emptied_table", "short_hands")
            given = {key: self._heading[key] for key in chosen if key in self._heading}
            self._follower = Follower(evolve(self._default, **given))
        if self._follower and not self._is_dealt:
            played, place = self._rounds[-1], self._place()
            if (*place, "hands") not in self.lines:
                raise FormatError("this round has no deal", place=place)
            missing = [seat for seat in range(len(self._hands)) if seat not in self._hands]
            if missing:
                reason = f"seat {missing[0]} has no hand (seats count from 0)"
                raise FormatError(reason, place=(*place, "hands"))
            if self._heading.get("first", 0) >= max(len(self._hands), 1) and len(self._rounds) == 1:
                raise FormatError("the first player has no hand", place=("first",))
            played["hands"] = tuple(hand for _, hand in sorted(self._hands.items()))
            self._follower.follow(RoundRecord(**{**played, "moves": ()}))
            self._is_dealt = True
        return self._follower or Follower(self._default)

    def _move(self, label: str | None, text: str, comment: str | None) -> None:
        follower, moves = self._finish_deal(), self._rounds[-1]["moves"]
        if "scores" in self._rounds[-1]:
            raise FormatError('a move must come before the "scores" of its round')
        if label is None:
            seat, text = None, _MOVE_NUMBER.sub("", text, 1)
        else:
            known = label if label in self._names else _MOVE_NUMBER.sub("", label, 1)
            seat = read_seat(known, self._names)
        rejected = _REJECTED.search(text)
        clause = rejected[1].upper() if rejected and rejected[1] else None
        move, remark = read_move(_REJECTED.sub("", text), follower.sight(seat))
        place = (*self._place(), "moves", len(moves))
        self.lines[place] = self._number
        if remark:
            self.remarks[place] = remark
        moves.append(Entry(move, seat, bool(rejected), clause, comment=comment))
        follower.follow(moves[-1])

    def _expect(self, subject: str, value: str) -> None:
        place = self._place()
        self._finish_deal()
        played, moves = self._rounds[-1], self._rounds[-1]["moves"]
        earlier = (moves[-1].state if moves else played.get("state")) or Snapshot()
        key, state = read_expectation(earlier, subject, value, self._names, len(self._hands))
        if moves:
            place, moves[-1] = (*place, "moves", len(moves) - 1), evolve(moves[-1], state=state)
        else:
            played["state"] = state
        self.lines.setdefault((*place, "state", key), self._number)


def _is_title(folded: str) -> bool:
    """A first line is a title only if it cannot be a slip for a line that matters."""
    word = folded.partition(" ")[0]
    if word == "round":
        return not folded.removeprefix("round ").isdecimal()
    if re.search(r"\d ?/ ?\d+ +\d+ ?/|emptied", folded) or suggestion(folded, ["short hands"]):
        return False
    return len(folded.split()) > 3 or not suggestion(word, (*HEADINGS[1:], "round"))
