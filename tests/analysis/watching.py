"""Playing while one seat watches."""

from random import Random

from scout_rules import Scout, apply, legal_moves
from scout_rules.formats import seen


def watch(state, moves, seat):
    """The state after these moves, and the steps that the seat saw."""
    steps = []
    for move in moves:
        steps.append(seen(state, move, seat))
        state = apply(state, move)
    return state, steps


def random_moves(state, seed, most=400):
    """Moves to the end, or `most` of them. Scouts are made rarer, so that rounds end."""
    rng, moves = Random(seed), []
    while not state.is_over and len(moves) < most:
        legal = legal_moves(state)
        move = rng.choice(legal)
        if isinstance(move, Scout) and rng.random() < 0.7:
            move = legal[0]
        moves.append(move)
        state = apply(state, move)
    return moves
