"""What may be done: `allowed_moves` defines the legal moves, and `legal_moves` lists them quickly.

Callers that need only the shows have `winning_shows`, the quick form of `sets.shows`, and
`wins_after_insertion`, which counts them for each place of a scouted card.
"""

from collections.abc import Iterator, Sequence

from scout_rules._wording import brief
from scout_rules.rules._checks.rounds import check_table
from scout_rules.rules._fast.move_lists import listed_moves
from scout_rules.rules._fast.shapes import winning_shows, wins_after_insertion
from scout_rules.rules.cards import Cards
from scout_rules.rules.cards_like import ValuesLike, as_values
from scout_rules.rules.endings import has_ended
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Flip, Keep, Move, ScoutAndShow
from scout_rules.rules.position import Position
from scout_rules.rules.round import Round
from scout_rules.rules.scout import has_card_to_scout, inserted, scouts, split
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip
from scout_rules.rules.sets import makes_set, may_show, shows
from scout_rules.rules.turns import is_on_turn, is_opening
from scout_rules.rules.two_players import can_pay_for_scout
from scout_rules.rules.views import View

__all__ = [
    "allowed_moves",
    "beats",
    "is_set",
    "legal_moves",
    "winning_shows",
    "wins_after_insertion",
]


def allowed_moves(position: Position, hand: Cards) -> Iterator[Move]:
    """The moves of the player on turn, who holds this hand."""
    if has_ended(position):
        return
    if is_opening(position):
        yield from (Keep(), Flip())
        return
    table = position.table
    yield from shows(hand, table)
    if has_card_to_scout(position) and can_pay_for_scout(position):
        every_scout = scouts(len(hand), two_ends=len(table) > 1)
        yield from every_scout
        if holds_scout_and_show_chip(position):
            for scout in every_scout:
                card, rest = split(table, scout.end)
                for show in shows(inserted(hand, card, scout), rest):
                    yield ScoutAndShow(scout.end, scout.flip, scout.at, show.start, show.count)


def legal_moves(state: Game | Round | View) -> Sequence[Move]:
    """Every legal move, as an immutable sequence. A view has none unless its seat is on turn.

    The opening gives `Keep`, `Flip`. A turn gives each `Show`, then each `Scout`, then each
    `ScoutAndShow`, sorted by their fields from first to last: left before right, unturned before
    turned, small before large. A lone card on the table is listed as the left end only.
    """
    position = state.round if isinstance(state, Game) else state
    if isinstance(position, Round):
        return listed_moves(position, position.hands[position.turn])
    if isinstance(position, View):
        return listed_moves(position, position.hand) if is_on_turn(position, position.seat) else ()
    raise TypeError(f"expected a Game, a Round or a View, not {brief(state)}")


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
