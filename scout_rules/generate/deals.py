"""Lawful deals that are aimed. A fair shuffle seldom holds a long set, or lets anyone go out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Literal, TypeAlias

from scout_rules.analysis.strength import rank
from scout_rules.rules import sets
from scout_rules.rules.cards import Cards, Deal, Values, without
from scout_rules.rules.game import Game, new_game
from scout_rules.rules.passage import rounds_in_game, starter_of
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.setup import deck_for, hand_size, reserve_after
from scout_rules.rules.stand_ins import matching
from scout_rules.rules.two_players import is_duo

DealKind: TypeAlias = Literal["shuffled", "stacked", "long sets", "short"]
FULL_KINDS: tuple[DealKind, ...] = ("shuffled", "stacked", "long sets")
_MOST_IN_A_SHORT_HAND = 5

Wanted: TypeAlias = Sequence[int | None]
"""The values that a hand should begin with. `None` is any card."""


@cache
def all_sets(players: int) -> tuple[Values, ...]:
    """The values of every set that this deck allows, weakest first."""
    copies = Counter(number for card in deck_for(players) for number in (card.up, card.down))
    possible = [values for values in sets.all_sets() if Counter(values) <= copies]
    return tuple(sorted(possible, key=rank))


@cache
def sets_of_size(players: int, size: int) -> tuple[Values, ...]:
    return tuple(values for values in all_sets(players) if len(values) == size)


def staged_deal(wanted: Sequence[Wanted], rng: Random) -> Deal | None:
    """A full deal whose hands begin with these values, or `None` if the deck has no such deal."""
    if max(map(len, wanted)) > hand_size(len(wanted)):
        return None
    hands = _deal(wanted, deck_for(len(wanted)), rng)
    for values, hand in zip(wanted, hands, strict=True):
        if any(value not in (None, card.up) for value, card in zip(values, hand, strict=False)):
            return None
    return hands


def random_deal(players: int, kind: DealKind, rng: Random, earlier: Deal | None = None) -> Deal:
    """A deal of this kind. With two players, one that may follow the `earlier` deal."""
    cards = reserve_after(earlier) if earlier and is_duo(players) else deck_for(players)
    hands = _deal([_wanted_hand(players, kind, rng) for _ in range(players)], cards, rng)
    if kind == "short":
        return tuple(hand[: rng.randint(1, _MOST_IN_A_SHORT_HAND)] for hand in hands)
    return hands


def random_deals(players: int, kind: DealKind, rng: Random) -> Iterator[Deal]:
    """The deals of a whole game, each made when it is wanted."""
    first = random_deal(players, kind, rng)
    yield first
    for _ in range(1, rounds_in_game(players)):
        yield random_deal(players, kind, rng, first)


def stacked_game(
    hands: Sequence[Wanted],
    shuffle: int,
    first: int,
    one_two_starts: bool,
    emptied_table: EmptiedTable,
    short_hands: bool,
) -> Game:
    """A new game whose hands, from each round's starter on, begin as wanted if the deck allows.

    `shuffle` seeds all the rest. A short hand has only the first few wanted cards, or else one.
    """
    players, rng, deals = len(hands), Random(shuffle), list[Deal]()
    size = _MOST_IN_A_SHORT_HAND if short_hands else hand_size(players)
    wanted = [values[:size] for values in hands]
    for finished in range(rounds_in_game(players)):
        is_from_reserve = deals and is_duo(players) and not short_hands
        deal = _deal(wanted, reserve_after(deals[0]) if is_from_reserve else deck_for(players), rng)
        if short_hands:
            deal = tuple(hand[: len(each) or 1] for hand, each in zip(deal, wanted, strict=True))
        starter = starter_of(first, finished, players)
        deals.append(deal[-starter:] + deal[:-starter])
    return new_game(
        deals=deals,
        first=first % players,
        one_two_starts=one_two_starts,
        emptied_table=emptied_table,
        short_hands=short_hands,
    )


def _wanted_hand(players: int, kind: DealKind, rng: Random) -> Wanted:
    if kind == "shuffled":
        return []
    values: list[int] = []
    while len(values) < hand_size(players):
        size = rng.randint(3, 9) if kind == "long sets" else rng.choice((1, 2, 2, 3, 3, 4))
        values += rng.choice(sets_of_size(players, size))
    return values[: hand_size(players)]


def _deal(wanted: Sequence[Wanted], cards: Cards, rng: Random) -> Deal:
    size = hand_size(len(wanted))
    values: list[int | None] = []
    for hand in wanted:
        values += hand
        values += [None] * (size - len(hand))
    dealt = cards_with_values(values, cards, rng)
    return tuple(dealt[start : start + size] for start in range(0, len(dealt), size))


def cards_with_values(values: Wanted, cards: Cards, rng: Random) -> Cards:
    """One of `cards` for each value. As many as possible have that value, and the rest any."""
    shuffled = tuple(sorted(cards, key=lambda _: rng.random()))
    matched = matching(values, shuffled)
    spare = iter(without(shuffled, matched.values()))
    chosen = []
    for place, value in enumerate(values):
        if place in matched:
            card = matched[place]
            chosen.append(card if card.up == value else card.turned)
        else:
            card = next(spare)
            chosen.append(card if rng.random() < 0.5 else card.turned)
    return tuple(chosen)
