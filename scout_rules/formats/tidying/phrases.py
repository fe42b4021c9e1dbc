"""The everyday forms. Each is a whole phrase, so no word is ever skipped on its own.

A pattern is a regular expression for folded text. In it `<cards>` stands for any phrase under that
key of the table, which is tidied in turn, and `<card>` and the other keys of `WORDS` for one word.
The first pattern that fits is taken. The tests read every example, and hold every phrase to keeping
the numbers and the ways up that were typed.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from scout_rules.formats.errors import FormatError, quoted
from scout_rules.formats.notation.lines import KEYWORDS
from scout_rules.rules.sets import is_match, is_run, is_single


class Phrase(NamedTuple):
    example: str
    pattern: str
    reads: str | Callable[..., str]
    """A template or a function of the parts. A function may refuse them with `FormatError`."""
    before: str = ""
    """Lines that the phrase implies, ahead of its own."""
    after: str = ""
    only: tuple[str, ...] = ()
    """Where it applies: with `hidden` hands or a `deal`, and in the `opening` of a round."""


NUMBER_WORDS = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth",
        "一 二 三 四 五",
    )
    for number, word in enumerate(words.split(), 1)
}
NUMBER = "|".join([r"\d+", *NUMBER_WORDS])
FULL_STOPS = " .。!;,"
_CARD = r"\d+(?: ?/ ?\d+)?"
_SIGNED = r"[-+]?\d+"
WORDS = {
    "card": _CARD,
    "end": "left|right",
    "place": r"\d+",
    "points": _SIGNED,
    "value": NUMBER,
    "count": NUMBER,
    "clause": r"[a-z]+-\d+",
    "round": (
        rf"(?:round:?|rd\.?|r(?=\d)) ?(?:{NUMBER})(?:(?: of | ?/ ?)\d)?"
        r"|(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth) round"
        rf"|第 ?(?:{NUMBER}) ?(?:局|輪|轮|回合|ラウンド)"
    ),
}

_SHOW = (
    r"(?<![a-z])(?:show(?:s|ed)?|play(?:s|ed)?|(?:lays|laid)(?: down)?|puts? down|展演|演出"
    r"|(?:leads|led)(?: with)?|(?:opens|opened|starts|started|beats? (?:it|that)) with)(?![a-z])"
)
_SCOUT = r"(?:scout(?:s|ed)?|takes?|took|搜查|挖角|招募)(?![a-z])"
_BOTH = (
    rf"(?:use[sd] )?(?:{_SCOUT}[ -]?(?:and|[&+/並并])[ -]?{_SHOW}"
    r"|s ?(?:and|[&+n/]) ?s(?![a-z])|double action|ダブルアクション)"
)
_FIRST_HALF = rf"{_BOTH}[ :(,]*+(?:{_SCOUT})?[ :]*+<scout>"
_AND_SHOW = rf"(?:[ ,;:.&+並并-]|\band\b|\bthen\b)*+{_SHOW}[ :]*+<show>\)?"
# A comma, a stroke or an arrow has other uses, so it parts the halves only before several cards.
_AND_CARDS = (
    r"[ ,]{0,2}(?:[;:&]|\b(?:and )?then|\band|(?:,| /|->|→)(?= ?(?:\d++[ -]\d|\d{3}))) ?(?=\d)"
)
_VERB = rf"(?={_BOTH}|{_SHOW}|{_SCOUT})"
_ALSO = r"<scout>(?:^|[ ,;(]++)"
# A dash that touches a number is its sign. Chinese needs no space after a name.
_WHO = r"<who>(?:(?<![a-z\d])|(?![a-z\d]))(?:[ ,:>]|-(?!\d))*+"
_HAND = r"(?: (?:her|his|their|the|my) (?:hand|cards))"
_FLIPS = (
    rf"(?:flip(?:s|ped)?(?:{_HAND}(?: over)?)?|turn(?:s|ed)?(?:{_HAND}(?: over)?| over{_HAND}))"
)
_KEEPS = rf"(?:keeps?|kept){_HAND}?"
_OUT = r"(?:goes |went |is )?out"
_BOTH_HALVES = "scout {scout} and show {show}"
_OWNER, _IN_ROUND = "expect owner: {owner}", "in round {round}"
_WENT_OUT = "expect ending: END-1\nexpect owner: {who}"
_REJECTED = r"\(?rejected:?(?: by)?(?: <clause>)?\)?"
_SCORES = r"(?:scores?|points)"
_NUMBERS = r"(?![a-z])(?::| ?=| -(?= \D))? ?(?=$|.*\d\D+\d)<numbers>"
_UP_TO_TEN = r"(?!\d\d(?<!10)|\d{3})"
_PLURAL = r"(?:'s|e?s)"
POINTS = r" ?[:=(]? ?<points>\)?(?: ?points?| ?pts?)?"


def _described(kind: str, cards: str) -> str:
    """The cards must be what they are called, or there is no telling which is meant."""
    values = tuple(int(card.partition("/")[0]) for card in re.findall(_CARD, cards))
    fits = {
        "single": is_single(values),
        "pair": is_match(values) and len(values) == 2,
        "match": is_match(values),
        "run": is_run(values),
    }
    if not fits[kind]:
        what = f"{quoted(cards)} is not a {kind}" if cards else f"the {kind} has no values"
        raise FormatError(f'{what}: write every card, as in "show 3 4 5"')
    return cards


def _joined_by_dashes(typed: str) -> str:
    cards = typed.replace(" ", "").split("-")
    if len(cards) == 2 and "/" not in typed and abs(int(cards[0]) - int(cards[1])) > 1:
        raise FormatError(
            f"{quoted(typed)} could mean a run, two cards or one: "
            'write every value, as in "3 4 5", or a card as in "3/5"'
        )
    return " ".join(cards)


def _with_other_number(scout: str, value: str) -> str:
    if not re.fullmatch(rf"(?:left |right )?(?!{value}$)\d+", scout):
        raise FormatError(f'name the card by both numbers, as in "scout 9/{value} to 0 turned"')
    return f"{scout}/{value} turned"


def _half_a_move() -> str:
    raise FormatError('write both halves, as in "scout 9 and show 5 4 3"')


def _each(word: str) -> Callable[[str], str]:
    return lambda typed: " ".join(found.replace(" ", "") for found in re.findall(word, typed))


_LINES = [
    Phrase("Ann: show 5.", rf"(?!.*<name>$)<line>(?<![{FULL_STOPS}])[{FULL_STOPS}]+", "{line}"),
    Phrase("(rejected by SETUP-2)", _REJECTED, "rejected {clause}"),
    Phrase("Ann shows 5", rf"{_WHO}{_VERB}<turn>", "{who}: {turn}"),
    Phrase("shows 5", rf"{_VERB}<turn>", "{turn}"),
    Phrase("--- Round two ---", r"[-=*_~\[ ]*+<round>[-=*_~\].: ]*+", "round {round}"),
    Phrase(
        "end of round 1",
        r"[-=*( ]*+(?:end of |(?=.* (?:over|ends|ended)))(?:<round>|round)"
        r"(?: is over| over| ends| ended)?[-=*) ]*+",
        "expect over: yes",
        before=_IN_ROUND,
    ),
    Phrase(
        "Round 1: 2 -3 -3",
        rf"<round>(?: {_SCORES}|(?=: .)){_NUMBERS}",
        "scores: {numbers}",
        before=_IN_ROUND,
    ),
    Phrase(
        "Points = 2 -3 -3",
        rf"(?:round )?{_SCORES}(?: (?:for|of|in) <round>)?{_NUMBERS}",
        "scores: {numbers}",
        before=_IN_ROUND,
    ),
    Phrase(
        "Final scores: 2 -3 -3",
        rf"(?:final scores?|totals?(?: scores?)?){_NUMBERS}",
        "totals: {numbers}",
    ),
    Phrase("Winner Bo", r"winners?(?::|(?: ?=| -| is| are)? )<seats>", "winners: {seats}"),
    Phrase("Hands hidden", r"hands hidden|hidden[-_ ]hands?", "hidden hands"),
    Phrase("flip: Ann and Bo", r"(?P<key>flip|expect winners): <seats>", "{key}: {seats}"),
    Phrase(
        "expect chips: 1 / 0 / 0",
        r"(?P<key>expect (?:scores|totals|captured|chips)): <numbers>",
        "{key}: {numbers}",
    ),
    # From here on, a keyword wins over a player who is named like it.
    Phrase("first: 1", rf"(?P<typed>(?:{'|'.join(KEYWORDS)})(?: [^:]*)?:.*)", "{typed}"),
    Phrase(
        "Ann flipped her hand", rf"{_WHO}(?!flip$){_FLIPS}", "flip: {who}", only=("deal", "opening")
    ),
    Phrase(
        "Bo starts",
        rf"{_WHO}(?:starts|started|begins|(?:goes|went|is) first)",
        "expect turn: {who}",
        only=("hidden", "opening"),
    ),
    Phrase(
        "Bo is stuck",
        rf"{_WHO}(?:(?:is |was |gets |got )?stuck|(?:can't|cannot|can not) (?:move|play))",
        "expect ending: DUO-6\nexpect turn: {who}",
    ),
    Phrase("Ann: out", _WHO + _OUT, _WENT_OUT),
    Phrase("Bo 7 8", rf"{_WHO}(?=\d)<turn>", "{who}: {turn}", only=("hidden",)),
    Phrase("Bo passes", rf"{_WHO}(?=pass|{_KEEPS}|{_FLIPS})<turn>", "{who}: {turn}"),
    Phrase("12. Ann: show 5", r"(?:\(?\d+[.),]|[-*•]|\d+(?= <name>))(?: |(?=\D))<line>", "{line}"),
]
_TURNS = [
    Phrase("show 5 and goes out", rf"<move>[ ,;(-]++(?:and )?{_OUT}\)?", "{move}", after=_WENT_OUT),
    Phrase("show 5 (rejected by SHOW-2)", rf"<move>,? {_REJECTED}", "{move} rejected {clause}"),
    Phrase("plays 5", "<move>", "{move}"),
]
_MOVES = [
    Phrase("S&S 9, shows 5 4 3", _FIRST_HALF + _AND_SHOW, _BOTH_HALVES),
    Phrase("S&S 9, then 5 4 3", rf"{_FIRST_HALF}{_AND_CARDS}<show>\)?", _BOTH_HALVES),
    Phrase("takes 9, then plays 5 4 3", rf"{_SCOUT}[ :]*+<scout>{_AND_SHOW}", _BOTH_HALVES),
    Phrase("S&S 9, then a pair of 5", rf"{_FIRST_HALF}[ ,]++(?:and )?then <show>", _BOTH_HALVES),
    Phrase("S&S 9 5 4 3", rf"{_BOTH}.*", _half_a_move),
    Phrase("演出 5 4 3", rf"{_SHOW}[ :]*<show>", "show {show}"),
    Phrase("挖角 5", rf"{_SCOUT}[ :]*<scout>", "scout {scout}"),
    Phrase("9 9", r"(?=\d[-\d ,/]*$)<cards>", "show {cards}", only=("hidden",)),
    Phrase("turned his hand over", _FLIPS, "flip"),
    Phrase("kept her hand", _KEEPS, "keep"),
    Phrase("passed", "pass(?:es|ed)", "pass"),
]
_SCOUTS = [
    Phrase("the left 9", r"(?:from )?(?:the )?<end>(?: end| card)?(?: <card>)?", "{end} {card}"),
    Phrase(
        "a 9 from the left",
        r"(?:an? |the )?<card>(?:[ ,(]+(?:from |off |on )?(?:the )?<end>(?: end)?\)?)?",
        "{end} {card}",
    ),
    Phrase(
        "Ann's 9", r"(?:from |off |(?=.*'s ))<owner>(?:'s|:|,)? <scout>", "{scout}", before=_OWNER
    ),
    Phrase(
        "9 from Ann", rf"{_ALSO}(?:from|off) <owner>(?:'s(?: set)?)?\)?", "{scout}", before=_OWNER
    ),
    Phrase("9 off the table", rf"{_ALSO}(?:from|off) (?:the )?table", "{scout}"),
    Phrase(
        "9, flips it",
        rf"{_ALSO}(?:and )?(?:turned|flipped|flip|(?:flip|turn)(?:s|p?ing)? it)(?: over)?\)?",
        "{scout} turned",
    ),
    Phrase("9 as a 4", rf"{_ALSO}as (?:an? )?<value>\)?", _with_other_number),
    Phrase(
        "9 at 0",
        rf"{_ALSO}(?:(?:to|at|-+>|=>|→) position|at) <place>\)?",
        "{scout} to position {place}",
    ),
    Phrase("9 -> 0", r"<scout>[ ,;(]*+(?:\bto |-+>|=>|→) ?<place>\)?", "{scout} to {place}"),
]
_SHOWS = [
    Phrase("7, at position 3", r"<cards>[ ,(]++at (?:position )?<place>\)?", "{cards} at {place}"),
    Phrase("the 7", "<cards>", "{cards}"),
]
_CARDS = [
    Phrase("[5, 4, 3]", r"[(\[] ?<cards> ?[)\]]?", "{cards}"),
    Phrase("an 8", r"(?:an?|the) <cards>", "{cards}"),
    Phrase("pair of 9", rf"pair (?:of )?{_UP_TO_TEN}<value>{_PLURAL}?", "{value} {value}"),
    Phrase(
        "two nines",
        rf"{_UP_TO_TEN}<count> <value>{_PLURAL}",
        lambda count, value: " ".join([value] * int(count)),
    ),
    Phrase("run of 3 4 5", r"(?P<kind>single|pair|match|run)(?: of|:)? ?<cards>", _described),
    Phrase("5 5 (pair)", r"<cards> ?\((?P<kind>single|pair|match|run)\)?", _described),
    Phrase("5-4-3", rf"(?P<typed>{_CARD}(?: ?- ?{_CARD})+)", _joined_by_dashes),
    # One from 11 to 19 is more likely a slip for a single value.
    Phrase("543", r"(?!1\d$)(?P<typed>(?:10|[1-9]){2,})", _each("10|.")),
    Phrase(
        "5, 4 and 3",
        rf"(?P<typed>{_CARD}(?:(?:[ ,;+&]|\b(?:and|an?|the)\b)+{_CARD})*)",
        _each(_CARD),
    ),
]

PHRASES = {
    "line": _LINES,
    "turn": _TURNS,
    "move": _MOVES,
    "scout": _SCOUTS,
    "show": _SHOWS,
    "cards": _CARDS,
    "numbers": [
        Phrase(
            "(2 / -3 / -3)",
            rf"[(\[]?(?P<typed>{_SIGNED}(?:[ ,;/|()\[\]]+{_SIGNED})*)[)\]]?",
            _each(_SIGNED),
        ),
        Phrase(
            "Ann: 2 pts; Bo (-3) and Cy -3",
            rf"<name>{POINTS}(?:[ ,;/|]|and )*+<numbers>",
            "{name} {points}, {numbers}",
        ),
    ],
    "seats": [
        Phrase("Ann", "<name>", "{name}"),
        Phrase(
            "Ann & Bo",
            r"(?:<name>|(?P<seat>(?:seat )?\d))(?:,? and | ?[,;&] ?)<seats>",
            "{name}{seat}, {seats}",
        ),
    ],
}
