"""Finding the sets in a hand that beat the table, in one pass.

Every set that starts at a position is a beginning of the longest set that starts there. So it is
enough to know that longest set, its *shape*, and reading from the right each shape follows from
the one before. The tables here are filled by asking `may_show`, and hold no rule of their own.
"""

from __future__ import annotations

from functools import cache, lru_cache

from scout_rules.rules.cards import DECK, NUMBERS, Card, Cards, Values
from scout_rules.rules.moves import Show
from scout_rules.rules.sets import active_values, makes_set, may_show


class Shape:
    """The longest set that starts at some position, as it fares against one table."""

    __slots__ = ("preceded_by", "shows", "wins")

    def __init__(self, values: Values, winning: set[Values]) -> None:
        counts = [count for count in range(1, len(values) + 1) if values[:count] in winning]
        # How many of its beginnings beat the table, and those as shows, by where it starts.
        self.wins = len(counts)
        self.shows = _shows_by_start(*counts)
        # By value: the shape that a card of that value starts, just to the left.
        self.preceded_by: tuple[Shape, ...] = ()


@cache  # Bounded: the counts are a range within 1 to 10.
def _shows_by_start(*counts: int) -> tuple[tuple[Show, ...], ...]:
    return tuple(tuple(Show(start, count) for count in counts) for start in range(len(DECK)))


@cache
def _longest_sets() -> dict[Values, list[Values]]:
    """Each set that the deck allows, with the longest set that each value makes in front of it."""
    longest: dict[Values, list[Values]] = {}
    waiting: list[Values] = [()]
    while waiting:
        values = waiting.pop()
        if values not in longest:
            longest[values] = [_longest_beginning((value, *values)) for value in NUMBERS]
            waiting += longest[values]
    return longest


def _longest_beginning(values: Values) -> Values:
    in_deck = values.count(values[0]) < len(NUMBERS)
    return values if in_deck and makes_set(values) else _longest_beginning(values[:-1])


def all_sets() -> list[Values]:
    """The values of every set that the deck allows."""
    return sorted(values for values in _longest_sets() if values)


@cache  # Bounded: the table is empty, or one of the sets.
def _link_shapes(active: Values) -> Shape:
    winning = {values for values in all_sets() if may_show(values, active)}
    shapes = {values: Shape(values, winning) for values in _longest_sets()}
    for values, longest in _longest_sets().items():
        # No card has the value 0, so that place is only filled.
        shapes[values].preceded_by = tuple(shapes[each] for each in ((), *longest))
    return shapes[()]


@lru_cache(maxsize=4096)
def empty_shape(table: Cards) -> Shape:
    """The shape beyond the right end of a hand, from which all the others are reached."""
    return _link_shapes(active_values(table))


def winning_shows(hand: Cards, table: Cards) -> tuple[Show, ...]:
    """The shows from this hand that beat the table, by start and then count."""
    found: tuple[Show, ...] = ()
    shape, start = empty_shape(table), len(hand)
    while start:
        start -= 1
        shape = shape.preceded_by[hand[start].up]
        if shape.wins:
            found = shape.shows[start] + found
    return found


def wins_after_insertion(hand: Cards, card: Card, table: Cards) -> list[int]:
    """How many sets beat the table with the card at each position, unturned and then turned."""
    shape, before = empty_shape(table), 0
    shapes = [shape]
    for held in hand[::-1]:
        shape = shape.preceded_by[held.up]
        before += shape.wins
        shapes.append(shape)
    shapes.reverse()

    counts = []
    for value in (card.up, card.down):
        for at, shape in enumerate(shapes):
            shape = shape.preceded_by[value]
            count = before + shape.wins
            # An insertion changes only the nearest shapes to its left.
            while at:
                at -= 1
                shape = shape.preceded_by[hand[at].up]
                if shape is shapes[at]:
                    break
                count += shape.wins - shapes[at].wins
            counts.append(count)
    return counts
