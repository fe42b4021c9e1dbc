"""Reading one game in the text notation, a line at a time. spec/notation.md defines it."""

from collections.abc import Sequence
from typing import Any

from scout_rules._wording import counted
from scout_rules.formats.errors import FormatError, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.notation.grammar import REJECTED
from scout_rules.formats.notation.headings import read_heading
from scout_rules.formats.notation.lines import (
    FREE_TEXT,
    ROUND,
    Line,
    mover_and_move,
    read_lines,
    why_not_understood,
)
from scout_rules.formats.notation.rounds import RoundReader, Source
from scout_rules.formats.notation.tracker import PositionTracker
from scout_rules.formats.notation.words import (
    parse_cards,
    read_by_seat,
    read_free_text,
    read_integer,
    read_seat,
    read_seats,
)
from scout_rules.formats.record import Record, first_to_move
from scout_rules.rules.cards import Cards
from scout_rules.rules.position import EmptiedTable

NO_DEAL = 'or, if you wrote only what an onlooker saw, begin with the line "hidden hands"'


def read_notation(text: str) -> Record:
    """One game in the grammar alone, such as `to_text` writes. Raises `FormatError`."""
    return TextReader([*read_lines(text)], "ends").read()


class TextReader:
    """Reads one record. Afterwards `source` tells where its parts stood."""

    def __init__(self, lines: Sequence[Line], emptied_table: EmptiedTable) -> None:
        self.source = Source()
        self._lines, self._emptied_table = lines, emptied_table
        self._heading: dict[str, Any] = {}
        self._rounds: list[RoundReader] = []
        self._counted = 0  # The deals that are finished and not marked as rejected.
        self._tracker: PositionTracker | None = None
        self._closed_by: str | None = None

    def read(self) -> Record:
        try:
            return self._read()
        except FormatError as error:
            number = self.source.line_of(error.place) or self.source.number
            raise FormatError(error.reason, number, clause=error.clause) from None

    def _read(self) -> Record:
        for line in self._lines:
            self.source.number = line.number
            self._line(line)
        if not self._rounds and not self._is_hidden:
            raise FormatError(f'there is no deal: write "deal: 7/2 7/3 | 3/1 5/1", {NO_DEAL}')
        self._dealt_round()
        rounds = tuple(each.finished() for each in self._rounds)
        self._heading.pop("count", None)
        if self._is_hidden:
            self._heading.setdefault("first", first_to_move(rounds))
        return Record(rounds, **self._heading)

    @property
    def _is_hidden(self) -> bool:
        return bool(self._heading.get("hidden_hands"))

    def _line(self, line: Line) -> None:
        is_free_text = line.label in FREE_TEXT and not self._rounds
        may_move = (self._rounds or self._is_hidden) and not is_free_text
        if may_move and (move := mover_and_move(line, self.source.names)):
            self._move(*move, line.comment)
        elif line.is_heading:
            self._heading_line(line)
        elif found := ROUND.fullmatch(line.code):
            follow = self._be_in_round if found["within"] else self._start_round
            follow(read_integer(found["number"]))
        elif rejected := REJECTED.fullmatch(line.code):
            self._round().reject(rejected[1] and rejected[1].upper())
        elif line.value is None or not self._statement(line.label, line.value):
            is_dealt, is_first = bool(self._rounds), not self.source.lines
            raise FormatError(why_not_understood(line, self.source.names, is_dealt, is_first))

    def _statement(self, key: str, value: str) -> bool:
        """Whether it is one."""
        names, (word, _, subject) = self.source.names, key.partition(" ")
        if key == "deal":
            self._deal(dict(enumerate(map(parse_cards, value.split("|") if value else ()))))
        elif word == "hand" and subject:
            self._deal({read_seat(subject, names): parse_cards(value)})
        elif key == "flip":
            self._round().flip(read_seats(value, names))
        elif word == "expect":
            self._dealt_round().expect(subject, value)
        elif key == "scores":
            self._round().score(read_by_seat(value, names))
        elif key in ("totals", "winners"):
            read = read_seats if key == "winners" else read_by_seat
            self._set(key, {key: read(value, names)})
            self._closed_by = key if self._rounds else None
        else:
            return False
        return True

    def _heading_line(self, line: Line) -> None:
        if self._rounds:
            later = ": later rounds follow from it" if line.label == "first" else ""
            first = "round" if self._is_hidden or line.label == "hidden hands" else "deal"
            raise FormatError(f'"{line.label}" must come before the first {first}{later}')
        self._set(line.label, read_heading(line, self.source.names))
        self.source.typed_names = self._heading.get("names", ())
        self.source.names = [*map(fold, self.source.typed_names)]

    def _set(self, key: str, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            self.source.claim((name,), key)
            self._heading[name] = value

    def _round(self) -> RoundReader:
        if self._is_hidden and not self._rounds:
            self._start_round()
        if not self._rounds:
            raise FormatError(f"this line must come after a deal, {NO_DEAL}")
        return self._rounds[-1]

    def _dealt_round(self) -> RoundReader:
        """The latest round, once its deal is seen to be whole."""
        played = self._round()
        if played.is_dealt:
            return played
        if (*played.place, "hands") not in self.source.lines:
            raise FormatError(
                f"this round has no deal: write the hands, {NO_DEAL}", place=played.place
            )
        self._check_seats(played)
        if self._tracker is None and not self._is_hidden:
            first, is_short = self._heading.get("first", 0), self._heading.get("short_hands", False)
            reading = self._heading.get("emptied_table", self._emptied_table)
            self._tracker = PositionTracker(GameSoFar(first, reading, is_short))
        played.begin_play(self._tracker)
        self._counted += not played.is_rejected
        return played

    def _check_open(self) -> None:
        if key := self._closed_by:
            reason = f'"{key}" goes at the end of the record: part-way, write "expect {key}: ..."'
            raise FormatError(reason, place=(key,))

    def _start_round(self, number: int | None = None) -> None:
        self._check_open()
        if self._rounds:
            self._dealt_round()
        if number not in (None, self._counted + 1):
            raise FormatError(f"this is round {self._counted + 1}, not round {number}")
        self._rounds.append(RoundReader(self.source, ("rounds", len(self._rounds))))
        if self._is_hidden:
            self._rounds[-1].deal(dict.fromkeys(range(self._player_count()), ()))

    def _be_in_round(self, number: int) -> None:
        """On a score sheet, nothing else says that the next round has begun."""
        if self._rounds or not self._is_hidden:
            self._dealt_round()
        if self._is_hidden and number == self._counted + 1:
            self._start_round()
        elif number != self._counted:
            raise FormatError(f"this is round {self._counted or 1}, not round {number}")

    def _player_count(self) -> int:
        if len(self.source.names) == 1:
            raise FormatError("put commas between the names", place=("names",))
        if not self.source.names and "count" not in self._heading:
            raise FormatError(
                'list the players above this line: "players: Ann, Bo, Cy", or "players: 3"'
            )
        return len(self.source.names) or int(self._heading["count"])

    def _deal(self, hands: dict[int, Cards]) -> None:
        if self._is_hidden:
            raise FormatError(
                'a record with "hidden hands" has no deal: leave out one or the other'
            )
        if not self._rounds or self._rounds[-1].is_dealt or self._rounds[-1].is_rejected:
            self._start_round()
        self._rounds[-1].deal(hands)

    def _check_seats(self, played: RoundReader) -> None:
        names, dealt = self.source.names, len(played.hands)
        is_round_one = not self._counted and not played.is_rejected
        if is_round_one and len(names) == 1 and dealt > 1:
            raise FormatError("put commas between the names", place=("names",))
        for seat in range(max(dealt, len(names)) if is_round_one else dealt):
            if seat not in played.hands:
                counting = "" if names else " (seats count from 0)"
                reason = f"{self.source.name_of(seat)} has no hand{counting}"
                raise FormatError(reason, place=(*played.place, "hands"))
        if is_round_one and self._heading.get("count", dealt) != dealt:
            kind = "names are" if self._is_hidden else "deal is"
            raise FormatError(f"the {kind} for {counted(dealt, 'player')}", place=("count",))
        if not self._counted and self._heading.get("first", 0) >= max(dealt, 1):
            raise FormatError("the first player has no hand (seats count from 0)", place=("first",))

    def _move(self, mover: str | None, words: str, comment: str) -> None:
        if mover is not None and words[:1].isdecimal() and "/" in words and not self._is_hidden:
            raise FormatError(f'start a hand with "hand", as in {quoted(f"hand {mover}: 7/2 1/9")}')
        self._check_open()
        if words == "keep" and mover is not None and not self._round().has_moves:
            read_seat(mover, self.source.names, len(self._round().hands))
            return  # Whoever is not said to flip has kept their hand.
        self._dealt_round().move(mover, words, read_free_text(comment) if comment.strip() else None)
