"""Moves as an onlooker writes them: by their cards, with positions only where they were noted."""

from collections.abc import Sequence

from attrs import field, frozen

from scout_rules._arguments import boolean, natural, one_of, ordered
from scout_rules.analysis.partial_position import NamedCard
from scout_rules.rules.cards import NUMBERS, Card
from scout_rules.rules.position import ENDS, End


@frozen
class NamedScout:
    """A scout, or the first half of Scout & Show. Whatever was not noted is `None`."""

    card: NamedCard | None = None
    """As it lay on the table."""
    end: End | None = None
    flip: bool = False
    """It was seen to be turned over. Otherwise it may have gone in either way up."""
    at: int | None = None

    def __attrs_post_init__(self) -> None:
        one_of("end", self.end, (None, *ENDS))
        if self.card is not None:
            _check_card(self.card)
        boolean("flip", self.flip)
        if self.at is not None:
            natural("at", self.at)


def _cards(cards: tuple[NamedCard, ...] | list[NamedCard]) -> tuple[NamedCard, ...]:
    return tuple(map(_check_card, ordered("cards", cards)))


@frozen
class NamedShow:
    """A show, or the second half of Scout & Show."""

    cards: tuple[NamedCard, ...] = field(converter=_cards)
    start: int | None = None

    def __attrs_post_init__(self) -> None:
        if self.start is not None:
            natural("start", self.start)


@frozen
class NamedMove:
    """A move in a record with hidden hands. Scout & Show has both parts."""

    scout: NamedScout | None = None
    show: NamedShow | None = None

    def __attrs_post_init__(self) -> None:
        if self.scout is None and self.show is None:
            raise ValueError("a move has a scout, a show, or both")


def _check_card(card: NamedCard) -> NamedCard:
    if not isinstance(card, Card) and (type(card) is not int or card not in NUMBERS):
        raise ValueError(f"expected a card, or a value from 1 to 10, not {card!r:.60}")
    return card


def value_of(card: NamedCard) -> int:
    return card.up if isinstance(card, Card) else card


def numbers_on(card: NamedCard) -> set[int]:
    """Those that are known."""
    return {card.up, card.down} if isinstance(card, Card) else {card}


def may_be_same(one: NamedCard, other: NamedCard) -> bool:
    """Whether they could be one card, the same way up."""
    if isinstance(one, Card) and isinstance(other, Card):
        return one == other
    return value_of(one) == value_of(other)


def end_or_index(card: NamedCard | None, end: End | None, table: Sequence[NamedCard]) -> End | int:
    """The end that a scout means, or else where its card lies: perhaps past the last."""
    if card is None:
        return end or "left"
    places = [place for place, other in enumerate(table) if may_be_same(card, other)]
    is_surely_right = end is None and isinstance(card, Card) and card in table[-1:]
    if 0 in places and end != "right" and not (is_surely_right and len(table) > 1):
        return "left"
    if len(table) - 1 in places and end != "left":
        return "right"
    return places[0] if places else len(table)
