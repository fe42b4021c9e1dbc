"""Two facts that follow from a value's fields, and are stored as the rules ask them so often.

They are no attrs fields, so they play no part in comparing, printing or saving a value.
"""

from typing import Any, Self

from scout_rules.rules.unchecked import fill


class StoresTurned:
    __slots__ = ("turned",)
    turned: Self
    """The same card the other way up."""


class StoresPlayers:
    __slots__ = ("players",)
    players: int
    """How many players there are."""

    def __getstate__(self) -> dict[str, object]:
        fields: Any = getattr(self, "__attrs_attrs__", ())
        return {name: getattr(self, name) for name in ("players", *(f.name for f in fields))}

    def __setstate__(self, state: dict[str, object]) -> None:
        fill(self, **state)
