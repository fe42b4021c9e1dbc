"""From a move as an onlooker wrote it to one that the engine can play."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError, Place
from scout_rules.formats.named_moves import (
    NamedMove,
    NamedScout,
    NamedShow,
    end_or_index,
    may_be_same,
    numbers_on,
    value_of,
)
from scout_rules.formats.notation.moves import why_not_scouted
from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.moves import Attempt, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.position import End
from scout_rules.rules.stand_ins import any_card, hand_that_shows, weakest_hand

Table = tuple[NamedCard, ...]


class StandIn(NamedTuple):
    """A move for the engine, and a hand and a table on which it does what the onlooker saw."""

    move: Attempt
    hand: Cards
    table: Cards
    remark: str | None = None
    """Why the cards that were named cannot be there."""


def stand_in_for(named: NamedMove, hand_size: int, table: Table) -> StandIn:
    cards = _any_cards(table)
    if named.scout is None:
        assert named.show is not None
        start, shown = named.show.start or 0, _any_cards(named.show.cards)
        return StandIn(Show(start, len(shown)), hand_that_shows(shown, start, hand_size), cards)

    at = named.scout.at or 0
    source = end_or_index(named.scout.card, named.scout.end, table) if table else "left"
    if isinstance(source, int):
        remark = why_not_scouted(named.scout.card, source, table)
        return StandIn(MiddleScout(source, False, at), weakest_hand(hand_size), cards, remark)
    if named.show is None:
        return StandIn(Scout(source, False, at), weakest_hand(hand_size), cards)
    return _scout_and_show(named.scout, source, named.show, hand_size, table)


def as_far_as_known(scout: NamedScout, table: Table, place: Place) -> Table:
    """The table, less whatever depends on an end that the onlooker did not give."""
    if scout.end or len(table) < 2:
        return table
    if scout.card is None and value_of(table[0]) != value_of(table[-1]):
        ends = " or ".join(f'"scout {card}"' for card in (table[0], table[-1]))
        raise FormatError(f"say which card was scouted: {ends}", place=place)
    either = scout.card is None or all(may_be_same(scout.card, table[end]) for end in (0, -1))
    return tuple(map(value_of, table)) if either else table


def _scout_and_show(
    scout: NamedScout, end: End, show: NamedShow, hand_size: int, table: Table
) -> StandIn:
    cards, count = [*_any_cards(table)], len(show.cards)
    at, start, flip, remark = scout.at or 0, show.start or 0, False, None
    if table and at <= hand_size and start + count <= hand_size + 1:
        index = 0 if end == "left" else -1
        scouted = scout.card if isinstance(scout.card, Card) else table[index]
        places = _places(scouted, scout.at, show, hand_size + 1)
        if places is None:
            remark = f"the scouted {scouted} must be one of the cards shown, and fits none of them"
            start = hand_size + 1
        else:
            at, start = places
        if start <= at < start + count:
            up, shown_as = value_of(scouted), value_of(show.cards[at - start])
            if shown_as != up:
                cards[index], flip = Card(up, shown_as), True
    hand = hand_that_shows(_any_cards(show.cards), start, hand_size, at)
    return StandIn(ScoutAndShow(end, flip, at, start, count), hand, tuple(cards), remark)


def _places(
    scouted: NamedCard, given_at: int | None, show: NamedShow, hand_size: int
) -> tuple[int, int] | None:
    """A place for the scouted card and a start for the show that fit all that is known."""
    count = len(show.cards)
    places = range(hand_size) if given_at is None else [given_at]
    starts = range(hand_size - count + 1) if show.start is None else [show.start]
    for at, start in product(places, starts):
        if not start <= at < start + count:
            return at, start
        # Either way up, it is one card with two numbers.
        if len(numbers_on(scouted) | numbers_on(show.cards[at - start])) <= 2:
            return at, start
    return None


def _any_cards(named: Sequence[NamedCard]) -> Cards:
    return tuple(any_card(value_of(card)) for card in named)
