"""Two players.

Half of the cards are kept back for round 2. There is no Scout & Show. Each player starts with three
Scout chips, pays one for each scout, and then moves again. A round ends when someone goes out, or
when the player on turn is stuck. The other chapters ask these functions where the rules differ.
"""

from itertools import chain

from scout_rules.rules._fast.shapes import can_show
from scout_rules.rules.cards import Cards, Deal, pile, without, written
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.marks import implements
from scout_rules.rules.position import Ending, Position, replaced
from scout_rules.rules.turns import next_seat


def is_duo(players: int) -> bool:
    return players == 2


@implements("DUO-1")
def duo_starting_chips() -> tuple[int, ...]:
    return (3, 3)


@implements("DUO-1")
def has_scout_and_show(players: int) -> bool:
    return not is_duo(players)


@implements("DUO-2")
def has_reserve(players: int, rounds_finished: int) -> bool:
    return is_duo(players) and rounds_finished == 0


@implements("DUO-2")
def not_dealt(deck: Cards, deal: Deal) -> Cards:
    """The reserve: the cards that round 1 leaves over."""
    return without(deck, chain(*deal))


@implements("DUO-2")
def check_from_reserve(deal: Deal, reserve: Cards) -> None:
    strangers = without(pile(chain(*deal)), reserve)
    if strangers:
        raise InvalidPosition(
            "DUO-2", f"round 2 is dealt from the reserve, which does not hold {written(strangers)}"
        )


@implements("DUO-3")
def can_pay_for_scout(position: Position) -> bool:
    return position.chips[position.turn] > 0 or not is_duo(position.players)


@implements("DUO-3", "DUO-4")
def chip_paid_to_supply(position: Position) -> tuple[int, ...]:
    """The scouting player pays one chip. The owner of the set gets none."""
    return replaced(position.chips, position.turn, position.chips[position.turn] - 1)


@implements("DUO-5")
def turn_after_scout(position: Position) -> int:
    """With two players, whoever scouts moves again."""
    return position.turn if is_duo(position.players) else next_seat(position)


@implements("DUO-6")
def is_stuck(position: Position, hand: Cards) -> bool:
    """The player on turn, who holds this hand, can neither scout nor show.

    `can_show` is the quick form of `any(sets.shows(hand, table))`.
    """
    return not can_pay_for_scout(position) and not can_show(hand, position.table)


@implements("DUO-7")
def left_the_other_stuck(seat: int, owner: int | None, ending: Ending) -> bool:
    """Such a player loses nothing for their hand."""
    return ending == "DUO-6" and seat == owner
