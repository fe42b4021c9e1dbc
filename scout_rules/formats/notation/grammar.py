"""The shapes of a move. All text here has been folded."""

import re
from typing import cast

from scout_rules.formats.errors import FormatError, quoted, suggestion
from scout_rules.formats.named_moves import NamedMove, NamedScout, NamedShow
from scout_rules.formats.notation.words import read_integer, read_named_card
from scout_rules.rules.position import End

NO_PASS = "there is no pass: a turn is a show, a scout, or Scout & Show"
OPENING = 'the opening choices go with the deal: list who turned their hand over under "flip"'
REJECTED = re.compile(r"(?:^| )rejected(?: ([a-z]+-\d+))?$")

_CARD = r"(?:\d+/\d+|10|\d)"
_SCOUT = (
    rf"scout(?: position (?P<index>\d+)|(?: (?P<end>left|right))?(?: (?P<card>{_CARD}))?)"
    r"(?P<turned> turned(?: to (?P<other>\d+)(?= to ))?)?"
    r"(?: (?P<to>to|to position) (?P<at>\d+))?"
    r"(?(turned)|(?P<last> turned)?)"
)
_SHOW = (
    r"show (?:positions (?P<indices>\d+(?: \d+)*)"
    rf"|(?:(?P<count>\d+) cards?(?= at)|nothing|(?P<cards>{_CARD}(?: {_CARD})*))"
    r"(?: at (?P<start>\d+))?)"
)
_MOVE = re.compile(rf"(?P<scout>{_SCOUT})?(?:(?(scout) and )(?P<show>{_SHOW}))?")
_WORDS = ("left", "right", "turned", "position", "positions", "cards", "card", "nothing", "show")


def is_move(words: str) -> bool:
    """Whether these words are a move, perhaps marked as rejected, in any position at all."""
    words = REJECTED.sub("", words)
    return words in ("keep", "flip", "pass") or bool(words and _MOVE.fullmatch(words))


def match_move(words: str) -> re.Match[str]:
    """A scout, a show, or both."""
    match = _MOVE.fullmatch(words) if words else None
    if match is None:
        raise FormatError(_why_no_move(words))
    return match


def named_parts(move: re.Match[str]) -> NamedMove:
    """The cards, the end and the positions that it names."""
    at, start = (read_integer(move[key]) if move[key] else None for key in ("at", "start"))
    card = read_named_card(move["card"]) if move["card"] else None
    scout = NamedScout(card, cast("End", move["end"]), bool(move["turned"] or move["last"]), at)
    show = NamedShow([*map(read_named_card, (move["cards"] or "").split())], start)
    return NamedMove(scout if move["scout"] else None, show if move["show"] else None)


def is_turned_to(move: re.Match[str]) -> bool:
    """In `turned to 4`, the 4 may be a position or the number that comes up."""
    return bool(move["turned"]) and not move["other"] and move["to"] == "to"


def _why_no_move(words: str) -> str:
    verb, _, rest = words.partition(" ")
    if verb == "pass":
        return NO_PASS
    if verb in ("keep", "flip"):
        return OPENING
    if verb not in ("show", "scout"):
        hint = suggestion(verb, ("show", "scout"))
        return f'a move starts with "show" or "scout", unlike {quoted(words)}{hint}'
    if rest.count("turned") > 1:
        return 'say "turned" once'
    if re.search(r"\b(?:to|at|position) -\d", rest):
        return "a position is a number, counted from 0 at the left"
    if number := re.search(r"(?:show|scout)(?: \d+)*? (?!10\b)(\d\d+)\b(?!/| card)", words):
        return f"expected a value from 1 to 10, not {quoted(number[1])}: put a space between cards"
    unknown = [word for word in rest.split()[:10] if word not in (*_WORDS, "and", "to", "at")]
    hint = next(filter(None, (suggestion(word, _WORDS) for word in unknown)), "")
    examples = '"show 5 6" or "show 5 6 at 2"'
    if verb == "scout":
        examples = '"scout 9", "scout left to 0" or "scout 9/4 to 2 turned and show 5 4"'
    advice = hint or '; start any remark with "#"'
    return f"write a {verb} like {examples}, not {quoted(words)}{advice}"
