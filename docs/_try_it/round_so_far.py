"""A round against bots, played again from its deal and the player's own moves."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import frozen
from htpy import Node

from _try_it.answers import NARRATOR, SEAT, told
from _try_it.fields import DamagedLink
from scout_rules import Game, Move, Round, apply, legal_moves, view
from scout_rules.bots import baseline

NAMES = ("You", "Ann", "Bo", "Cy", "Di")
_MOST_MOVES = 300
# The page replays the round at every tap.
_bot = lru_cache(maxsize=1024)(baseline)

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

    def log(self, latest: bool = False) -> list[Node]:
        """What the player may know. The latest moves are those since their own, or else that."""
        turns = [(before, move) for before, move in self.turns if not before.opening]
        if latest:
            own = [number for number, (before, _) in enumerate(turns, 1) if before.turn == SEAT]
            turns = turns[max(own, default=0) :] or turns[-1:]
        return [told(NARRATOR.effects(*turn), self.names) for turn in turns]


def replayed(game: Game, choices: Sequence[int]) -> RoundSoFar:
    """Up to the player's next choice, or the end of the round."""
    if len(choices) > _MOST_MOVES:
        raise DamagedLink("moves", f"a round here has at most {_MOST_MOVES} moves of yours")
    position, turns, waiting = game.round, [], [*choices]
    while not position.is_over and (position.turn != SEAT or waiting):
        if position.turn != SEAT:
            move = _bot(view(position, position.turn))
        elif waiting[0] < len(legal_moves(position)):
            move = legal_moves(position)[waiting.pop(0)]
        else:
            break
        turns.append((position, move))
        position = apply(position, move)
    if waiting:
        raise DamagedLink("moves", "its moves do not fit its deal")
    return RoundSoFar(game, tuple(choices), tuple(turns), position)
