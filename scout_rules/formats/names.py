"""The names that a caller gives to the players, for a drawing or a log."""

from collections.abc import Sequence

from scout_rules._arguments import ordered
from scout_rules._wording import counted


def seat_names(names: Sequence[str] | None, players: int) -> Sequence[str]:
    if names is None:
        return [f"Seat {seat}" for seat in range(players)]
    given = ordered("names", names)
    if not all(isinstance(name, str) for name in given):
        raise TypeError(f"names must be strings, not {names!r}")
    if len(given) != players:
        raise ValueError(f"there are {players} players, but {counted(len(given), 'name')}")
    return given
