"""A simple opponent. It is given only its view, and the same view always gets the same move."""

from functools import lru_cache

from scout_rules import Flip, Keep, Move, Scout, Show, View, is_set, legal_moves
from scout_rules.formats.steps import parts_of
from scout_rules.rules.cards import Cards
from scout_rules.rules.turns import closed_up, turned_over


# The page replays the round at every tap.
@lru_cache(maxsize=1024)
def choose(seen: View) -> Move:
    """It tries to leave a hand that it can show in few sets, and to show sooner than scout."""
    if seen.opening:
        is_better_turned = sets_needed(turned_over(seen.hand)) < sets_needed(seen.hand)
        return Flip() if is_better_turned else Keep()
    moves = legal_moves(seen)
    shows = [move for move in moves if isinstance(move, Show)]
    return min(shows or moves, key=lambda move: _cost(seen, move))


def _cost(seen: View, move: Move) -> tuple[bool, int, int]:
    scout, show = parts_of(move, seen.hand, seen.table)
    hand = closed_up(show.hand, show.start, len(show.cards)) if show else scout.hand
    return isinstance(move, Scout), sets_needed(hand), len(hand)


@lru_cache(maxsize=4096)
def sets_needed(hand: Cards) -> int:
    """Into how many sets the hand falls, when each is made as long as it can be."""
    count, start = 0, 0
    for stop in range(1, len(hand) + 1):
        if stop == len(hand) or not is_set(hand[start : stop + 1]):
            count, start = count + 1, stop
    return count
