"""Telling what kind of line a line of the text notation is, and why it is none."""

import re
from difflib import get_close_matches

from scout_rules.formats.errors import quoted, suggestion
from scout_rules.formats.notation.grammar import NO_PASS
from scout_rules.formats.notation.headings import HEADINGS

VERBS = ("show", "scout", "flip")

COLON, HASH = re.compile("[:\uff1a\ufe55]"), re.compile("[#\uff03\ufe5f]")
REJECTED = re.compile(r"(?:^| )\(?rejected(?: by)?(?: ([a-z]+-\d+))?\)?$")

_MOVE_NUMBER = re.compile(r"\d+[.)](?: |(?=\D))")
_STATEMENTS = ("round", "deal", "hand", "flip", "rejected", "expect", "scores", "totals", "winners")
_KEYWORDS = (*HEADINGS, "short hands", *_STATEMENTS)
_FORMS = {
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
# A title that was meant as one of these would change the game, or drop a claim, in silence.
_NO_TITLE = [*(word for word in _FORMS if word not in ("title", "round")), "show"]
_NOTATION = re.compile(r"\d ?/ ?\d+[ ,|]+\d+ ?/|emptied|^round \d+$|^scout .* (?:to|at) \d")


def unnumbered(folded: str) -> str:
    number = _MOVE_NUMBER.match(folded)
    return folded[number.end() :] if number else folded


def is_keyword(folded: str) -> bool:
    """Whether a name could be taken for part of the notation."""
    reserved = (*_KEYWORDS, *VERBS, "short", "none", "empty", "-")
    return folded.partition(" ")[0] in reserved or unnumbered(folded) != folded


def is_move(key: str, value: str | None, names: list[str]) -> bool:
    """`key` is what comes before the colon, and `value` is `None` if there is no colon."""
    if value is None:
        return unnumbered(key).partition(" ")[0] in VERBS
    if key in names and value.startswith(("show ", "scout ")):
        return not (key in ("flip", "winners") and value.partition(",")[0] in names)
    if key.partition(" ")[0] in _KEYWORDS or key == "short hands":
        return False
    who = unnumbered(key)
    is_seat = key in names or who in names or who.removeprefix("seat ").isdecimal()
    return is_seat or value.partition(" ")[0] in VERBS


def is_title(folded: str) -> bool:
    """A first line is a title only if it cannot be a slip for a line that matters."""
    text = unnumbered(re.sub(r"(?<=\d):(?=\d\d)", ".", folded))  # A time of day has a colon.
    return not (
        ":" in text
        or _NOTATION.search(text)
        or get_close_matches(text[:60], ["short hands"], 1, 0.75)
        or get_close_matches(text.partition(" ")[0][:60], _NO_TITLE, 1, 0.75)
    )


def why_not_understood(key: str, names: list[str], is_dealt: bool, is_first: bool) -> str:
    text = unnumbered(key)
    word = text.partition(" ")[0]
    title = '; if it is a title, start it with "title:"' if is_first else ""
    if word in VERBS[:2] and not is_dealt:
        return f"a move must come after a deal{title}"
    if any(text.startswith(f"{name} ") for name in names) or re.match(r"\d+ s(how|cout)", text):
        return 'put a colon after the player, as in "Ann: show 5 6"'
    if text in names or text.isdecimal():
        return f"a move must come after a deal, and a hand is written like {quoted(_FORMS['hand'])}"
    if word in _FORMS:
        return f"write this line like {quoted(_FORMS[word])}{title}"
    if word == "pass":
        return NO_PASS
    if re.match(r"\d+ ?/", text):
        return 'cards belong on a "hand" or "deal" line, which cannot be broken in two'
    hint = suggestion(text, _KEYWORDS) or suggestion(word, (*_KEYWORDS, *VERBS, *names))
    return f"{quoted(text)} is not part of the notation{hint}" + (
        title or ("" if hint else '; start a comment with "#"')
    )
