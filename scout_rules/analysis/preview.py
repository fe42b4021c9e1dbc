"""What a move would do to a player's hand, from their view alone."""

from scout_rules.rules.cards import Cards
from scout_rules.rules.moves import Move
from scout_rules.rules.play import take_turn
from scout_rules.rules.stand_ins import any_round
from scout_rules.rules.views import View


def hand_after(view: View, move: Move) -> Cards:
    """The hand of the player on turn after this move of theirs. Refuses what `apply` refuses."""
    if not isinstance(view, View):
        raise TypeError(f"expected a View, not {type(view).__name__}")
    if view.seat is None:
        raise ValueError("an onlooker has no hand")
    # No hidden card bears on the mover's own hand, so any will do.
    return take_turn(any_round(view), move, view.seat).hands[view.seat]
