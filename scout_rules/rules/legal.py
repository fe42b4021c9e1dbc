"""The legal moves of a position. The list asks the same functions that refuse a move."""

from collections.abc import Sequence

from scout_rules.rules._checks.rounds import check_table
from scout_rules.rules._fast.move_lists import SCOUTS_OF_LONE_CARD, SCOUTS_OF_LONGER_SET, LazyMoves
from scout_rules.rules._fast.shapes import winning_shows, wins_after_insertion
from scout_rules.rules.cards_like import ValuesLike, as_values
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Flip, Keep, Move
from scout_rules.rules.round import Round
from scout_rules.rules.scout import has_card_to_scout
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip
from scout_rules.rules.sets import makes_set, may_show
from scout_rules.rules.turns import is_on_turn, is_opening
from scout_rules.rules.two_players import can_pay_for_scout
from scout_rules.rules.views import View

__all__ = ["beats", "is_set", "legal_moves", "winning_shows", "wins_after_insertion"]

_OPENING_CHOICES = (Keep(), Flip())


def legal_moves(state: Game | Round | View) -> Sequence[Move]:
    """Every legal move, as an immutable sequence. A view has none unless its seat is on turn.

    The opening gives `Keep`, `Flip`. A turn gives each `Show`, then each `Scout`, then each
    `ScoutAndShow`, sorted by their fields from first to last: left before right, unturned before
    turned, small before large. A lone card on the table is listed as the left end only.
    """
    position = state.round if isinstance(state, Game) else state
    if isinstance(position, Round):
        hand = position.hands[position.turn]
    elif not isinstance(position, View):
        raise TypeError(f"expected a Game, a Round or a View, not {state!r}")
    elif is_on_turn(position, position.seat):
        hand = position.hand
    else:
        return ()

    if position.ending is not None:
        return ()
    if not has_card_to_scout(position):
        return _OPENING_CHOICES if is_opening(position) else winning_shows(hand, ())
    shows = winning_shows(hand, position.table)
    if not can_pay_for_scout(position):
        return shows
    scouts = (SCOUTS_OF_LONGER_SET if len(position.table) > 1 else SCOUTS_OF_LONE_CARD)[len(hand)]
    if not holds_scout_and_show_chip(position):
        return shows + scouts
    return LazyMoves(hand, position.table, shows, scouts)


def is_set(cards: ValuesLike) -> bool:
    """Whether these cards, in this order, are a set. Values alone will do: `[5, 4, 3]`."""
    return makes_set(as_values(cards))


def beats(cards: ValuesLike, table: ValuesLike) -> bool:
    """Whether the cards are a set that may be shown on this table, which may be empty.

    Values alone will do: `beats([2, 2], [3, 4])`.
    """
    active = as_values(table)
    check_table(active)
    return may_show(as_values(cards), active)
