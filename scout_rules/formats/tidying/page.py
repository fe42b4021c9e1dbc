"""Tidying the lines of one game, where what a line means depends on those around it."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from scout_rules.formats.errors import FormatError
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import is_move
from scout_rules.formats.notation.lines import (
    FREE_TEXT,
    HASH,
    ROUND,
    Line,
    mover_and_move,
    split_line,
)
from scout_rules.formats.record import MOST_SEATS
from scout_rules.formats.tidying.matching import Tidier
from scout_rules.formats.tidying.phrases import FULL_STOPS, POINTS
from scout_rules.formats.tidying.players import names_in


def tidied(game: Sequence[Line]) -> list[Line]:
    """The game in the grammar. A line keeps its number, even where it becomes several."""
    lines = [*_line_by_line(game)]
    for index, line in enumerate(lines[:-1]):
        following = ROUND.fullmatch(lines[index + 1].code)
        if line.label == "totals" and following and following["number"] != "1":
            lines[index] = split_line(line.number, f"expect {line.text.strip()}")
    labels = {line.label for line in lines}
    has_play = any(line.is_deal or _is_turn(line) for line in lines)
    if "scores" in labels and "hidden hands" not in labels and not has_play:
        return [split_line(0, "hidden hands"), *lines]  # It is a score sheet.
    return lines


def _line_by_line(game: Sequence[Line]) -> Iterator[Line]:
    names: list[str] = []
    hands, is_opening, index = "deal", True, 0
    while index < len(game):
        line, index = game[index], index + 1
        where = (hands, "opening") if is_opening else (hands,)
        *own, last = tidied_line(line, names, where)
        names = names_in(last) or names
        if last.code in ("scores:", "totals:"):
            column = _column(game[index : index + MOST_SEATS], names)
            joined = split_line(line.number, f"{last.code} {', '.join(column)}")
            (last,), index = tidied_line(joined, names, where), index + len(column)
        if last.label == "hidden hands":
            hands = "hidden"
        if last.is_deal or ROUND.fullmatch(last.code):
            is_opening = True
        elif any(map(_is_turn, [*own, last])):
            is_opening = False
        yield from (*own, last)


def _is_turn(line: Line) -> bool:
    return not line.is_heading and bool(re.match(r"(show|scout)\b", line.value or line.label))


def tidied_line(line: Line, names: Sequence[str], where: Collection[str]) -> list[Line]:
    """The same line, if it is in the grammar already or no phrase fits it."""
    move = mover_and_move(line, [*map(fold, names)])
    is_as_typed = line.label in FREE_TEXT or names_in(line)
    if (move and is_move(move[1])) or (line.is_heading and is_as_typed):
        return [line]
    # In "Round #2" the number is a comment.
    code = f"round {fold(line.comment)}" if line.code == "round" else line.code
    try:
        texts = Tidier(names, where).lines(code)
    except FormatError as error:
        raise error.on_line(line.number) from None
    if [*map(fold, texts)] == [line.code]:
        return [line]
    return [split_line(line.number, text)._replace(comment=line.comment) for text in texts]


def _column(lines: Sequence[Line], names: Sequence[str]) -> list[str]:
    """The players and numbers that stand under a heading such as `Scores`."""
    tidier, pattern = Tidier(names), rf"(?:<name>?{POINTS}(?!\d)[ ,;/|]*+)++"
    column = takewhile(lambda line: tidier.match(pattern, line.code.rstrip(FULL_STOPS)), lines)
    return [HASH.split(line.text)[0].strip().rstrip(FULL_STOPS) for line in column]
