"""What a move would do to a player's hand, from their view alone."""

from scout_rules.analysis.views import round_behind
from scout_rules.rules.cards import DECK, Cards
from scout_rules.rules.moves import Move
from scout_rules.rules.play import take_turn
from scout_rules.rules.position import replaced
from scout_rules.rules.views import View


def hand_after(view: View, move: Move) -> Cards:
    """The hand of the player on turn after this move of theirs. Refuses what `apply` refuses."""
    if not isinstance(view, View):
        raise TypeError(f"expected a View, not {type(view).__name__}")
    if view.seat is None:
        raise ValueError("an onlooker has no hand")
    # No hidden card bears on the mover's own hand, so any will do.
    hands = replaced((DECK[:1],) * view.players, view.seat, view.hand)
    position = round_behind(view, hands, captured=((),) * view.players, reserve=(), out_of_play=())
    return take_turn(position, move, view.seat).hands[view.seat]
