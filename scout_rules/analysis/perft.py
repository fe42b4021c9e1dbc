"""Counting move sequences, so that two engines can compare whole move lists by one number."""

from scout_rules.rules._checks.arguments import natural
from scout_rules.rules.game import Game, apply, round_of
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.round import Round


def perft(state: Game | Round, depth: int) -> int:
    """How many sequences of exactly `depth` listed moves start here, within this round."""
    return _count(round_of(state), natural("depth", depth))


def _count(position: Round, depth: int) -> int:
    if depth == 0:
        return 1
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(_count(apply(position, move), depth - 1) for move in moves)
