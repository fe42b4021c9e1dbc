"""Sets, and which of two is stronger.

A set is one card, a match (equal values) or a run (values that step by one), lying together in the
hand. More cards are stronger; then a match is stronger than a run; then higher values are.

SHOW-1 and SHOW-2 stand here too, as the end of a round asks them as well as a show does.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations, pairwise

from scout_rules.rules.cards import NUMBERS, Cards, Values, values_of
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Show


class Kind(IntEnum):
    SINGLE = 0
    RUN = 1
    MATCH = 2


@implements("SET-1")
def is_single(values: Values) -> bool:
    return len(values) == 1


@implements("SET-2")
def neighbours(hand: Cards, start: int, count: int) -> Cards:
    """The `count` cards that lie next to each other from position `start` on."""
    return hand[start : start + count]


@implements("SET-2")
def lies_in_hand(hand_size: int, start: int, count: int) -> bool:
    return start + count <= hand_size


@implements("SET-3")
def is_match(values: Values) -> bool:
    return len(values) >= 2 and all(left == right for left, right in pairwise(values))


@implements("SET-3")
def is_run(values: Values) -> bool:
    rises = all(right == left + 1 for left, right in pairwise(values))
    falls = all(right == left - 1 for left, right in pairwise(values))
    return len(values) >= 2 and (rises or falls)


@lru_cache(maxsize=1024)
def kind_of(values: Values) -> Kind | None:
    """The kind of set that these values make, in this order, or `None` if they make none."""
    if is_single(values):
        return Kind.SINGLE
    if is_match(values):
        return Kind.MATCH
    if is_run(values):
        return Kind.RUN
    return None


def makes_set(values: Values) -> bool:
    return kind_of(values) is not None


@cache
def all_sets() -> tuple[Values, ...]:
    """The values of every set that the deck allows, the short ones first."""
    found: list[Values] = [()]
    for values in found:
        longer = [(value, *values) for value in NUMBERS if values.count(value) < len(NUMBERS) - 1]
        found += filter(makes_set, longer)
    return tuple(found[1:])


@implements("RANK-1")
def has_more_cards(one: Values, other: Values) -> bool:
    return len(one) > len(other)


@implements("RANK-2")
def is_match_against_run(one: Values, other: Values) -> bool:
    return len(one) == len(other) and is_match(one) and is_run(other)


@implements("RANK-3")
def has_higher_values(one: Values, other: Values) -> bool:
    return len(one) == len(other) and kind_of(one) == kind_of(other) and min(one) > min(other)


def stronger_by(one: Values, other: Values) -> str | None:
    """The clause by which one set is stronger than the other, or `None` if it is not."""
    if has_more_cards(one, other):
        return "RANK-1"
    if is_match_against_run(one, other):
        return "RANK-2"
    if has_higher_values(one, other):
        return "RANK-3"
    return None


@implements("SHOW-2")
def beats_active_set(shown: Values, active: Values) -> bool:
    return makes_set(shown) and stronger_by(shown, active) is not None


@lru_cache(maxsize=8192)
@implements("SHOW-1")
def may_show(shown: Values, active: Values) -> bool:
    """On an empty table any set will do."""
    return beats_active_set(shown, active) if active else makes_set(shown)


@implements("RANK-4")
def beats_table(cards: Cards, table: Cards) -> bool:
    """The active set is ranked by the cards that lie there now, whatever it was when shown."""
    return may_show(values_of(cards), values_of(table))


def shows(hand: Cards, table: Cards) -> Iterator[Show]:
    """Every show that this hand may make on this table."""
    for start, stop in combinations(range(len(hand) + 1), 2):
        if beats_table(neighbours(hand, start, stop - start), table):
            yield Show(start, stop - start)
