"""From the lines of a score pad to the notation's own.

`Scores Ann -10, Bo 3` gets its colon, a column of players and numbers is joined to its heading, and
totals between two rounds are running totals. The first line is left alone, as it may be a title.
"""

import re
from collections.abc import Iterator, Sequence

from scout_rules.formats.notation.lines import KEYWORDS, ROUND, Line, read_lines
from scout_rules.formats.notation.phrasing import has_verb, without_full_stop
from scout_rules.formats.record import MOST_SEATS

# A dash before a digit may be a minus sign, so it never stands for the colon.
_COLON = r"(?::| ?=| -(?= \D))? ?"
_SCORES = re.compile(
    rf"(?:(?P<totals>final scores?|totals?(?: scores?)?)"
    rf"|(?:(?:{ROUND}|round) )?(?:scores?|points)(?: (?:for|of|in) (?:{ROUND}))?"
    rf"|(?:{ROUND})(?=: .))"
    rf"(?![a-z]){_COLON}(?P<value>.*)"
)
_PLAYERS = re.compile(r"\s*(?:[2-5] )?players(?: \([a-z ]*\))?(?::| ?=| -| )([^:,]*,[^:]*)", re.I)
_WINNERS = re.compile(r"winners?(?: ?=| -| is| are)? ([^:]+)")
_PLAYER_AND_NUMBER = re.compile(r".{0,60}?[-+]?\d+(?: ?points?| ?pts?)?")
_NO_PLAYER = (*KEYWORDS, "game")
_ROUND_IS_OVER = re.compile(
    rf"[-=*( ]*+(?:(?:{ROUND}|round) (?:is over|over|ends|ended)|end of (?:{ROUND}|round))[-=*) ]*+"
)


def standard_lines(lines: Sequence[Line]) -> Iterator[Line]:
    yield from lines[:1]
    index = 1
    while index < len(lines):
        line, index = _standard(lines[index]), index + 1
        if line.key in ("scores", "totals") and not line.value:
            column = [*_column(lines[index : index + MOST_SEATS])]
            line = line._replace(value=", ".join(column)) if column else line
            index += len(column)
        following = lines[index].round_number if index < len(lines) else None
        if line.key == "totals" and line.value and following not in (None, "1"):
            line = line._replace(label="expect totals")
        yield line


def _standard(line: Line) -> Line:
    code = without_full_stop(line.code)
    if line.value is not None and line.key in KEYWORDS:
        return line
    if _ROUND_IS_OVER.fullmatch(code):
        return line._replace(label="expect over", value="yes")
    if (scores := _SCORES.fullmatch(code)) and _may_be_scores(scores["value"]):
        label = "totals" if scores["totals"] else "scores"
        return line._replace(label=label, value=scores["value"] or line.value)
    if (players := _PLAYERS.fullmatch(line.text)) and not has_verb(code):
        return next(read_lines(f"players: {players[1]}"))._replace(number=line.number)
    if (winners := _WINNERS.fullmatch(code)) and not has_verb(code):
        return line._replace(label="winners", value=winners[1])
    return line


def _may_be_scores(text: str) -> bool:
    """Or nothing, above a column of them."""
    return not text or (len(re.findall(r"\d+", text)) > 1 and not has_verb(text))


def _column(lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        code = without_full_stop(line.code)
        is_heading = line.round_number or _standard(line).key.partition(" ")[0] in _NO_PLAYER
        if is_heading or has_verb(code) or not _PLAYER_AND_NUMBER.fullmatch(code):
            return
        yield code
