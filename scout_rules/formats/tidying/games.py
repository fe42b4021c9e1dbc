"""Finding the games on a page, and their titles. A heading that follows play begins a new one."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from scout_rules.formats.errors import FormatError
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import is_move
from scout_rules.formats.notation.lines import ROUND, SWITCHES, Line, split_line
from scout_rules.formats.tidying.page import tidied_line
from scout_rules.formats.tidying.players import names_in, with_players_tidied
from scout_rules.formats.tidying.titles import is_title

_BEGIN_A_GAME = ("title", "format", "players", *SWITCHES)
_AFTER_A_DEAL = ("flip", "rejected", "expect", "scores", "totals", "winners")
_GAME_TITLE = re.compile(r"game( \d|$)")  # In "Game #2" the number is a comment.
_RULE = re.compile(r"(?:[-=*_~] ?){3,}+|```\w*")
# Unlike "Scout night".
_LIKE_A_MOVE = re.compile(r"\d|(?:show|scout)(?! (?!left|right|and|from|turned|position)[a-z]{3})")


class _Glanced(NamedTuple):
    """A line, before it is known which game it belongs to."""

    typed: Line
    says: Line
    """The first of the lines that it would be tidied to."""
    names: Sequence[str]
    """Those that were last listed, folded."""

    @property
    def is_rule(self) -> bool:
        """Whether it only divides the page, like `---`."""
        return bool(_RULE.fullmatch(self.typed.code))

    @property
    def is_play(self) -> bool:
        """Whether it belongs to a round or to the result."""
        says = self.says
        if says.label in self.names and is_move(says.value or ""):
            return True
        is_keyed = says.label.partition(" ")[0] in _AFTER_A_DEAL and says.value is not None
        is_move_or_round = is_move(says.value or says.label) or ROUND.fullmatch(says.code)
        return not says.is_heading and (says.is_deal or is_keyed or bool(is_move_or_round))

    @property
    def begins_a_game(self) -> bool:
        """Whether it may. A mistyped last move must not pass as the next game's title."""
        if self.is_rule or self.says.is_heading:
            return True
        first_word = self.says.code.partition(" ")[0].rstrip(":")
        is_like_a_move = first_word in self.names or _LIKE_A_MOVE.match(self.says.code)
        return not is_like_a_move and is_title(self.typed, self.names, keys=())


def games_in(page: Sequence[Line]) -> Iterator[list[Line]]:
    """Each game's lines, with its title and players tidied, and any heading that it inherits."""
    earlier: list[_Glanced] = []
    for own in _split(_glanced(with_players_tidied(page))):
        earlier = _with_heading_of(earlier, _titled([line for line in own if not line.is_rule]))
        yield [line.typed for line in earlier]


def _glanced(lines: Sequence[Line]) -> Iterator[_Glanced]:
    names: list[str] = []
    for line in lines:
        try:
            says = tidied_line(line, names, ("hidden", "opening"))
        except FormatError:  # It will be reported with its game.
            says = [line]
        names = [*map(fold, names_in(line) or ())] or names
        yield _Glanced(line, says[0], names)


def _split(lines: Iterator[_Glanced]) -> Iterator[list[_Glanced]]:
    game: list[_Glanced] = []
    between: list[_Glanced] = []
    has_play, last_round = False, "1"
    for line in lines:
        if not line.is_play:
            between.append(line)
            continue
        says = line.says
        start = _new_game_at(game[-1].says, between, says, last_round) if has_play else None
        if start is not None:
            yield game + between[:start]
            game, between, last_round = [], between[start:], "1"
        game += [*between, line]
        between = []
        # A first line may be a title that looks like play, and a result may be given in advance.
        has_play |= says.is_deal or (len(game) > 1 and says.label not in ("totals", "winners"))
        last_round = _round_number(says) or last_round
    yield game + between


def _round_number(line: Line) -> str | None:
    found = ROUND.fullmatch(line.code)
    return found["number"] if found else None


def _new_game_at(
    before: Line, between: Sequence[_Glanced], after: Line, last_round: str
) -> int | None:
    """Where among the lines between two lines of play a new game begins, if one does."""
    if _round_number(after) not in (None, "1"):
        return None
    is_round_one = after.code == "round 1" or (after.code == "in round 1" and last_round != "1")
    follows_winners = before.label == "winners" and (after.is_deal or is_round_one)
    if not between:
        starts_again = is_round_one and (last_round != "1" or before.label == "totals")
        return 0 if starts_again or follows_winners else None
    says = [line.says for line in between]
    has_heading = any(line.label in _BEGIN_A_GAME or _GAME_TITLE.match(line.code) for line in says)
    if not (has_heading or is_round_one or follows_winners):
        return None
    return next((index for index, line in enumerate(between) if line.begins_a_game), None)


def _titled(lines: list[_Glanced]) -> list[_Glanced]:
    index = _title_in(lines)
    if index is None:
        return lines
    typed = lines[index].typed
    title = split_line(typed.number, f"title: {typed.text}")
    return [_Glanced(title, title, ()), *lines[:index], *lines[index + 1 :]]


def _title_in(lines: Sequence[_Glanced]) -> int | None:
    """The first line, or one like `Game 1` that follows the headings."""
    says = [line.says for line in lines]
    if says and says[0].code == "hidden hands" and any(line.is_deal for line in says):
        return 0  # Above a deal these words can only be a title, as they are in older files.
    headings = [*takewhile(lambda line: line.is_heading, says)]
    index = len(headings)
    if index == len(lines):
        return None
    is_at_top = all(heading.label == "hidden hands" for heading in headings)
    if not is_at_top and not _GAME_TITLE.match(says[index].code):
        return None
    other_keys = {line.label for line in says if line is not says[index]}
    return index if is_title(lines[index].typed, lines[-1].names, other_keys) else None


def _with_heading_of(earlier: Sequence[_Glanced], game: list[_Glanced]) -> list[_Glanced]:
    """People name the players once for an evening's games."""
    wanted = set[str]()
    if not any(line.says.is_deal for line in game):
        wanted = {"players", "hidden hands"}
    elif any(line.says.label.removeprefix("hand ") in line.names for line in game):
        has_players = any(line.says.label == "players" for line in game)
        wanted = set() if has_players else {"players", "short hands"}
    wanted -= {line.says.label for line in game}
    return [*(line for line in earlier if line.says.label in wanted and not line.is_play), *game]
