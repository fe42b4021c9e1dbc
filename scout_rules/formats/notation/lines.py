"""A line of the text notation: its parts, what kind of line it is, and why it is none."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scout_rules.formats.decoding import LONGEST_LINE, check_length, lines_of
from scout_rules.formats.errors import FormatError, quoted, suggestion
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import NO_PASS, is_move
from scout_rules.formats.notation.words import not_a_player

COLON, HASH = re.compile("[:\uff1a\ufe55]"), re.compile("[#\uff03\ufe5f]")
ROUND = re.compile(r"(?P<within>in )?round (?P<number>\d+)")

FORMS = {
    "title": "title: Friday's game",
    "format": "format: 1",
    "players": "players: Ann, Bo, Cy",
    "first": "first: Bo",
    "seed": "seed: 1",
    "reading": "reading: emptied-table=continues",
    "clauses": "clauses: END-2",
    "meta": 'meta: {"any": "JSON"}',
    "round": "round 2",
    "deal": "deal: 7/2 7/3 | 3/1 5/1",
    "hand": "hand 0: 7/2 7/3 1/9",
    "flip": "flip: 0, 2",
    "rejected": "rejected SETUP-2",
    "expect": "expect turn: 1",
    "scores": "scores: 2 -3 -3",
    "totals": "totals: 5 -1 2",
    "winners": "winners: 0",
}
HEADINGS = ("title", "format", "players", "first", "seed", "reading", "clauses", "meta")
FREE_TEXT = ("title", "meta")
SWITCHES = ("short hands", "hidden hands")
KEYWORDS = (*FORMS, *SWITCHES)


class Line(NamedTuple):
    number: int
    text: str
    label: str
    """What comes before the colon, or all of a line that has none. Folded, like the value."""
    value: str | None
    """What comes after the colon, up to any comment."""
    comment: str

    @property
    def code(self) -> str:
        """All but the comment, folded."""
        return self.label if self.value is None else f"{self.label}: {self.value}".rstrip()

    @property
    def typed_value(self) -> str:
        """All that comes after the colon, comment included."""
        return COLON.split(self.text, 1)[-1]

    @property
    def is_deal(self) -> bool:
        return self.value is not None and (self.label == "deal" or self.label.startswith("hand "))

    @property
    def is_heading(self) -> bool:
        return self.label in SWITCHES or (self.label in HEADINGS and self.value is not None)


def split_line(number: int, text: str) -> Line:
    code, *comment = HASH.split(text, 1)
    before, *after = COLON.split(code, 1)
    try:
        label = fold(check_length(before))
        if label not in FREE_TEXT:
            check_length(code)
    except FormatError as error:
        raise error.on_line(number) from None
    value = fold(after[0][:LONGEST_LINE]) if after else None
    return Line(number, text, label, value, "".join(comment))


def read_lines(text: str) -> Iterator[Line]:
    """Those that say something."""
    return (line for each in lines_of(text) if (line := split_line(*each)).code)


def is_keyword(folded: str) -> bool:
    """Whether a name or a label could be taken for part of the notation."""
    return folded in SWITCHES or folded.partition(" ")[0] in (*FORMS, "show", "scout")


def mover_and_move(line: Line, names: Sequence[str]) -> tuple[str | None, str] | None:
    """Who moves, if the line says, and the words of the move; `None` if it is no move."""
    label, value = line.label, line.value
    if value is None:
        return (None, label) if label.partition(" ")[0] in ("show", "scout", "flip") else None
    if is_keyword(label):
        lists_a_player = label in ("flip", "winners") and value in names
        return (label, value) if label in names and is_move(value) and not lists_a_player else None
    is_seat = label in names or label.removeprefix("seat ").isdecimal()
    return (label, value) if is_seat else None


def why_not_understood(line: Line, names: Sequence[str], is_dealt: bool, is_first: bool) -> str:
    text = line.label
    word = text.partition(" ")[0]
    title = '; if it is a title, start it with "title:"' if is_first else ""
    remark = ', and start any remark with "#"' if word == "round" else ""
    if word in ("show", "scout") and not is_dealt:
        return f'a move must come after a deal, or after the line "hidden hands"{title}'
    if text in names or text.isdecimal():
        return (
            'a move must come after a deal, or after the line "hidden hands", '
            f"and a hand is written like {quoted(FORMS['hand'])}"
        )
    if is_move(line.value or ""):
        return not_a_player(text, names)
    if re.match(r"\d+ s(how|cout)", text):
        return 'put a colon after a seat, as in "1: show 5 6", or a full stop after a move number'
    if any(re.match(rf"{re.escape(name)} [-+]\d", text) for name in names):
        return 'say what these numbers are: start the line with "scores:" or "totals:"'
    if any(text.startswith(f"{name} ") for name in names):
        return 'write a move like "Ann: show 5 6" or "Ann: scout 9 to 0"'
    if word in FORMS:
        return f"write this line like {quoted(FORMS[word])}{title or remark}"
    if text.startswith(("{", "[{")):
        return 'nothing may come before JSON: a title goes in "name"'
    if word == "pass":
        return NO_PASS
    if re.match(r"\d+ ?/(?!\d+/)", text):
        return 'cards belong on a "hand" or "deal" line, which cannot be broken in two'
    hint = suggestion(text, KEYWORDS) or suggestion(word, (*KEYWORDS, "show", "scout", *names))
    advice = title or ("" if hint else '; start a comment with "#"')
    return f"{quoted(text)} is not part of the notation{hint}{advice}"
