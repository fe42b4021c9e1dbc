"""Sequences of values that a careless test would take for a set."""

from itertools import accumulate, product
from random import Random

from scout_rules.analysis.strength import NO_SET, rank
from scout_rules.generate.deals import all_sets
from scout_rules.rules.cards import Values

# The likeliest slips come first, so that even a small budget tries them.
_USUAL_STEPS = ((2,), (1, -1), (0, 1), (2, 2), (2, -1), (1, 2), (1, 1, 0), (-2, -2), (1, 0))
_SMALL_STEPS = (*product(range(-2, 3), repeat=2), *product((-1, 0, 1), repeat=3), (-2,), (3,))


def near_sets(players: int, rng: Random) -> list[Values]:
    top = max(map(max, all_sets(players)))
    wrapping = [(top, 1), (1, top), (top - 1, top, 1), (top, 1, 2), (2, 1, top)]
    usual = [_stepping(steps, top, rng) for steps in _USUAL_STEPS] + wrapping
    others = [_stepping(steps, top, rng) for steps in _SMALL_STEPS]
    others += [
        _spoilt(rng.choice(all_sets(players))[: rng.randint(2, 7)], top, rng) for _ in range(50)
    ]
    in_order = rng.sample(usual, len(usual)) + rng.sample(others, len(others))
    return [values for values in in_order if rank(values) == NO_SET]


def _stepping(steps: tuple[int, ...], top: int, rng: Random) -> Values:
    offsets = [*accumulate(steps, initial=0)]
    start = rng.randint(1 - min(offsets), top - max(offsets))
    return tuple(start + offset for offset in offsets)


def _spoilt(whole: Values, top: int, rng: Random) -> Values:
    """A set with one swap, one other value, or one wrong step."""
    values, place = [*whole], rng.randrange(len(whole))
    match rng.choice(("swap", "value", "step")):
        case "swap":
            values[place - 1], values[place] = values[place], values[place - 1]
        case "value":
            values[place] = rng.randint(1, top)
        case _:
            shift = rng.choice((-2, -1, 1, 2))
            values[place:] = [(value + shift - 1) % top + 1 for value in values[place:]]
    return tuple(values)
