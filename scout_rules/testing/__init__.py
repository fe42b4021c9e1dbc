"""For your own tests: Hypothesis strategies, the invariants, and a state machine."""

from scout_rules.testing.assertions import assert_move, assert_position
from scout_rules.testing.invariants import InvariantError
from scout_rules.testing.machine import GameMachine
from scout_rules.testing.strategies import cards, deals, games, illegal_moves, moves, positions

__all__ = [
    "GameMachine",
    "InvariantError",
    "assert_move",
    "assert_position",
    "cards",
    "deals",
    "games",
    "illegal_moves",
    "moves",
    "positions",
]
