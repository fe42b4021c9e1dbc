"""From round to round.

A game has one round for each player. Each is set up afresh, and the start passes on clockwise.
Every round of every game begins in `next_round`, whether its deal was known from the start, as in
`Game`, or arrives only now, as in a record or the checker's protocol.
"""

from collections.abc import Sequence
from itertools import chain

from scout_rules.rules.cards import DECK, Cards, Deal, without
from scout_rules.rules.endings import has_ended
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.marks import implements
from scout_rules.rules.position import EmptiedTable, Position
from scout_rules.rules.round import Round
from scout_rules.rules.setup import (
    check_deal,
    deck_for,
    left_in_box,
    reserve_after,
    starting_chips,
    starting_scout_and_show,
)
from scout_rules.rules.two_players import check_from_reserve, has_reserve
from scout_rules.rules.unchecked import trusted


@implements("GAME-1")
def rounds_in_game(players: int) -> int:
    return players


@implements("GAME-2")
def starter_of(first: int, rounds_finished: int, players: int) -> int:
    """One seat clockwise for each round since seat `first` started the game."""
    return (first + rounds_finished) % players


def is_game_over(rounds: Sequence[Position]) -> bool:
    """Whether these rounds, each at its latest position, are a whole game."""
    if not rounds:
        return False
    return has_ended(rounds[-1]) and len(rounds) == rounds_in_game(rounds[-1].players)


def next_round(
    finished: Sequence[Round],
    deal: Deal,
    first: int,
    emptied_table: EmptiedTable,
    short_hands: bool,
) -> Round:
    """The round that follows these, at its first opening choice. `first` started the game."""
    players = len(deal)
    starter = starter_of(first, len(finished), players)
    sets_aside = has_reserve(players, len(finished)) and not short_hands
    return set_up(deal, starter, emptied_table, reserve_after(deal) if sets_aside else ())


@implements("SETUP-5")
def set_up(deal: Deal, first: int, emptied_table: EmptiedTable, reserve: Cards = ()) -> Round:
    """An empty table and nothing captured, whatever happened in the round before."""
    players = len(deal)
    return trusted(
        Round,
        hands=deal,
        table=(),
        owner=None,
        turn=first,
        captured=((),) * players,
        chips=starting_chips(players),
        can_scout_and_show=starting_scout_and_show(players),
        opening=players,
        ending=None,
        reserve=reserve,
        out_of_play=_out_of_play(deal, reserve),
        emptied_table=emptied_table,
    )


def _out_of_play(deal: Deal, reserve: Cards) -> Cards:
    players = len(deal)
    if sum(map(len, deal)) + len(reserve) == len(deck_for(players)):
        return left_in_box(players)
    return without(DECK, chain(*deal, reserve))


def check_round_may_follow(rounds: Sequence[Position], players: int) -> None:
    """Refuse a round of this many players, unless it may follow these."""
    if not rounds:
        return
    last = rounds[-1]
    if not has_ended(last):
        raise InvalidPosition("END-4", f"round {len(rounds)} has not ended, so no deal may follow")
    if is_game_over(rounds):
        raise InvalidPosition("GAME-1", f"the game is over after {len(rounds)} rounds")
    if players != last.players:
        raise InvalidPosition("GAME-1", f"the game has {last.players} players, not {players}")


def check_next_deal(rounds: Sequence[Round], deal: Deal, short_hands: bool) -> None:
    """Refuse a deal that may not follow these rounds, in the order that spec/moves.md gives."""
    check_round_may_follow(rounds, len(deal))
    check_deal(deal, short_hands)
    if rounds and rounds[-1].reserve:
        check_from_reserve(deal, rounds[-1].reserve)
