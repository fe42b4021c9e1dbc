"""The public questions about sets, for cards as a caller may pass them."""

from scout_rules.rules.cards import Values
from scout_rules.rules.cards_like import ValuesLike, as_values
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.sets import makes_set, may_show


def is_set(cards: ValuesLike) -> bool:
    """Whether these cards, in this order, are a set. Values alone will do: `[5, 4, 3]`."""
    return makes_set(as_values(cards))


def beats(cards: ValuesLike, table: ValuesLike) -> bool:
    """Whether the cards are a set that may be shown on this table, which may be empty.

    Values alone will do: `beats([2, 2], [3, 4])`.
    """
    active = as_values(table)
    check_table(active)
    return may_show(as_values(cards), active)


def check_table(active: Values) -> None:
    if active and not makes_set(active):
        values = " ".join(map(str, active))
        raise InvalidPosition("SET-3", f"the table holds {values}, which is no set")
