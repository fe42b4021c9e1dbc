"""Whether deals look shuffled.

Each test counts events that are independent under a fair shuffle, and bounds the tail by Chernoff's
inequality. A run makes fewer than 10,000 tests, and each raises a false alarm with a chance below
1e-11. So a fair dealer is accused in fewer than one run in a million.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from math import log
from typing import TypeAlias

from scout_rules.formats.errors import excerpt

# Cards as an engine deals them, which need not be cards that exist.
Pair: TypeAlias = tuple[int, int]
Row: TypeAlias = tuple[Pair, ...]
Hands: TypeAlias = tuple[Row, ...]
Game: TypeAlias = tuple[Hands, ...]
# What was counted, how often it happened, out of how many, and the chance of it each time.
Tally: TypeAlias = tuple[str, int, int, float]

FALSE_ALARM = 1e-11


@lru_cache(maxsize=1024)
def face(card: Pair) -> Pair:
    return card if card[0] < card[1] else (card[1], card[0])


def bias_in(games: Sequence[Game], deck: Sequence[Pair] | None) -> str | None:
    """What is unfair, if anything. `deck` is `None` if the deals were not made from the deck."""
    hands = [hand for game in games for deal in game for hand in deal if len(hand) > 8]
    # A generator with a small seed repeats itself now and then, but not one time in five.
    if len(hands) >= 40 and len(set(hands)) < 0.8 * len(hands):
        return f"only {len(set(hands))} of {len(hands)} hands were different"
    for what, count, trials, chance in tallies(games, deck):
        if _surprise(count, trials, chance) > log(2 / FALSE_ALARM):
            fair = round(trials * chance)
            return f"{what} {count} times in {trials}, where a fair shuffle gives about {fair}"
    return None


def tallies(games: Sequence[Game], deck: Sequence[Pair] | None) -> Iterator[Tally]:
    distinct = [*dict.fromkeys(games)]
    deals = [*dict.fromkeys(tuple(chain(*deal)) for game in distinct for deal in game)]
    yield from _neighbours([*dict.fromkeys(hand for game in distinct for hand in chain(*game))])
    yield from _orientation(deals)
    if deck and distinct:
        players = len(distinct[0][0])
        if players == 2:
            # Round 2 is what round 1 left, so only one of them is a fresh draw.
            deals = [*dict.fromkeys(tuple(chain(*game[0])) for game in distinct)]
        else:
            yield _between_rounds(distinct)
        yield from _places(deals, deck, players)


def _surprise(count: int, trials: int, chance: float) -> float:
    """Minus the logarithm of Chernoff's bound on a count this far from its mean."""
    outcomes = ((count, chance), (trials - count, 1 - chance))
    return sum(times * log(times / (trials * each)) for times, each in outcomes if times)


def _coin(what: str, outcomes: list[bool]) -> Tally:
    return what, sum(outcomes), len(outcomes), 0.5


def _lows(cards: Sequence[Pair]) -> list[bool]:
    """For each card that has two different numbers, whether the low one is up."""
    return [up < down for up, down in cards if up != down]


@lru_cache(maxsize=1024)
def _name(card: Pair) -> str:
    return excerpt(f"{card[0]}/{card[1]}")


def _neighbours(hands: list[Row]) -> Iterator[Tally]:
    """Pairs that do not overlap, so that they are independent."""
    pairs = Counter(chain(*(zip(hand[::2], hand[1::2], strict=False) for hand in hands)))
    low_up, same_way, rose, in_order = (Counter[bool]() for _ in range(4))
    for (left, right), times in pairs.items():
        lows = _lows((left, right))
        for is_low in lows:
            low_up[is_low] += times
        if len(lows) == 2:
            same_way[lows[0] == lows[1]] += times
        if left[0] != right[0]:
            rose[left[0] < right[0]] += times
        if face(left) != face(right):
            in_order[face(left) < face(right)] += times
    for what, outcomes in (
        ("the low number was up", low_up),
        ("neighbours lay the same way up", same_way),
        ("neighbours rose in value", rose),
        ("neighbours were in deck order", in_order),
    ):
        yield what, outcomes[True], outcomes.total(), 0.5


def _orientation(deals: list[Row]) -> Iterator[Tally]:
    seen = Counter(chain(*deals))
    for low, high in sorted({face(card) for card in seen if card[0] != card[1]})[:45]:
        times = seen[low, high] + seen[high, low]
        yield f"{_name((low, high))} had its low number up", seen[low, high], times, 0.5
    for place, cards in enumerate(islice(zip(*deals, strict=False), 45), 1):
        yield _coin(f"card {place} of the deal had its low number up", _lows(cards))
    # Turning exactly half of the deck leaves every card fair, but not the whole.
    odd = [sum(lows) % 2 == 1 for lows in map(_lows, deals) if lows]
    yield _coin("an odd number of cards had the low number up", odd)


def _between_rounds(games: list[Game]) -> Tally:
    same = []
    for first, second, *_ in (game for game in games if len(game) > 1):
        earlier = set(chain(*first))
        same += [card in earlier for card in chain(*second)]
    return _coin("a card lay the same way up in rounds 1 and 2", same)


def _places(deals: list[Row], deck: Sequence[Pair], players: int) -> Iterator[Tally]:
    size = len(deals[0]) // players
    by_place = [Counter(cards) for cards in zip(*deals, strict=True)]
    for card in deck:
        counts = [found[card] + found[card[::-1]] for found in by_place]
        for seat in range(players):
            held = sum(counts[seat * size :][:size])
            yield f"seat {seat} got {_name(card)}", held, len(deals), size / len(deck)
        for place, count in enumerate(counts):
            yield (
                f"{_name(card)} was card {place + 1} of the deal",
                count,
                len(deals),
                1 / len(deck),
            )
