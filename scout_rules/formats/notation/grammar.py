"""The shapes of a show and a scout, in the notation's own words."""

import re

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError, quoted, suggestion
from scout_rules.formats.notation.words import read_named_card
from scout_rules.rules.position import ENDS, End

NO_PASS = "there is no pass: a turn is a show, a scout, or Scout & Show"
OPENING = 'the opening choices go with the deal: list who turned their hand over under "flip"'
OPENING_WORDS = ("keep", "keeps", "kept", "flip", "flips", "flipped")
PASS_WORDS = ("pass", "passes", "passed")
ONLY_CARDS = re.compile(r"\d[-\d ,/]*")

_TURNED = "(?:turned|flipped|flip)(?: over)?"
_SCOUT = re.compile(
    r"scout(?: position (?P<index>\S+)"
    r"|(?: (?:from )?(?P<end>left|right)(?: end| card)?)?"
    r"(?: (?P<card>(?!(?:to|at|show|from|turned|flipped|flip)\b)\S+))?"
    r"(?: (?:from |on )?(?P<end_after>left|right)(?: end)?)?)"
    rf"(?P<flip> {_TURNED}(?: to (?P<up>\d+)(?= (?:to|at) ))?)?"
    r"(?: (?P<to>(?:to|at)(?: position)?) (?P<at>\S+))?"
    rf"(?P<flip_after> {_TURNED})?"
    r"(?: (?P<show>show(?: .*)?))?"
)
_SHOW = re.compile(
    r"show (?:positions (?P<indices>.+)|(?P<count>\S+) cards? at (?P<start>\S+)"
    r"|(?P<cards>.+?)(?: at (?P<at>\S+))?)"
)
# Such as 543. One from 11 to 20 is more likely a slip for a single value.
_RUN_TOGETHER = re.compile(r"(?!1\d$)(?:10|[1-9]){2,}")


def match_show(words: str) -> re.Match[str]:
    match = _SHOW.fullmatch(words)
    if match is None:
        raise FormatError(f'write a show like "show 5 6" or "show 5 6 at 2", not {quoted(words)}')
    return match


def match_scout(words: str) -> re.Match[str]:
    match = _SCOUT.fullmatch(words)
    if match is None or (match["end"] and match["end_after"]):
        raise FormatError(
            f'write a scout like "scout 9", "scout left to 0" or '
            f'"scout 9/4 to 2 turned and show 5 4", '
            f'not {quoted(words)}; start any remark with "#"'
        )
    if match["flip"] and match["flip_after"]:
        raise FormatError('say "turned" once')
    return match


def cards_shown(show: re.Match[str]) -> tuple[NamedCard, ...]:
    return cards_named(show["cards"].split())


def cards_named(words: list[str]) -> tuple[NamedCard, ...]:
    if len(words) == 1 and _RUN_TOGETHER.fullmatch(words[0]):
        words = re.findall("10|.", words[0])
    return tuple(map(read_named_card, words))


def card_scouted(scout: re.Match[str]) -> NamedCard | None:
    word = scout["card"]
    if word and not word[0].isdecimal():
        hint = suggestion(word, ENDS)
        raise FormatError(f'expected "left", "right" or a card, not {quoted(word)}{hint}')
    return read_named_card(word) if word else None


def end_scouted(scout: re.Match[str]) -> End | None:
    return next((end for end in ENDS if end in (scout["end"], scout["end_after"])), None)


def not_a_move(words: str) -> FormatError:
    verb = words.partition(" ")[0]
    if verb in PASS_WORDS:
        return FormatError(NO_PASS)
    if verb in OPENING_WORDS:
        return FormatError(OPENING)
    hint = suggestion(verb, ("show", "scout"))
    return FormatError(f'a move starts with "show" or "scout", unlike {quoted(words)}{hint}')
