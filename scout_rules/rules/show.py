"""Show.

To show is to lay a set from your hand on the table. It must beat the active set, if there is one
(`sets.may_show`). You capture the beaten cards, and yours become the active set.
"""

from scout_rules.rules import refusals
from scout_rules.rules._fast.piles import piled_on
from scout_rules.rules._fast.successor import successor
from scout_rules.rules.cards import Cards
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import ScoutAndShow, Show
from scout_rules.rules.position import replaced
from scout_rules.rules.round import Round
from scout_rules.rules.sets import beats_table, lies_in_hand, neighbours
from scout_rules.rules.turns import closed_up, is_opening, is_pass, next_seat


@implements("SHOW-4")
def show(position: Round, move: Show | ScoutAndShow) -> Round:
    """The cards become the active set as they lay in the hand, and their player owns it."""
    hand, start, count = position.hands[position.turn], move.start, move.count
    if is_opening(position):
        raise refusals.still_opening()
    if not lies_in_hand(len(hand), start, count):
        raise refusals.show_outside_hand(len(hand), start, count)
    if is_pass(count):
        raise refusals.no_passing(after_scout=type(move) is ScoutAndShow)
    shown = neighbours(hand, start, count)
    if not beats_table(shown, position.table):
        raise refusals.cannot_show(shown, position.table, after_scout=type(move) is ScoutAndShow)

    return successor(
        position,
        hand=closed_up(hand, start, count),
        table=shown,
        owner=position.turn,
        captured=captured_after_show(position),
        turn=next_seat(position),
    )


@implements("SHOW-3")
def captured_after_show(position: Round) -> tuple[Cards, ...]:
    """The player who shows takes every card of the beaten set, face down."""
    if not position.table:
        return position.captured
    seat = position.turn
    return replaced(position.captured, seat, piled_on(position.captured[seat], position.table))
