"""The end of a round.

A round ends when a player goes out, or when a set goes unanswered. With two players, being stuck
takes the place of the second. The position alone decides, so there is no count of scouts to keep.
"""

from scout_rules.rules.cards import Deal
from scout_rules.rules.marks import implements
from scout_rules.rules.position import Ending, Position
from scout_rules.rules.two_players import is_duo, is_stuck


@implements("END-1")
def has_gone_out(cards_in_hand: int) -> bool:
    return cards_in_hand == 0


@implements("END-2")
def is_unanswered(position: Position) -> bool:
    """Any show changes the owner, so the turn is back with them only if all others just scouted."""
    return position.turn == position.owner


@implements("END-3")
def ends_on_emptied_table(position: Position, next_turn: int) -> bool:
    """Whether a set that is scouted to nothing keeps its owner, so that END-2 ends the round."""
    return next_turn == position.owner and position.emptied_table == "ends"


@implements("END-4")
def ending_of(position: Position, hands: Deal) -> Ending | None:
    """The clause that ends the round here, once a whole move has been made. Nothing else does."""
    if position.owner is None:
        return None
    if has_gone_out(len(hands[position.owner])):
        return "END-1"
    if is_duo(position.players):
        return "DUO-6" if is_stuck(position, hands[position.turn]) else None
    return "END-2" if is_unanswered(position) else None


@implements("END-4")
def has_ended(position: Position) -> bool:
    """No move follows the end."""
    return position.ending is not None
