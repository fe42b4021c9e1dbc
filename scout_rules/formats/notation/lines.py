"""A line of the text notation: its parts, what kind of line it is, and why it is none."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scout_rules.formats.decoding import LONGEST_LINE, check_length, lines_of
from scout_rules.formats.errors import FormatError, quoted, suggestion
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import NO_PASS, ONLY_CARDS, OPENING_WORDS, PASS_WORDS
from scout_rules.formats.notation.phrasing import starts_with_verb, without_full_stop

COLON, HASH = re.compile("[:\uff1a\ufe55]"), re.compile("[#\uff03\ufe5f]")
REJECTED = re.compile(r"(?:^| )\(?rejected(?: by)?(?: ([a-z]+-\d+))?\)?$")
STUCK = re.compile(r"(?:is |was |gets |got )?stuck|(?:can't|cannot|can not) (?:move|play)")
STARTS = re.compile(r"starts|started|begins|(?:goes|went|is) first")
OUT = re.compile(r"(?:^|[ ,;(-]{1,4}(?:and )?)(?:goes |went |is )?out\)?$")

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
SWITCHES = ("short hands", "hidden hands")
KEYWORDS = (*FORMS, *SWITCHES)

_OTHER_SPELLINGS = {
    "player": "players",
    "score": "scores",
    "total": "totals",
    "winner": "winners",
    "hands hidden": "hidden hands",
    "hidden hand": "hidden hands",
    "hidden-hands": "hidden hands",
    "hidden_hands": "hidden hands",
}
_MOVE_NUMBER = re.compile(r"(?:\(?\d+[.),]|[-*\u2022])(?: |(?=\D))")
# A dash that touches a number is its sign.
_AFTER_A_NAME = re.compile(r"^(?:[ ,>]|-(?!\d))+")
_NUMBER_WORDS = {
    word: str(number)
    for words in ("one two three four five", "first second third fourth fifth", "一 二 三 四 五")
    for number, word in enumerate(words.split(), 1)
}
_NUMBER = "|".join([r"\d+", *_NUMBER_WORDS])
ROUND = (
    rf"(?:round:?|rd\.?|r(?=\d)) ?(?:{_NUMBER})(?:(?: of | ?/ ?)\d)?"
    rf"|(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth) round"
    rf"|第 ?(?:{_NUMBER}) ?(?:局|輪|轮|回合|ラウンド)"
)
_ROUND = re.compile(rf"[-=*_~\[ ]*+(?:{ROUND})[-=*_~\].: ]*+")
_ROUND_SCORES = re.compile(r"round (?:\d )?scores?")
_RULE = re.compile(r"(?:[-=*_~] ?){3,}+|```\w*")


class Line(NamedTuple):
    number: int
    text: str
    """As it was typed."""
    label: str
    """What comes before the colon, or all of a line that has none. Folded, like the value."""
    value: str | None
    """What comes after the colon, up to any comment."""
    comment: str

    @property
    def key(self) -> str:
        """The label, as the notation spells its keywords."""
        label = without_full_stop(self.label)
        if _ROUND_SCORES.fullmatch(label):
            return "scores"
        if label in SWITCHES:
            return label
        return _OTHER_SPELLINGS.get(label, self.label)

    @property
    def code(self) -> str:
        """All but the comment, folded."""
        return self.label if self.value is None else f"{self.label}: {self.value}".rstrip()

    @property
    def typed_value(self) -> str:
        """All that comes after the colon, comment included."""
        return COLON.split(self.text, 1)[-1]

    @property
    def round_number(self) -> str | None:
        # In "Round #2" the number is a comment.
        code = f"round {fold(self.comment)}" if self.code == "round" else self.code
        if not _ROUND.fullmatch(code):
            return None
        number: str = re.findall(_NUMBER, code)[0]
        return _NUMBER_WORDS.get(number, number)

    @property
    def is_deal(self) -> bool:
        return self.value is not None and (self.label == "deal" or self.label.startswith("hand "))

    @property
    def is_rule(self) -> bool:
        """Whether it only divides the page, like `---`."""
        return bool(_RULE.fullmatch(self.code))


def read_lines(text: str) -> Iterator[Line]:
    """Those that say something."""
    for number, typed in lines_of(text):
        code, *comment = HASH.split(typed, 1)
        before, *after = COLON.split(code, 1)
        try:
            label = fold(check_length(before))
            if label not in ("title", "meta"):
                check_length(code)
        except FormatError as error:
            raise error.on_line(number) from None
        if label or after:
            value = fold(after[0][:LONGEST_LINE]) if after else None
            yield Line(number, typed, label, value, "".join(comment))


def unnumbered(folded: str) -> str:
    """Without the number or the bullet of a list."""
    number = _MOVE_NUMBER.match(folded)
    return folded[number.end() :] if number else folded


def is_keyword(folded: str) -> bool:
    """Whether a name could be taken for part of the notation."""
    reserved = (*FORMS, *_OTHER_SPELLINGS, "short", "hidden", "none", "empty", "-")
    is_reserved = folded.partition(" ")[0].rstrip(".") in reserved
    return is_reserved or starts_with_verb(folded) or unnumbered(folded) != folded


def mover_and_move(line: Line, names: Sequence[str]) -> tuple[str | None, str] | None:
    """Who moves, if the line says, and the words of the move; `None` if it is no move."""
    label, value = line.label, line.value
    if line.round_number:
        return None
    if label in names and value is not None and starts_with_verb(value):
        lists_players = label in ("flip", "winners") and value.partition(",")[0] in names
        return None if lists_players else (label, value)
    if value is not None and (line.key.partition(" ")[0] in FORMS or line.key in SWITCHES):
        return None
    who = label if label in names else unnumbered(label)
    if who not in names and re.sub(r"^\d+ ", "", who) in names:
        who = who.partition(" ")[2]
    if value is not None and (who in names or who.removeprefix("seat ").isdecimal()):
        return who, value
    code = unnumbered(line.code)
    for name in names:
        rest = code.removeprefix(name)
        deed = _AFTER_A_NAME.sub("", rest)
        if (
            rest != code
            and _is_deed(deed)
            and not _joins(name, rest)
            and not _is_notation(name, deed)
        ):
            return name, deed
    if value is not None and starts_with_verb(value) and not starts_with_verb(who):
        return who, value
    return (None, code) if starts_with_verb(code) else None


def _joins(name: str, rest: str) -> bool:
    """Whether the name is only the start of a longer word. Chinese needs no space after it."""
    return (name[-1] + rest[0]).isascii() and rest[0].isalnum()


def _is_notation(name: str, deed: str) -> bool:
    """`show 6` and `rejected SHOW-2` keep their meaning, even if someone is called that."""
    only_cards = ONLY_CARDS.fullmatch(without_full_stop(deed))
    return name == "rejected" or (is_keyword(name) and bool(only_cards))


def _is_deed(words: str) -> bool:
    words = without_full_stop(words)
    is_other = any(each.fullmatch(words) for each in (STUCK, STARTS, OUT, ONLY_CARDS))
    return starts_with_verb(words) or words in (*PASS_WORDS, *OPENING_WORDS) or is_other


def why_not_understood(line: Line, names: Sequence[str], is_dealt: bool, is_first: bool) -> str:
    text = unnumbered(line.label)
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
    if re.match(r"\d+ s(how|cout)", text):
        return 'put a colon after a seat, as in "1: show 5 6", or a full stop after a move number'
    if any(re.match(rf"{re.escape(name)} [-+]\d", text) for name in names):
        return 'say what these numbers are: start the line with "scores:" or "totals:"'
    if any(text.startswith(f"{name} ") for name in names):
        return 'write a move like "Ann: show 5 6" or "Ann: scout 9 to 0"'
    if (keyword := _OTHER_SPELLINGS.get(word, word)) in FORMS:
        return f"write this line like {quoted(FORMS[keyword])}{title or remark}"
    if word in PASS_WORDS:
        return NO_PASS
    if re.match(r"\d+ ?/(?!\d+/)", text):
        return 'cards belong on a "hand" or "deal" line, which cannot be broken in two'
    hint = suggestion(text, KEYWORDS) or suggestion(word, (*KEYWORDS, "show", "scout", *names))
    advice = title or ("" if hint else '; start a comment with "#"')
    return f"{quoted(text)} is not part of the notation{hint}{advice}"
