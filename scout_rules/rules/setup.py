"""Which cards are used, how many each player gets, and how a seed becomes deals."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha512
from itertools import chain
from typing import TypeAlias

from scout_rules.rules._checks.arguments import counted, integer
from scout_rules.rules.cards import DECK, Card, Cards, check_distinct, pile, without, written
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.marks import implements

Deal: TypeAlias = tuple[Cards, ...]
"""The hands of one round, by seat."""

PLAYER_COUNTS = (2, 3, 4, 5)


@implements("SETUP-1")
def check_players(players: int) -> int:
    count = integer("players", players)
    if count not in PLAYER_COUNTS:
        raise InvalidPosition("SETUP-1", f"the game is for 2 to 5 players, not {count}")
    return count


def deck_for(players: int) -> Cards:
    """The cards used with this many players, in deck order."""
    return _deck(check_players(players))


@cache
@implements("SETUP-2")
def _deck(players: int) -> Cards:
    if players == 3:
        return tuple(card for card in DECK if 10 not in (card.up, card.down))
    if players == 5:
        return DECK
    return without(DECK, [Card(9, 10)])


@implements("SETUP-3")
def hand_size(players: int) -> int:
    """How many cards each player is dealt."""
    return {2: 11, 3: 12, 4: 11, 5: 9}[check_players(players)]


@implements("SETUP-2")
def check_in_deck(cards: Sequence[Card], players: int) -> None:
    strangers = without(pile(cards), deck_for(players))
    if strangers:
        raise InvalidPosition("SETUP-2", f"{written(strangers)} is not used with {players} players")


@implements("SETUP-3")
def check_deal(hands: Deal, short_hands: bool) -> None:
    players = check_players(len(hands))
    check_distinct(chain(*hands))
    check_in_deck([*chain(*hands)], players)
    for seat, hand in enumerate(hands):
        if not hand or (not short_hands and len(hand) != hand_size(players)):
            raise InvalidPosition(
                "SETUP-3",
                f"seat {seat} is dealt {counted(len(hand), 'card')}, "
                f"but with {players} players a hand has {hand_size(players)}",
            )


@implements("DUO-2")
def reserve_after(hands: Deal) -> Cards:
    """The cards that the first deal of a two-player game leaves over."""
    return without(deck_for(2), chain(*hands))


@implements("DUO-2")
def check_from_reserve(hands: Deal, reserve: Cards) -> None:
    strangers = without(pile(chain(*hands)), reserve)
    if strangers:
        raise InvalidPosition(
            "DUO-2", f"round 2 is dealt from the reserve, which does not hold {written(strangers)}"
        )


@implements("SETUP-4", "GAME-1", "DUO-2")
def deals_from_seed(players: int, seed: int) -> tuple[Deal, ...]:
    """The deal of every round. spec/seeds.md gives the method, which never changes."""
    deck, size, seed = deck_for(players), hand_size(players), integer("seed", seed)
    deals: list[Deal] = []
    for round_number in range(1, players + 1):
        cards = list(reserve_after(deals[0]) if players == 2 and deals else deck)
        chance = int.from_bytes(sha512(f"scout:{seed}:{round_number}".encode()).digest())
        dealt = []
        for _ in range(players * size):
            chance, pick = divmod(chance, 2 * len(cards))
            card = cards.pop(pick // 2)
            dealt.append(card.turned if pick % 2 else card)
        deals.append(tuple([tuple(dealt[at : at + size]) for at in range(0, len(dealt), size)]))
    return tuple(deals)


@implements("SETUP-6")
def one_two_holder(hands: Deal) -> int | None:
    """The seat that holds the 1/2 card, or `None` if nobody does."""
    return next((seat for seat, hand in enumerate(hands) if Card(1, 2) in pile(hand)), None)


@implements("GAME-2")
def starter_of(first: int, rounds_finished: int, players: int) -> int:
    return (first + rounds_finished) % players
