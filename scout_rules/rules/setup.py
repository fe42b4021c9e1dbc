"""Setting up.

The number of players decides which cards stay in the box and how many each player is dealt.
Everyone starts a round with a Scout & Show chip and nothing else. Anyone may start the game.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from scout_rules._arguments import integer
from scout_rules._wording import brief, counted
from scout_rules.rules.cards import DECK, Card, Cards, Deal, check_distinct, pile, without, written
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.marks import implements
from scout_rules.rules.two_players import duo_starting_chips, has_scout_and_show, is_duo, not_dealt

if TYPE_CHECKING:
    from scout_rules.rules.round import Round

PLAYER_COUNTS = (2, 3, 4, 5)


@implements("SETUP-1")
def check_players(players: int) -> int:
    count = integer("players", players)
    if count not in PLAYER_COUNTS:
        raise InvalidPosition("SETUP-1", f"the game is for 2 to 5 players, not {brief(count)}")
    return count


@cache
@implements("SETUP-2")
def left_in_box(players: int) -> Cards:
    if players == 3:
        return tuple(card for card in DECK if 10 in (card.up, card.down))
    if players in (2, 4):
        return (Card(9, 10),)
    return ()


def deck_for(players: int) -> Cards:
    """The cards used with this many players, in deck order."""
    return _deck_in_use(check_players(players))


@cache
def _deck_in_use(players: int) -> Cards:
    return without(DECK, left_in_box(players))


@implements("SETUP-3")
def hand_size(players: int) -> int:
    """How many cards each player is dealt."""
    return {2: 11, 3: 12, 4: 11, 5: 9}[check_players(players)]


@implements("SETUP-5")
def starting_chips(players: int) -> tuple[int, ...]:
    return duo_starting_chips() if is_duo(players) else (0,) * players


@implements("SETUP-5")
def starting_scout_and_show(players: int) -> tuple[bool, ...]:
    return (has_scout_and_show(players),) * players


@implements("SETUP-6")
def one_two_holder(deal: Deal) -> int | None:
    """The seat that holds the 1/2 card, or `None` if nobody does."""
    for seat, hand in enumerate(deal):
        if Card(1, 2) in pile(hand):
            return seat
    return None


def reserve_after(deal: Deal) -> Cards:
    """The cards that the first deal of a two-player game leaves over."""
    return not_dealt(deck_for(2), deal)


def check_deal(deal: Deal, short_hands: bool) -> None:
    """Refuse a deal that breaks a clause. `short_hands` allows hands of any size."""
    players = check_players(len(deal))
    check_distinct(chain(*deal))
    check_in_deck([*chain(*deal)], players)
    for seat, hand in enumerate(deal):
        if not hand or (not short_hands and len(hand) != hand_size(players)):
            raise InvalidPosition(
                "SETUP-3",
                f"seat {seat} is dealt {counted(len(hand), 'card')}, "
                f"but with {players} players a hand has {hand_size(players)}",
            )


def check_in_deck(cards: Sequence[Card], players: int) -> None:
    strangers = without(pile(cards), deck_for(players))
    if strangers:
        raise InvalidPosition("SETUP-2", f"{written(strangers)} is not used with {players} players")


def is_untouched(position: Round) -> bool:
    """Whether the round still lies as it was set up, before its first show."""
    return (
        not any((position.table, *position.captured))
        and position.chips == starting_chips(position.players)
        and position.can_scout_and_show == starting_scout_and_show(position.players)
    )
