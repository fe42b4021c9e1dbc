"""Scout.

To scout is to take a card from either end of the active set, and put it anywhere in your hand,
either way up. The owner of the set is paid a Scout chip, and the rest of the set stays active.
"""

from functools import cache
from itertools import product

from scout_rules.rules import refusals
from scout_rules.rules._fast.successor import successor
from scout_rules.rules.cards import DECK, Card, Cards
from scout_rules.rules.endings import ends_on_emptied_table
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Scout, ScoutAndShow
from scout_rules.rules.position import ENDS, End, Position, replaced
from scout_rules.rules.round import Round
from scout_rules.rules.turns import is_opening
from scout_rules.rules.two_players import (
    can_pay_for_scout,
    chip_paid_to_supply,
    is_duo,
    turn_after_scout,
)


def scout(position: Round, move: Scout | ScoutAndShow) -> Round:
    hand = position.hands[position.turn]
    if not can_pay_for_scout(position):
        raise refusals.no_scout_chip()
    if is_opening(position):
        raise refusals.still_opening()
    if not has_card_to_scout(position):
        raise refusals.nothing_to_scout()
    if not is_place_in_hand(len(hand), move.at):
        raise refusals.scout_outside_hand(len(hand), move.at)

    card, rest = split(position.table, move.end)
    turn = turn_after_scout(position)
    return successor(
        position,
        hand=inserted(hand, card, move),
        table=rest,
        owner=owner_after_scout(position, rest, turn),
        chips=chips_after_scout(position),
        turn=turn,
    )


@implements("SCOUT-1")
def has_card_to_scout(position: Position) -> bool:
    return len(position.table) > 0


@implements("SCOUT-1")
def split(table: Cards, end: End) -> tuple[Card, Cards]:
    """The card at that end of the active set, and the rest."""
    if end == "left":
        return table[0], table[1:]
    return table[-1], table[:-1]


@implements("SCOUT-2")
def is_place_in_hand(hand_size: int, at: int) -> bool:
    """At either end of the hand, or between two cards."""
    return at <= hand_size


@implements("SCOUT-2")
def inserted(hand: Cards, card: Card, move: Scout | ScoutAndShow) -> Cards:
    placed = card.turned if move.flip else card
    return hand[: move.at] + (placed,) + hand[move.at :]


@implements("SCOUT-3")
def chips_after_scout(position: Position) -> tuple[int, ...]:
    """The owner of the active set gets one Scout chip from the supply, unless two play."""
    if is_duo(position.players):
        return chip_paid_to_supply(position)
    owner = position.owner
    assert owner is not None
    return replaced(position.chips, owner, position.chips[owner] + 1)


@implements("SCOUT-4")
def owner_after_scout(position: Position, rest: Cards, next_turn: int) -> int | None:
    """What is left keeps its owner. An empty table has none, unless END-3 ends the round."""
    if rest or ends_on_emptied_table(position, next_turn):
        return position.owner
    return None


@cache  # Bounded: a hand lies within the deck.
def scouts(hand_size: int, two_ends: bool) -> tuple[Scout, ...]:
    """Every scout into a hand of this size. A lone card is listed as the left end only."""
    ends = ENDS if two_ends else ENDS[:1]
    every_way = product(ends, (False, True), range(len(DECK)))
    return tuple(
        Scout(end, flip, at) for end, flip, at in every_way if is_place_in_hand(hand_size, at)
    )
