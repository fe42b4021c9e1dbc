"""Two facts that follow from a value's fields, and are stored as the rules ask them so often.

They are no attrs fields, so they play no part in comparing, printing or saving a value.
"""

from collections.abc import Iterable
from typing import Any, Self, TypeVar

from scout_rules.rules.unchecked import fill, trusted


class StoresTurned:
    __slots__ = ("turned",)
    turned: Self
    """The same card the other way up."""


AnyCard = TypeVar("AnyCard", bound=StoresTurned)


def one_of_each(
    kind: type[AnyCard], pairs: Iterable[tuple[int, int]]
) -> dict[tuple[int, int], AnyCard]:
    """By its numbers, the one object for each card each way up."""
    cards = {(up, down): trusted(kind, up=up, down=down) for up, down in pairs}
    for (up, down), card in cards.items():
        fill(card, turned=cards[down, up])
    return cards


class StoresPlayers:
    __slots__ = ("players",)
    players: int
    """How many players there are."""

    def __attrs_post_init__(self: Any) -> None:
        fill(self, players=len(self.hands))

    def __getstate__(self) -> dict[str, object]:
        fields: Any = getattr(self, "__attrs_attrs__", ())
        return {name: getattr(self, name) for name in ("players", *(f.name for f in fields))}

    def __setstate__(self, state: dict[str, object]) -> None:
        fill(self, **state)
