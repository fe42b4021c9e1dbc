"""Finding the games in a file of text. A heading that follows play begins a new one."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from scout_rules.formats.folding import fold
from scout_rules.formats.notation.headings import typed_names
from scout_rules.formats.notation.lines import (
    HEADINGS,
    REJECTED,
    SWITCHES,
    Line,
    mover_and_move,
    unnumbered,
)
from scout_rules.formats.notation.titles import is_title
from scout_rules.formats.record import MOST_SEATS

_BEGIN_A_GAME = ("title", "format", "players", *SWITCHES)
# As in "Scout night", and not in a move.
_VERB_AND_PLAIN_WORD = re.compile(
    r"[a-z]+:? (?!(?:left|right|and|from|turned|flipped|nothing|positions?|pair)\b)[a-z]{3}"
)
_GAME_TITLE = re.compile(r"game( \d|$)")  # In "Game #2" the number is a comment.
_AFTER_A_DEAL = ("flip", "expect", "scores", "totals", "winners")


class GameText(NamedTuple):
    title: Line | None
    """A line of plain words at the top."""
    lines: Sequence[Line]


def games_in(lines: Sequence[Line]) -> Iterator[GameText]:
    earlier = GameText(None, ())
    for own in _split(lines):
        earlier = _with_heading_of(earlier, _titled(own))
        yield earlier


def _split(lines: Sequence[Line]) -> Iterator[list[Line]]:
    game: list[Line] = []
    between: list[Line] = []
    names: list[str] = []
    has_play, last_round = False, 0
    for line in lines:
        if not _is_play(line, names):
            between.append(line)
            names = _names_in([line]) or names
            continue
        start = _new_game_at(game[-1], between, line, last_round, names) if has_play else None
        if start is not None:
            yield game + between[:start]
            game, between, last_round = [], between[start:], 0
        game += [*between, line]
        between = []
        # A first line may be a title that looks like play, and a result may be given in advance.
        has_play |= line.is_deal or (len(game) > 1 and line.key not in ("totals", "winners"))
        last_round = int(line.round_number[:9]) if line.round_number else last_round
    yield game + between


def _is_play(line: Line, names: Sequence[str]) -> bool:
    """Whether the line belongs to a round or to the result. A title may look like a move."""
    if line.round_number or line.is_deal or REJECTED.fullmatch(line.code):
        return True
    if line.value is not None and line.key.partition(" ")[0] in _AFTER_A_DEAL:
        return True
    return mover_and_move(line, names) is not None and not _is_title(line, names)


def _is_title(line: Line, names: Sequence[str]) -> bool:
    """Between games, where a mistyped move must not pass as one."""
    text = unnumbered(line.code)
    if line.is_rule or text.partition(" ")[0].rstrip(":") in names or text[:1].isdecimal():
        return False
    move = mover_and_move(line, names)
    if move and not _VERB_AND_PLAIN_WORD.match(move[1]):
        return False
    return is_title(line, names, keys=())


def _new_game_at(
    before: Line, between: Sequence[Line], after: Line, last_round: int, names: Sequence[str]
) -> int | None:
    """Where among the lines between two lines of play a new game begins, if one does."""
    is_round_one = after.round_number == "1"
    if after.round_number and not is_round_one:
        return None
    has_heading = any(line.key in _BEGIN_A_GAME or _GAME_TITLE.match(line.code) for line in between)
    follows_winners = before.key == "winners" and (after.is_deal or is_round_one)
    if not between:
        starts_again = is_round_one and (last_round > 1 or before.key == "totals")
        return 0 if starts_again or follows_winners else None
    if not (has_heading or is_round_one or follows_winners):
        return None
    for index, line in enumerate(between):
        if line.is_rule or _is_heading(line) or _is_title(line, names):
            return index
    return None


def _titled(lines: Sequence[Line]) -> GameText:
    lines = [line for line in lines if not line.is_rule]
    title = _title_in(lines)
    return GameText(title, [line for line in lines if line is not title])


def _title_in(lines: Sequence[Line]) -> Line | None:
    """The first line, or one like `Game 1` that follows the headings."""
    if not lines:
        return None
    first = lines[0]
    if first.key == "hidden hands" and first.value is None and any(line.is_deal for line in lines):
        return first  # Above a deal these words can only be a title, as they are in older files.
    headings = [*takewhile(_is_heading, lines)]
    if len(headings) == len(lines):
        return None
    line = lines[len(headings)]
    is_at_top = all(heading.key == "hidden hands" for heading in headings)
    if not is_at_top and not _GAME_TITLE.match(line.code):
        return None
    other_keys = {other.key for other in lines if other is not line}
    return line if is_title(line, _names_in(lines), other_keys) else None


def _is_heading(line: Line) -> bool:
    return line.key in SWITCHES or (line.key in HEADINGS and line.value is not None)


def _with_heading_of(earlier: GameText, game: GameText) -> GameText:
    """People name the players once for an evening's games."""
    keys = {line.key for line in game.lines}
    wanted = set[str]()
    if not any(line.is_deal for line in game.lines):
        wanted = {"players", "hidden hands"}
    elif "players" not in keys:
        names = _names_in(earlier.lines)
        if any(unnumbered(line.label).removeprefix("hand ") in names for line in game.lines):
            wanted = {"players", "short hands"}
    inherited = [line for line in earlier.lines if line.key in wanted - keys]
    return GameText(game.title, [*inherited, *game.lines])


def _names_in(lines: Sequence[Line]) -> list[str]:
    """As the first `players` line gives them, whether or not they are valid."""
    for line in lines:
        if line.key == "players" and line.value and not line.value.isdecimal():
            return [name for name in map(fold, typed_names(line)[:MOST_SEATS]) if name]
    return []
