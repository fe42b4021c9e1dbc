"""Illegal moves that miss by one thing, so that an engine without that one check accepts them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import TypeAlias

from scout_rules.analysis.strength import strength_of
from scout_rules.rules.cards import Cards, values_of
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.legal import winning_shows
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
from scout_rules.rules.sets import makes_set, may_show, neighbours

Try: TypeAlias = tuple[int, Attempt]
"""A seat, and what it tries."""

MoveMaker: TypeAlias = Callable[[Cards, Cards, Random], Attempt | None]
"""From a hand and the table, a move of one kind, or `None` if they allow none."""
ShowMaker: TypeAlias = Callable[[Cards, Cards, Random], Show | None]


def near_misses(position: Round, rng: Random) -> Iterator[Try]:
    """One illegal move of each kind that the position allows, in random order."""
    for seat, move in doubtful_moves(position, rng):
        if is_illegal(position, move, seat):
            yield seat, move


def doubtful_moves(position: Round, rng: Random, only_combos: bool = False) -> Iterator[Try]:
    """Moves that are meant to be near misses, before the engine is asked whether they are.

    `only_combos` leaves the player on turn only Scout & Show. Another seat tries any move.
    """
    kinds = [(make, True) for make in (_COMBOS if only_combos else _ON_TURN)]
    kinds.append((_plausible, False))
    while kinds:  # Most callers want only the first few, so each is drawn in its turn.
        make, is_on_turn = kinds.pop(rng.randrange(len(kinds)))
        seat = position.turn
        if not is_on_turn:
            seat = (seat + rng.randrange(1, position.players)) % position.players
        move = make(position.hands[seat], position.table, rng)
        if move is not None:
            yield seat, move


def is_illegal(position: Round, move: Attempt, seat: int) -> bool:
    try:
        take_turn(position, move, seat)
    except IllegalMove:
        return True
    return False


def _cards(hand: Cards, show: Show) -> Cards:
    return neighbours(hand, show.start, show.count)


def _winning(hand: Cards, table: Cards, rng: Random) -> Show | None:
    shows = winning_shows(hand, table)
    return rng.choice(shows) if shows else None


def _too_weak(hand: Cards, table: Cards, rng: Random) -> Show | None:
    winning = set(winning_shows(hand, table))
    losing = [show for show in winning_shows(hand, ()) if show not in winning]
    if not losing:
        return None
    if rng.random() < 0.6:
        return max(losing, key=lambda show: strength_of(_cards(hand, show)))
    return rng.choice(losing)


def _no_set(hand: Cards, table: Cards, rng: Random) -> Show | None:
    """Long enough to win, and if possible a set but for its first or last card."""
    count = max(2, len(table) + rng.choice((0, 1, 1, 2)))
    shows = [Show(start, count) for start in range(len(hand) - count + 1)]
    rng.shuffle(shows)

    def nearness(show: Show) -> int:
        values = values_of(_cards(hand, show))
        if makes_set(values):
            return 0
        return 2 if makes_set(values[1:]) or makes_set(values[:-1]) else 1

    return max(shows, key=nearness, default=None)


def _past_the_end(hand: Cards, table: Cards, rng: Random) -> Show:
    """If possible, legal once the missing card is silently cut off."""
    for show in winning_shows(hand, table):
        if show.start + show.count == len(hand) and rng.random() < 0.8:
            return Show(show.start, show.count + 1)
    count = rng.randint(1, min(len(hand), len(table) + 1) + 1)
    return Show(len(hand) + 1 - count, count)


def _nothing(hand: Cards, table: Cards, rng: Random) -> Show | None:
    if len(hand) > 1 and rng.random() < 0.4:
        return Show(rng.randrange(1, len(hand)), 0)
    return None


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


def _gapped(hand: Cards, table: Cards, rng: Random) -> GappedShow | None:
    """Cards that would win if they were neighbours, or failing that any two that are not."""
    values, active = values_of(hand), values_of(table)
    for count in (max(2, len(table)), len(table) + 1):
        for indices in islice(combinations(range(len(hand)), count), 150):
            has_gap = indices[-1] - indices[0] >= count
            if has_gap and may_show(tuple([values[index] for index in indices]), active):
                return GappedShow(indices)
    return GappedShow((0, 2)) if len(hand) > 2 and rng.random() < 0.2 else None


def _middle(hand: Cards, table: Cards, rng: Random) -> MiddleScout | None:
    if len(table) < 3:
        return None
    scout = _scout(hand, table, rng)
    return MiddleScout(rng.randrange(1, len(table) - 1), scout.flip, scout.at)


def _flip(hand: Cards, table: Cards, rng: Random) -> Flip:
    return Flip()


_FLAWED_SHOWS = (_too_weak, _too_weak, _no_set, _past_the_end, _nothing)
# A lawful scout or a winning Scout & Show is illegal for want of a chip or of a table.
_COMBOS: list[MoveMaker] = [
    *(partial(_combo, make_show=make_show) for make_show in (*_FLAWED_SHOWS, _winning)),
    partial(_combo, make_show=_winning, beyond=True),
]
_ON_TURN: list[MoveMaker] = [
    *_FLAWED_SHOWS,
    *_COMBOS,
    _scout,
    partial(_scout, beyond=True),
    _gapped,
    _middle,
    _flip,
]
