"""Illegal moves that miss by one thing, so that an engine without that one check accepts them."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from random import Random
from typing import TypeAlias

from scout_rules.analysis.strength import NO_SET, strength_of
from scout_rules.rules._fast.shapes import winning_shows
from scout_rules.rules.cards import Cards
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.moves import (
    Attempt,
    Flip,
    GappedShow,
    MiddleScout,
    Scout,
    ScoutAndShow,
    Show,
)
from scout_rules.rules.play import take_turn
from scout_rules.rules.position import ENDS
from scout_rules.rules.round import Round
from scout_rules.rules.scout import inserted, split

Try: TypeAlias = tuple[int, Attempt]
"""A seat, and what it tries."""

ShowMaker: TypeAlias = Callable[[Cards, Cards, Random], Show | None]


def near_misses(position: Round, rng: Random) -> Iterator[Try]:
    """One illegal move of each kind that the position allows, in random order."""
    for kind in rng.sample(range(len(_MAKERS) + 1), len(_MAKERS) + 1):
        if kind < len(_MAKERS):
            seat, move = position.turn, _MAKERS[kind](position, rng)
        else:
            seat = (position.turn + rng.randrange(1, position.players)) % position.players
            move = _plausible(position.hands[seat], position.table, rng)
        if move is not None and is_illegal(position, move, seat):
            yield seat, move


def is_illegal(position: Round, move: Attempt, seat: int) -> bool:
    try:
        take_turn(position, move, seat)
    except IllegalMove:
        return True
    return False


def _cards(hand: Cards, show: Show) -> Cards:
    return hand[show.start : show.start + show.count]


def _winning(hand: Cards, table: Cards, rng: Random) -> Show | None:
    shows = winning_shows(hand, table)
    return rng.choice(shows) if shows else None


def _too_weak(hand: Cards, table: Cards, rng: Random) -> Show | None:
    ranked = [(strength_of(_cards(hand, show)), show) for show in winning_shows(hand, ())]
    losing = [pair for pair in ranked if pair[0] <= strength_of(table)]
    if not losing:
        return None
    return (max(losing, key=lambda pair: pair[0]) if rng.random() < 0.6 else rng.choice(losing))[1]


def _no_set(hand: Cards, table: Cards, rng: Random) -> Show | None:
    """Long enough to win, and if possible a set but for its first or last card."""
    count = max(2, len(table) + rng.choice((0, 1, 1, 2)))
    shows = [Show(start, count) for start in range(len(hand) - count + 1)]
    rng.shuffle(shows)

    def nearness(show: Show) -> int:
        cards = _cards(hand, show)
        if strength_of(cards) != NO_SET:
            return -1
        return max(strength_of(cards[1:]), strength_of(cards[:-1])) != NO_SET

    return max(shows, key=nearness, default=None)


def _past_the_end(hand: Cards, table: Cards, rng: Random) -> Show:
    """If possible, legal once the missing card is silently cut off."""
    for show in winning_shows(hand, table):
        if show.start + show.count == len(hand) and rng.random() < 0.8:
            return Show(show.start, show.count + 1)
    count = rng.randint(1, min(len(hand), len(table) + 1) + 1)
    return Show(len(hand) + 1 - count, count)


def _nothing(hand: Cards, table: Cards, rng: Random) -> Show | None:
    return Show(rng.randrange(1, len(hand)), 0) if len(hand) > 1 and rng.random() < 0.4 else None


def _scout(hand: Cards, table: Cards, rng: Random, beyond: bool = False) -> Scout:
    end = rng.choice(ENDS) if len(table) > 1 else "left"
    return Scout(end, rng.random() < 0.5, len(hand) + 1 if beyond else rng.randint(0, len(hand)))


def _plausible(hand: Cards, table: Cards, rng: Random) -> Attempt | None:
    show = _winning(hand, table, rng)
    if not table or (show and rng.random() < 0.4):
        return show
    return _combo(hand, table, rng, _winning) if rng.random() < 0.3 else _scout(hand, table, rng)


def _combo(
    hand: Cards, table: Cards, rng: Random, make_show: ShowMaker, beyond: bool = False
) -> ScoutAndShow | None:
    scout = _scout(hand, table, rng, beyond)
    if table:
        card, table = split(table, scout.end)
        hand = hand if beyond else inserted(hand, card, scout)
    show = make_show(hand, table, rng)
    if show is None:
        return None
    return ScoutAndShow(scout.end, scout.flip, scout.at, show.start, show.count)


def _gapped(position: Round, rng: Random) -> GappedShow | None:
    """Cards that would win if they were neighbours, or failing that any two that are not."""
    hand, table = position.hands[position.turn], position.table
    for count in (max(2, len(table)), len(table) + 1):
        for indices in islice(combinations(range(len(hand)), count), 150):
            cards = tuple(hand[index] for index in indices)
            if indices[-1] - indices[0] >= count and strength_of(cards) > strength_of(table):
                return GappedShow(indices)
    return GappedShow((0, 2)) if len(hand) > 2 and rng.random() < 0.2 else None


def _middle(position: Round, rng: Random) -> MiddleScout | None:
    if len(position.table) < 3:
        return None
    scout = _scout(position.hands[position.turn], position.table, rng)
    return MiddleScout(rng.randrange(1, len(position.table) - 1), scout.flip, scout.at)


Maker: TypeAlias = Callable[[Round, Random], Attempt | None]


def _on_turn(make: Callable[..., Attempt | None], *more: object) -> Maker:
    return lambda position, rng: make(position.hands[position.turn], position.table, rng, *more)


_FLAWED_SHOWS = (_too_weak, _too_weak, _no_set, _past_the_end, _nothing)
_MAKERS: list[Maker] = [
    *map(_on_turn, _FLAWED_SHOWS),
    *(_on_turn(_combo, make_show) for make_show in _FLAWED_SHOWS),
    # These are illegal for want of a chip or of a table.
    _on_turn(_scout),
    _on_turn(_combo, _winning),
    _on_turn(_scout, True),
    _on_turn(_combo, _winning, True),
    _gapped,
    _middle,
    lambda position, rng: Flip(),
]
