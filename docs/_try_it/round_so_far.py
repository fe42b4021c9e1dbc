"""A round against bots, played again from its deal and the player's own moves."""

from collections.abc import Sequence

from _telling.moves import YOU
from attrs import frozen

from _try_it import bot
from _try_it.fields import DamagedLink
from scout_rules import (
    Game,
    Move,
    Round,
    apply,
    legal_moves,
    view,
)

NAMES = (YOU, "Ann", "Bo", "Cy", "Di")
SEAT = 0
"""The player's."""
_MOST_MOVES = 300

Turn = tuple[Round, Move]
"""A move, with the position before it."""


@frozen
class RoundSoFar:
    game: Game
    """As it was dealt."""
    choices: tuple[int, ...]
    """The player's moves, each as its place in `legal_moves`."""
    turns: tuple[Turn, ...]
    """Everyone's, the opening choices included."""
    position: Round

    @property
    def names(self) -> Sequence[str]:
        return NAMES[: self.game.players]


def replayed(game: Game, choices: Sequence[int]) -> RoundSoFar:
    """Up to the player's next choice, or the end of the round."""
    if len(choices) > _MOST_MOVES:
        raise DamagedLink("moves", f"a round here has at most {_MOST_MOVES} moves of yours")
    position, turns, waiting = game.round, [], [*choices]
    while not position.is_over and (position.turn != SEAT or waiting):
        if position.turn != SEAT:
            move = bot.choose(view(position, position.turn))
        elif waiting[0] < len(legal_moves(position)):
            move = legal_moves(position)[waiting.pop(0)]
        else:
            break
        turns.append((position, move))
        position = apply(position, move)
    if waiting:
        raise DamagedLink("moves", "its moves do not fit its deal")
    return RoundSoFar(game, tuple(choices), tuple(turns), position)
