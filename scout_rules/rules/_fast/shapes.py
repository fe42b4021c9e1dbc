"""Finding the sets in a hand that may be shown, in one pass.

Every set that starts at a position is a beginning of the longest set that starts there. So it is
enough to know that longest set, its *shape*, and reading from the right each shape follows from
the one before. The tables here are filled by asking `all_sets` and `may_show`, and hold no rule of
their own.
"""

from __future__ import annotations

from functools import cache
from typing import TypeAlias

from scout_rules.rules.cards import DECK, NUMBERS, Card, Cards, Values
from scout_rules.rules.moves import Show
from scout_rules.rules.sets import all_sets, may_show

Shape: TypeAlias = int
"""A place in `_shapes()`. Small numbers keep the tables small enough for the processor's cache."""

NO_CARDS: Shape = 0
"""The shape beyond the right end of a hand, from which all the others are reached."""


@cache
def _shapes() -> list[Values]:
    return [(), *all_sets()]


@cache
def _links() -> tuple[tuple[Shape, ...], ...]:
    places = {values: place for place, values in enumerate(_shapes())}

    def longest_beginning(values: Values) -> Shape:
        return places[values] if values in places else longest_beginning(values[:-1])

    # No card has the value 0, so that place is only filled.
    return tuple(
        (NO_CARDS, *(longest_beginning((value, *values)) for value in NUMBERS)) for values in places
    )


_show = cache(Show)  # Bounded: a show lies within the deck.


@cache  # Bounded: the counts are a range within 1 to 10.
def _shows_by_start(*counts: int) -> tuple[tuple[Show, ...], ...]:
    return tuple(tuple(_show(start, count) for count in counts) for start in range(len(DECK)))


class Contest:
    """How every shape fares against one table."""

    __slots__ = ("active", "longer", "preceded_by", "shows", "wins")

    def __init__(self, active: Values) -> None:
        self.active = active
        winning = {values for values in all_sets() if may_show(values, active)}
        counts = [
            [count for count in range(1, len(values) + 1) if values[:count] in winning]
            for values in _shapes()
        ]
        # By shape and value: the shape that a card of that value starts, just to the left.
        self.preceded_by = _links()
        # By shape: how many of its beginnings win, and those as shows, by where it starts.
        self.wins = tuple(map(len, counts))
        self.shows = tuple(_shows_by_start(*each) if each else None for each in counts)
        # By value: the contest against this table with one more card, once it has been needed.
        self.longer: list[Contest | None] = [None] * (1 + len(NUMBERS))

    def extend(self, value: int) -> Contest:
        longer = self.longer[value] = Contest((*self.active, value))
        return longer


@cache
def _on_empty_table() -> Contest:
    return Contest(())


def contest_against(table: Cards) -> Contest:
    contest = _on_empty_table()
    for card in table:
        contest = contest.longer[card.up] or contest.extend(card.up)
    return contest


# By the size of a hand. A loop over a tuple is the quickest way to count.
_RIGHT_TO_LEFT = tuple(tuple(reversed(range(size))) for size in range(len(DECK) + 1))


def winning_shows(hand: Cards, table: Cards) -> tuple[Show, ...]:
    """The shows from this hand that may be made on this table, by start and then count."""
    contest = _on_empty_table()
    for card in table:  # As in `contest_against`, to save a call on every move.
        contest = contest.longer[card.up] or contest.extend(card.up)
    preceded_by, shows = contest.preceded_by, contest.shows
    found: tuple[Show, ...] = ()
    shape = NO_CARDS
    for start in _RIGHT_TO_LEFT[len(hand)]:
        shape = preceded_by[shape][hand[start].up]
        by_start = shows[shape]
        if by_start is not None:
            found = by_start[start] + found
    return found


def can_show(hand: Cards, table: Cards) -> bool:
    """Whether there is any such show."""
    contest, shape = contest_against(table), NO_CARDS
    preceded_by, wins = contest.preceded_by, contest.wins
    for card in reversed(hand):
        shape = preceded_by[shape][card.up]
        if wins[shape]:
            return True
    return False


def wins_after_insertion(hand: Cards, card: Card, table: Cards) -> list[int]:
    """How many sets beat the table with the card at each position, unturned and then turned."""
    contest = contest_against(table)
    preceded_by, wins = contest.preceded_by, contest.wins
    values = [held.up for held in hand]
    shape, before = NO_CARDS, 0
    shapes = [shape]
    for value in reversed(values):
        shape = preceded_by[shape][value]
        before += wins[shape]
        shapes.append(shape)
    shapes.reverse()

    counts = []
    for value in (card.up, card.down):
        for at, shape in enumerate(shapes):
            shape = preceded_by[shape][value]
            count = before + wins[shape]
            # An insertion changes only the nearest shapes to its left.
            while at:
                at -= 1
                shape = preceded_by[shape][values[at]]
                if shape == shapes[at]:
                    break
                count += wins[shape] - wins[shapes[at]]
            counts.append(count)
    return counts
