"""Hands and turns.

A hand keeps its order, and may be turned over once, as a whole, before play begins. Then the turn
goes clockwise, and each turn is one action. Nobody may pass.
"""

from scout_rules.rules.cards import Cards
from scout_rules.rules.marks import implements
from scout_rules.rules.position import Entry, Position


@implements("HAND-1")
def closed_up(hand: tuple[Entry, ...], start: int, count: int) -> tuple[Entry, ...]:
    """The hand once `count` cards have left it: the rest keep their order."""
    return hand[:start] + hand[start + count :]


@implements("HAND-2")
def turned_over(hand: Cards) -> Cards:
    """Every card has its other number up, and the cards stay in the same order."""
    return tuple([card.turned for card in hand])


@implements("HAND-2")
def is_opening(position: Position) -> bool:
    """Someone has yet to choose whether to turn their hand over, so nobody takes a turn."""
    return position.opening > 0


@implements("TURN-1")
def next_seat(position: Position) -> int:
    return (position.turn + 1) % position.players


@implements("TURN-1")
def is_on_turn(position: Position, seat: int | None) -> bool:
    return seat == position.turn


@implements("TURN-2")
def is_pass(cards_shown: int) -> bool:
    return cards_shown == 0
