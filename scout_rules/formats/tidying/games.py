"""Finding the games on a page, and their titles."""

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
_GAME_TITLE = re.compile(r"game( \d|$)")  # In "Game #2" the number is a comment.
_RULE = re.compile(r"(?:[-=*_~] ?){3,}+")
# Unlike "Scout night".
_LIKE_A_MOVE = re.compile(r"\W?\d|(?:show|scout)(?! (?!left|right|and|from|turned)[a-z]{3})")


class _Glanced(NamedTuple):
    """A line, before it is known which game it belongs to."""

    typed: Line
    says: Line
    """The first of the lines that it would be tidied to."""
    names: Sequence[str]
    """Those that were last listed, folded."""

    @property
    def is_move(self) -> bool:
        may_be_move = self.says.label in self.names or not self.says.is_heading
        return may_be_move and is_move(self.says.value or self.says.label)

    @property
    def may_head_a_game(self) -> bool:
        """A mistyped last move must not pass as the next game's title."""
        says = self.says
        if says.is_heading:
            return not self.is_move
        has_mover = says.code.startswith(tuple(name + end for name in self.names for end in " :"))
        is_like_play = has_mover or _LIKE_A_MOVE.match(says.code) or ROUND.fullmatch(says.code)
        return not is_like_play and is_title(says if says.value else self.typed, self.names, ())


def games_in(page: Sequence[Line]) -> Iterator[list[Line]]:
    """Each game's lines, with its title and players tidied, and any heading that it inherits."""
    earlier: list[_Glanced] = []
    lines = with_players_tidied([line for line in page if not _RULE.fullmatch(line.code)])
    for own in _split(_glanced(lines)):
        earlier = _with_heading_of(earlier, _titled(own))
        yield [line.typed for line in earlier]


def _glanced(lines: Sequence[Line]) -> Iterator[_Glanced]:
    names: list[str] = []
    for line in lines:
        try:
            says = tidied_line(line, names, ("hidden", "opening"))[0]
        except FormatError:  # It will be reported with its game.
            says = line
        names = [*map(fold, names_in(line) or ())] or names
        yield _Glanced(line, says, names)


def _split(lines: Iterator[_Glanced]) -> Iterator[list[_Glanced]]:
    game: list[_Glanced] = []
    has_play = has_winners = is_past_round_one = False
    for line in lines:
        says, number = line.says, ROUND.fullmatch(line.says.code)
        is_heading = says.label in _BEGIN_A_GAME and says.is_heading and not line.is_move
        if has_play and (
            is_heading
            or (_GAME_TITLE.match(says.code) and line.may_head_a_game)
            or (says.is_deal and has_winners)
            or (says.code == "round 1" and not game[-1].says.label.startswith("rejected"))
            or (says.code == "in round 1" and is_past_round_one)
        ):
            heading = [*takewhile(lambda each: each.may_head_a_game, reversed(game))]
            yield game[: len(game) - len(heading)]
            game, has_play, has_winners, is_past_round_one = heading[::-1], False, False, False
        # A first line may be a title that looks like play, and a result may be given in advance.
        is_play = line.is_move or says.label == "scores" or bool(number)
        has_play |= says.is_deal or (is_play and bool(game))
        has_winners |= has_play and says.label == "winners" and not line.is_move
        is_past_round_one |= bool(number and number["number"] != "1")
        game.append(line)
    yield game


def _titled(lines: list[_Glanced]) -> list[_Glanced]:
    """A title is the first line, or one like `Game 1` that follows the headings."""
    says = [line.says for line in lines]
    index = len([*takewhile(lambda line: line.is_heading, says)])
    if says and says[0].code == "hidden hands" and any(line.is_deal for line in says):
        index = 0  # Above a deal these words can only be a title, as they are in older files.
    elif index == len(lines):
        return lines
    else:
        is_at_top = all(heading.label == "hidden hands" for heading in says[:index])
        keys = {line.label for line in says if line is not says[index]}
        may_be_title = is_at_top or _GAME_TITLE.match(says[index].code)
        if not (may_be_title and is_title(lines[index].typed, lines[-1].names, keys)):
            return lines
    title = split_line(lines[index].typed.number, f"title: {lines[index].typed.text}")
    return [_Glanced(title, title, ()), *lines[:index], *lines[index + 1 :]]


def _with_heading_of(earlier: Sequence[_Glanced], game: list[_Glanced]) -> list[_Glanced]:
    """People name the players once for an evening's games."""
    labels, wanted = {line.says.label for line in game}, set[str]()
    uses_names = any(line.says.label.removeprefix("hand ") in line.names for line in game)
    if not any(line.says.is_deal for line in game):
        wanted = {"players", "hidden hands"}
    elif "players" not in labels and uses_names:
        wanted = {"players", "short hands"}
    inherited = [line for line in earlier if line.says.label in wanted - labels]
    return [*(line for line in inherited if not line.is_move), *game]
