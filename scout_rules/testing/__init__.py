"""For your own tests: Hypothesis strategies, the invariants, and a state machine."""

from scout_rules.testing.strategies import cards, deals, games, illegal_moves, moves, positions

__all__ = ["cards", "deals", "games", "illegal_moves", "moves", "positions"]
