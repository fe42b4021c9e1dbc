"""An opponent to play against, and to measure other bots by. It uses only the public API."""

from functools import cache

from scout_rules import Cards, Move, Scout, Show, View, hand_after, is_set, legal_moves

__all__ = ["baseline"]

# Bounded, as it is only asked about a set and one more card.
_is_set = cache(is_set)


def baseline(view: View) -> Move:
    """A move for the player on turn: the same one for the same view, in every version.

    It shows if it can, and otherwise plays Scout & Show if it can. Among such moves it takes the
    one that leaves a hand of the fewest sets, and then of the fewest cards.
    """
    if not isinstance(view, View):
        raise TypeError(f"expected a View, not a {type(view).__name__}: call view(state, seat)")
    moves = legal_moves(view)
    if not moves:
        raise ValueError("there is no move to make: the view is not of a player on turn")

    def cost(move: Move) -> tuple[bool, int, int]:
        hand = hand_after(view, move)
        return isinstance(move, Scout), _sets_in(hand), len(hand)

    shows = [move for move in moves if isinstance(move, Show)]
    return min(shows or moves, key=cost)


def _sets_in(hand: Cards) -> int:
    """Into how many sets the hand falls, when each is made as long as it can be."""
    count = 0
    last_set: tuple[int, ...] = ()
    for card in hand:
        if last_set and _is_set((*last_set, card.up)):
            last_set += (card.up,)
        else:
            count, last_set = count + 1, (card.up,)
    return count
