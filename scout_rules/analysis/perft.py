"""Counting move sequences, so that two engines can compare whole move lists by one number."""

from scout_rules._arguments import natural
from scout_rules.rules.game import Game, apply, round_of
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.round import Round

MOST_DEPTH = 500
"""Far past what can be counted, and within Python's limit on recursion."""


def perft(state: Game | Round, depth: int) -> int:
    """How many sequences of exactly `depth` listed moves start here, within this round.

    The time grows by the number of legal moves, often hundreds, with each step of depth. The most
    that is accepted is 500.
    """
    position, depth = round_of(state), natural("depth", depth)
    if depth > MOST_DEPTH:
        raise ValueError(f"depth must be at most {MOST_DEPTH}, not {depth}")
    return _count(position, depth)


def _count(position: Round, depth: int) -> int:
    if depth == 0:
        return 1
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        total += _count(apply(position, move), depth - 1)
    return total
