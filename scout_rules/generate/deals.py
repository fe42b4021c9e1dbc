"""Lawful deals that are aimed. A fair shuffle seldom holds a long set, or lets anyone go out."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import Literal, TypeAlias

from scout_rules.analysis.strength import rank
from scout_rules.rules.cards import Card, Cards, Deal, Values, without
from scout_rules.rules.setup import deck_for, hand_size, reserve_after

DealKind: TypeAlias = Literal["shuffled", "stacked", "long sets", "short"]
FULL_KINDS: tuple[DealKind, ...] = ("shuffled", "stacked", "long sets")

Wanted: TypeAlias = Sequence[int | None]
"""The values that a hand should begin with. `None` is any card."""


@cache
def all_sets(players: int) -> tuple[Values, ...]:
    """The values of every set that this deck allows, weakest first."""
    numbers = [number for card in deck_for(players) for number in (card.up, card.down)]
    top = max(numbers)
    matches = [
        (each,) * size for each in set(numbers) for size in range(1, numbers.count(each) + 1)
    ]
    runs = [tuple(range(low, high + 1)) for high in range(2, top + 1) for low in range(1, high)]
    return tuple(sorted(sorted([*matches, *runs, *(run[::-1] for run in runs)]), key=rank))


def staged_deal(wanted: Sequence[Wanted], rng: Random) -> Deal | None:
    """A full deal whose hands begin with these values, or `None` if the deck has no such deal."""
    if max(map(len, wanted)) > hand_size(len(wanted)):
        return None
    hands, is_exact = _arrange(wanted, deck_for(len(wanted)), rng)
    return hands if is_exact else None


def random_deal(players: int, kind: DealKind, rng: Random, earlier: Deal | None = None) -> Deal:
    """A deal of this kind. With two players, one that may follow the `earlier` deal."""
    cards = reserve_after(earlier) if earlier and players == 2 else deck_for(players)
    wanted = [_stack(players, kind, rng) for _ in range(players)]
    hands, _ = _arrange(wanted, cards, rng)
    return tuple(hand[: rng.randint(1, 5)] for hand in hands) if kind == "short" else hands


def random_deals(players: int, kind: DealKind, rng: Random) -> tuple[Deal, ...]:
    """The deals of a whole game."""
    first = random_deal(players, kind, rng)
    return first, *(random_deal(players, kind, rng, first) for _ in range(players - 1))


def _stack(players: int, kind: DealKind, rng: Random) -> Wanted:
    values: list[int] = []
    while kind != "shuffled" and len(values) < hand_size(players):
        size = rng.randint(3, 9) if kind == "long sets" else rng.choice((1, 2, 2, 3, 3, 4))
        values += rng.choice([each for each in all_sets(players) if len(each) == size])
    return values[: hand_size(players)]


def _arrange(wanted: Sequence[Wanted], cards: Cards, rng: Random) -> tuple[Deal, bool]:
    """Give as many places as possible their value, by bipartite matching, and fill the rest."""
    size, shuffled = hand_size(len(wanted)), tuple(rng.sample(cards, len(cards)))
    values = [*chain(*([*hand, *[None] * (size - len(hand))] for hand in wanted))]
    carrying: dict[int | None, list[Card]] = {}
    for card in shuffled:
        carrying.setdefault(card.up, []).append(card)
        carrying.setdefault(card.down, []).append(card)
    place_of: dict[Card, int] = {}

    def find_card(place: int, tried: set[Card]) -> bool:
        for card in sorted(carrying.get(values[place], ()), key=place_of.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in place_of or find_card(place_of[card], tried):
                    place_of[card] = place
                    return True
        return False

    found = [find_card(place, set()) for place, value in enumerate(values) if value]
    placed = {
        place: card if card.up == values[place] else card.turned for card, place in place_of.items()
    }
    rest = (rng.choice((card, card.turned)) for card in without(shuffled, place_of))
    dealt = tuple(placed.get(place) or next(rest) for place in range(len(values)))
    return tuple(dealt[start : start + size] for start in range(0, len(dealt), size)), all(found)
