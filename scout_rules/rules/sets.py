"""Sets, and which of two is stronger.

A set is one card, a match (equal values) or a run (values that step by one). Its strength depends
only on the values that lie there now, never on how it came to be.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scout_rules.rules.cards import Cards, CardsLike, as_cards, spoken, values_of
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.marks import implements

Values = tuple[int, ...]


class Kind(IntEnum):
    """The kinds of set. At equal size the later is the stronger."""

    SINGLE = 0
    RUN = 1
    MATCH = 2


class Strength(NamedTuple):
    """Compares as a tuple: more cards first, then a match over a run, then the lowest value."""

    size: int
    kind: Kind
    lowest: int


NO_SET = Strength(size=0, kind=Kind.SINGLE, lowest=0)
"""The strength of an empty table, and of cards that are no set: every set beats it."""


@implements("SET-1", "SET-3")
def kind_of(values: Values) -> Kind | None:
    """The kind of set that these values make, in this order, or `None` if they make none."""
    if len(values) == 1:
        return Kind.SINGLE
    steps = {right - left for left, right in pairwise(values)}
    if steps == {0}:
        return Kind.MATCH
    if steps in ({1}, {-1}):
        return Kind.RUN
    return None


@lru_cache(maxsize=1024)
@implements("RANK-1", "RANK-2", "RANK-3")
def rank(values: Values) -> Strength:
    kind = kind_of(values)
    return NO_SET if kind is None else Strength(size=len(values), kind=kind, lowest=min(values))


@lru_cache(maxsize=4096)
@implements("RANK-4", "SHOW-1")
def strength_of(cards: Cards) -> Strength:
    """The strength of cards as they lie now."""
    return rank(values_of(cards))


def is_set(cards: CardsLike) -> bool:
    """Whether these cards, in this order, are a set."""
    return strength_of(as_cards(cards)) != NO_SET


@implements("SHOW-1", "SHOW-2")
def beats(cards: CardsLike, table: CardsLike) -> bool:
    """Whether the cards are a set that may be shown on this table, which may be empty."""
    active = as_cards(table)
    check_table(active)
    return strength_of(as_cards(cards)) > strength_of(active)


def check_table(table: Cards) -> None:
    if table and strength_of(table) == NO_SET:
        raise InvalidPosition("SET-3", f"the table holds {spoken(table)}, which is no set")


def why_not_stronger(shown: Cards, table: Cards) -> tuple[str, str]:
    """The clause that decides against `shown`, and a sentence that says so."""
    start = f"{spoken(shown)} does not beat {spoken(table)}"
    if len(shown) < len(table):
        return "RANK-1", f"{start}: more cards are stronger"
    if kind_of(values_of(shown)) != kind_of(values_of(table)):
        return "RANK-2", f"{start}: at equal size a match is stronger than a run"
    return "RANK-3", f"{start}: at equal size and kind the lowest value must be higher"
