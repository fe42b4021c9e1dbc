"""The opening.

Before anyone takes a turn, each player keeps their hand as it was dealt or turns all of it over.
The choices are secret, so the engine can take them one at a time, from the start player on.
"""

from scout_rules.rules import refusals
from scout_rules.rules._fast.successor import successor
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Flip, Keep
from scout_rules.rules.round import Round
from scout_rules.rules.turns import is_opening, next_seat, turned_over


@implements("HAND-2")
def choose(position: Round, move: Keep | Flip) -> Round:
    if not is_opening(position):
        raise refusals.opening_is_over()

    hand = position.hands[position.turn]
    return successor(
        position,
        hand=turned_over(hand) if type(move) is Flip else hand,
        turn=next_seat(position),
        opening=position.opening - 1,
    )
