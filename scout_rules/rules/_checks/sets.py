"""The public questions about sets, for cards as a caller may pass them."""

from scout_rules.rules._checks.cards import CardsLike, as_cards
from scout_rules.rules.cards import Values, values_of
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.sets import makes_set, may_show


def is_set(cards: CardsLike) -> bool:
    """Whether these cards, in this order, are a set."""
    return makes_set(values_of(as_cards(cards)))


def beats(cards: CardsLike, table: CardsLike) -> bool:
    """Whether the cards are a set that may be shown on this table, which may be empty."""
    active = values_of(as_cards(table))
    check_table(active)
    return may_show(values_of(as_cards(cards)), active)


def check_table(active: Values) -> None:
    if active and not makes_set(active):
        values = " ".join(map(str, active))
        raise InvalidPosition("SET-3", f"the table holds {values}, which is no set")
