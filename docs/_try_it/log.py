"""The moves of a round against bots, as far as the player may know them (INFO-2)."""

from _telling.moves import deeds_of, told
from htpy import Node

from _try_it.markup import prose
from _try_it.round_so_far import SEAT, RoundSoFar, Turn
from scout_rules import (
    Move,
    Round,
)
from scout_rules.analysis.partial_position import PartialPosition


def every_turn(played: RoundSoFar) -> list[Node]:
    return [_told(played, *turn) for turn in _after_opening(played)]


def latest_turns(played: RoundSoFar) -> list[Node]:
    """Those since the player last moved, or else that move."""
    turns = _after_opening(played)
    own = [number for number, (before, _) in enumerate(turns, 1) if before.turn == SEAT]
    latest = turns[max(own, default=0) :] or turns[-1:]
    return [_told(played, *turn) for turn in latest]


def _after_opening(played: RoundSoFar) -> list[Turn]:
    return [(before, move) for before, move in played.turns if not before.opening]


def _told(played: RoundSoFar, before: Round, move: Move) -> Node:
    return told(prose, deeds_of(PartialPosition(before), move, seen_by=SEAT), played.names)
