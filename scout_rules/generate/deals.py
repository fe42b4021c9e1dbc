"""Lawful deals that are aimed. A fair shuffle seldom holds a long set, or lets anyone go out."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Literal, TypeAlias

from scout_rules.analysis.strength import rank
from scout_rules.rules import sets
from scout_rules.rules.cards import Card, Cards, Deal, Values, without
from scout_rules.rules.passage import rounds_in_game
from scout_rules.rules.setup import deck_for, hand_size, reserve_after
from scout_rules.rules.two_players import is_duo

DealKind: TypeAlias = Literal["shuffled", "stacked", "long sets", "short"]
FULL_KINDS: tuple[DealKind, ...] = ("shuffled", "stacked", "long sets")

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
        return tuple(hand[: rng.randint(1, 5)] for hand in hands)
    return hands


def random_deals(players: int, kind: DealKind, rng: Random) -> tuple[Deal, ...]:
    """The deals of a whole game."""
    first = random_deal(players, kind, rng)
    later = [random_deal(players, kind, rng, first) for _ in range(1, rounds_in_game(players))]
    return first, *later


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
    shuffled = tuple(rng.sample(cards, len(cards)))
    matched = _match(values, shuffled)
    spare = iter(without(shuffled, matched.values()))
    chosen = []
    for place, value in enumerate(values):
        if place in matched:
            card = matched[place]
            chosen.append(card if card.up == value else card.turned)
        else:
            card = next(spare)
            chosen.append(rng.choice((card, card.turned)))
    return tuple(chosen)


def _match(values: Wanted, cards: Cards) -> dict[int, Card]:
    """By place, a card that carries its value: a bipartite matching, by augmenting paths."""
    carrying: dict[int | None, list[Card]] = {}
    for card in cards:
        carrying.setdefault(card.up, []).append(card)
        carrying.setdefault(card.down, []).append(card)
    place_of: dict[Card, int] = {}

    def find_card(place: int, tried: set[Card]) -> bool:
        free_first = sorted(carrying.get(values[place], ()), key=lambda card: card in place_of)
        for card in free_first:
            if card not in tried:
                tried.add(card)
                if card not in place_of or find_card(place_of[card], tried):
                    place_of[card] = place
                    return True
        return False

    for place, value in enumerate(values):
        if value is not None:
            find_card(place, set())
    return {place: card for card, place in place_of.items()}
