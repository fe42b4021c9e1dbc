"""Whether deals look shuffled: one test, which bets on each card from what earlier deals showed.

A deal is a row of draws: which card comes next, or which way up a card lies. Before each draw, a
gambler shares out all their money among its outcomes, at fair odds, favouring those that have come
most often after the same clue. Any fixed bias that the clue reveals makes them rich in the end.

Against a fair dealer the game is fair, so by Ville's inequality the chance of ever multiplying the
money by `ODDS` is at most 1 in `ODDS`, however many deals there are. A run has one gambler for each
clue and player count, 28 in all, and so accuses a fair dealer less than once in a million runs.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from math import log
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from attrs import frozen

from scout_rules.conformance.dealer.decks import EVERY_CARD, name

ODDS = 10**8

FACES = tuple(sorted(EVERY_CARD))
"""Each card, low number first. Here a card is its index in this."""

# Each outcome counts as seen this often already. It suits a bias of about one part in ten.
_CAUTION = 100
_EITHER_WAY = (False, True)


class Deal(NamedTuple):
    """What one shuffle gave, seat after seat."""

    cards: tuple[int, ...]
    is_low_up: tuple[bool, ...]
    undealt: tuple[int, ...] = ()


Draw: TypeAlias = tuple[int, int, Sequence[int]]
"""The clue, the outcome, and all the outcomes that a fair dealer gives equally often."""


@frozen
class Clue:
    about: Literal["order", "way_up"]
    draws: Callable[[Deal, Deal], Iterator[Draw]]
    """Of a deal, given the one before it."""
    words: Callable[[int, int], str]
    """For a clue and an outcome."""


@frozen
class Bias:
    about: str
    deals: int
    """How many it took to be sure."""
    example: str


def biases_in(deals: Sequence[Deal]) -> list[Bias]:
    """One at most in the order, and one in the way up: that of the clue which wins soonest."""
    found: dict[str, Bias] = {}
    for clue in CLUES:
        # Sorting a hand by the numbers that are up also decides which way up its ends lie.
        is_explained = clue.draws is _way_up_by_place and bool(found)
        fewer = deals[: found[clue.about].deals - 1] if clue.about in found else deals
        if not is_explained and (needed := deals_to_win(clue, fewer)):
            found[clue.about] = Bias(clue.about, needed, _most_unfair(clue, deals[: 3 * needed]))
    return list(found.values())


def deals_to_win(clue: Clue, deals: Sequence[Deal]) -> int | None:
    weights: dict[int, list[int]] = defaultdict(lambda: [_CAUTION] * len(FACES))
    log_money = 0.0
    for number, draws in enumerate(_draws(clue, deals), 1):
        gain = 1.0
        for given, outcome, possible in draws:
            weight = weights[given]
            if possible is _EITHER_WAY:  # The same bet as below, made faster.
                gain *= 2 * weight[outcome] / (weight[False] + weight[True])
            elif len(possible) > 1:
                gain *= len(possible) * weight[outcome] / sum(itemgetter(*possible)(weight))
            weight[outcome] += 1
        log_money += log(gain)
        if log_money >= log(ODDS):
            return number
    return None


def _draws(clue: Clue, deals: Sequence[Deal]) -> Iterator[Iterator[Draw]]:
    return map(clue.draws, deals, [Deal((), ()), *deals])


def _most_unfair(clue: Clue, deals: Sequence[Deal]) -> str:
    seen: dict[int, Counter[int]] = defaultdict(Counter)
    outcomes: dict[int, set[int]] = defaultdict(set)
    for given, outcome, possible in chain(*_draws(clue, deals)):
        seen[given][outcome] += 1
        outcomes[given].update(possible)
    choices = max(map(len, outcomes.values()))
    tallies = [
        (times[outcome], times.total() / choices, clue.words(given, outcome))
        for given, times in seen.items()
        for outcome in sorted(outcomes[given])
    ]
    # The square roots of counts vary by about as much, whether the counts are large or small.
    count, due, words = max(tallies, key=lambda tally: abs(tally[0] ** 0.5 - tally[1] ** 0.5))
    return (
        f"in {len(deals):,} deals, {words} {count:,} times, "
        f"where a fair shuffle gives about {round(due):,}"
    )


def _card_by_place(deal: Deal, last: Deal) -> Iterator[Draw]:
    deck = deal.cards + deal.undealt
    return ((place, card, deck[place:]) for place, card in enumerate(deal.cards))


def _card_by_neighbour(deal: Deal, last: Deal) -> Iterator[Draw]:
    deck = deal.cards + deal.undealt
    return ((deck[place - 1], deck[place], deck[place:]) for place in range(1, len(deal.cards)))


def _way_up(deal: Deal, last: Deal) -> Iterator[Draw]:
    return zip(repeat(0), deal.is_low_up, repeat(_EITHER_WAY))


def _way_up_by_card(deal: Deal, last: Deal) -> Iterator[Draw]:
    return zip(deal.cards, deal.is_low_up, repeat(_EITHER_WAY))


def _way_up_by_balance(deal: Deal, last: Deal) -> Iterator[Draw]:
    """In the order of the deck, so that it does not depend on the order of the deal."""
    balance = 0
    for _, is_low in sorted(zip(deal.cards, deal.is_low_up, strict=True)):
        yield (balance > 0) - (balance < 0), is_low, _EITHER_WAY
        balance += 1 if is_low else -1


def _way_up_by_last_deal(deal: Deal, last: Deal) -> Iterator[Draw]:
    was_low = dict(zip(last.cards, last.is_low_up, strict=True))
    now = zip(deal.cards, deal.is_low_up, strict=True)
    return ((was_low[card], is_low, _EITHER_WAY) for card, is_low in now if card in was_low)


def _way_up_by_place(deal: Deal, last: Deal) -> Iterator[Draw]:
    return zip(range(len(deal.cards)), deal.is_low_up, repeat(_EITHER_WAY))


def _name(card: int) -> str:
    return name(FACES[card])


def _lay(is_low: int) -> str:
    return f"lay {'low' if is_low else 'high'} number up"


_SO_FAR = {1: "mostly lay low", 0: "lay evenly, low and high", -1: "mostly lay high"}

CLUES = (
    Clue("order", _card_by_place, lambda place, card: f"{_name(card)} was card {place + 1}"),
    Clue("order", _card_by_neighbour, lambda left, card: f"{_name(card)} followed {_name(left)}"),
    Clue("way_up", _way_up, lambda _, way: f"a card {_lay(way)}"),
    Clue(
        "way_up",
        _way_up_by_balance,
        lambda most, way: f"a card {_lay(way)} when the lower cards {_SO_FAR[most]} number up",
    ),
    Clue("way_up", _way_up_by_card, lambda card, way: f"{_name(card)} {_lay(way)}"),
    Clue(
        "way_up",
        _way_up_by_last_deal,
        lambda was, way: f"a card that {_lay(was)} in one deal {_lay(way)} in the next",
    ),
    Clue("way_up", _way_up_by_place, lambda place, way: f"card {place + 1} {_lay(way)}"),
)
