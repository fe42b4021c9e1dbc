"""Short ways to write cards, positions and games in tests."""

import random

from scout_rules import DECK, Card, Keep, Round, Scout, apply, legal_moves, new_round

LEFT = Scout("left", False, 0)
RIGHT = Scout("right", False, 0)


def cards(text):
    return tuple(Card(*map(int, card.split("/"))) for card in text.split())


def hands(text):
    return tuple(map(cards, text.split("|")))


def valued(text):
    """Cards with these values, for tests in which the other ends play no part."""
    found = []
    for up in map(int, text.split()):
        downs = (down for down in (9, 10, 8, 7, 6, 5, 4, 3, 2, 1) if down != up)
        found.append(
            next(Card(up, d) for d in downs if not {Card(up, d), Card(d, up)} & set(found))
        )
    return tuple(found)


def after(state, *moves):
    for move in moves:
        state = apply(state, move)
    return state


def played(deal, *moves, **options):
    """The round of this short deal, after everyone has kept their hand and these moves."""
    position = new_round(hands(deal), short_hands=True, **options)
    return after(position, *[Keep()] * position.players, *moves)


def playout(state, seed):
    """Every state of a random playout, the first and the last included."""
    rng = random.Random(seed)
    yield state
    while not state.is_over:
        state = apply(state, rng.choice(legal_moves(state)))
        yield state


def crowded_position():
    """One player holds 39 cards, laid out as long matches, and may still Scout & Show."""
    hand = [card.turned for high in range(5, 11) for card in DECK if card.down == high]
    return Round([hand, *hands("1/4 | 2/3 | 2/4 | 3/4")], table=cards("1/2 1/3"), owner=4)


def is_uniform(counts, outcomes):
    return fits(counts, dict.fromkeys(counts, 1)) and len(counts) == outcomes


def fits(counts, weights):
    """Pearson's chi-squared test, passing up to five standard deviations above the mean."""
    scale = counts.total() / sum(weights.values())
    statistic = sum((counts[key] - w * scale) ** 2 / (w * scale) for key, w in weights.items())
    freedom = len(weights) - 1
    return set(counts) <= set(weights) and statistic < freedom + 5 * (2 * freedom) ** 0.5
