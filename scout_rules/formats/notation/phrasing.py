"""From a move as people phrase it to the notation's own words.

`Shows 5-4-3.` becomes `show 5 4 3`, and `S&S 9, then 5 4 3` becomes `scout 9 show 5 4 3`. All text
here has been folded.
"""

import re

from scout_rules.formats.errors import FormatError, quoted

_SHOW = (
    r"show(?:s|ed)?|play(?:s|ed)?|展演|(?:lays|laid)(?: down)?|puts? down|(?:leads|led)(?: with)?"
    r"|(?:opens|opened|starts|started|beats? (?:it|that)) with"
)
_SCOUT = r"scout(?:s|ed)?|takes?|took|搜查"
_BOTH = (
    rf"(?:use[sd] )?(?:(?:{_SCOUT})[ -]?(?:and|&|\+|/|並)[ -]?(?:{_SHOW})"
    r"|s ?(?:and|[&+n/]) ?s|double action|ダブルアクション)"
)
_END_OF_WORD = r"(?![a-z])"

_VERB = re.compile(rf"(?:{_BOTH}|{_SHOW}|{_SCOUT}|flip(?:s|ped)?){_END_OF_WORD}")
_SCOUT_AND_SHOW = re.compile(rf"(?:{_BOTH}){_END_OF_WORD}[ :(,]*(?:(?:{_SCOUT}){_END_OF_WORD})?")
_SHOW_VERB = re.compile(rf"(?<![a-z])(?:{_SHOW}){_END_OF_WORD}")
_SCOUT_VERB = re.compile(rf"^(?:{_SCOUT}){_END_OF_WORD}")
# What parts the two halves when the second has no verb. A comma, a stroke or an arrow has other
# uses, so it does that only before several cards.
_BETWEEN_HALVES = re.compile(
    r"(?:[;:&]|\bthen|\band|(?:,| /|->|→)(?= ?(?:\d++[ -]\d|\d{3}))) ?(?=\d)"
)
_TWO_JOINED = re.compile(r"show (\d{1,2}) ?- ?(\d{1,2})$")

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {name: number for number, word in enumerate(_WORDS, 1) for name in (word, str(number))}
_COUNTS = {**_NUMBERS, "pair of": 2}
_EQUAL_CARDS = re.compile(rf"\b({'|'.join(_COUNTS)}) ({'|'.join(_NUMBERS)})(?:'s|e?s)\b")

_REWRITES = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"-+>|=>|→", " to "),
        (r"(?<=\d) ?(?:[-+&]|and) ?(?=\d)", " "),
        (r"\b(?:a|an|the)\b|\b(?:run|match|pair|single)(?: of)?\b|[()\[\]並]", " "),
        (r"\b(?:from|off) +table\b", " "),
        (r"\boff\b", "from"),
        (r"(?<![\d/])(\d+) +as +(?!\1\b)(\d+)\b", r"\1/\2 turned"),
        (r"\b(?:and )?(?:flip|turn)(?:s|ping|ing)? it\b", " turned"),
        (r"(?:[ ,;:.&+-]|\band\b|\bthen\b){1,10}show\b", " show"),
        (r"[;:]", " "),
    )
]


def starts_with_verb(text: str) -> bool:
    return bool(_VERB.match(text))


def has_verb(text: str) -> bool:
    return any(starts_with_verb(text[word.start() :]) for word in re.finditer(r"\w+", text))


def without_full_stop(text: str) -> str:
    return text.rstrip(" .。!;,")


def standard_words(text: str) -> str:
    """The move with plain verbs, single spaces and no punctuation."""
    text = " ".join(_with_plain_verbs(without_full_stop(text)).split())
    _check_not_a_range(text)
    text = _EQUAL_CARDS.sub(lambda found: f"{_NUMBERS[found[2]]} " * _COUNTS[found[1]], text)
    for pattern, words in _REWRITES:
        text = pattern.sub(words, text)
    return " ".join(text.replace(",", " ").split()).replace(" /", "/").replace("/ ", "/")


def _with_plain_verbs(text: str) -> str:
    if both := _SCOUT_AND_SHOW.match(text):
        rest = text[both.end() :]
        if _SHOW_VERB.search(rest):
            text = f"scout {rest}"
        elif _BETWEEN_HALVES.search(rest):
            text = f"scout {_BETWEEN_HALVES.sub(' show ', rest, count=1)}"
        elif not _SHOW_VERB.search(text):
            raise FormatError('write both halves, as in "scout 9 and show 5 4 3"')
    return _SHOW_VERB.sub(" show ", _SCOUT_VERB.sub("scout ", text))


def _check_not_a_range(text: str) -> None:
    joined = _TWO_JOINED.search(text)
    if joined and abs(int(joined[1]) - int(joined[2])) > 1:
        raise FormatError(
            f"{quoted(joined[0])} could mean a run, two cards or one: "
            'write every value, as in "3 4 5", or a card as in "3/5"'
        )
