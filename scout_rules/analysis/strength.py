"""The strength of a set as one number, for sorting sets and finding the next stronger one."""

from functools import lru_cache

from scout_rules.rules.cards import Cards, Values, values_of
from scout_rules.rules.sets import all_sets, may_show

NO_SET = 0
"""The strength of an empty table, and of cards that are no set."""


@lru_cache(maxsize=4096)
def rank(values: Values) -> int:
    """On how many different tables, the empty one included, these values may be shown."""
    if not may_show(values, ()):
        return NO_SET
    return 1 + sum(may_show(values, active) for active in all_sets())


def strength_of(cards: Cards) -> int:
    return rank(values_of(cards))
