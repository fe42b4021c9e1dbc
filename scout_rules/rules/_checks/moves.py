"""The fields of a move, as a caller may pass them."""

from collections.abc import Sequence

from scout_rules._arguments import boolean, natural, one_of, ordered
from scout_rules._wording import brief
from scout_rules.rules.position import ENDS, End


def as_flip(value: bool) -> bool:
    return boolean("flip", value)


def as_end(value: End) -> End:
    return one_of("end", value, ENDS)


def as_start(value: int) -> int:
    return natural("start", value)


def as_count(value: int) -> int:
    return natural("count", value)


def as_at(value: int) -> int:
    return natural("at", value)


def as_index(value: int) -> int:
    return natural("index", value)


def as_gapped(indices: Sequence[int]) -> tuple[int, ...]:
    positions = tuple(map(as_index, ordered("indices", indices)))
    if not positions or list(positions) != sorted(set(positions)):
        raise ValueError(f"indices must be positions in rising order, not {brief(list(positions))}")
    if positions[-1] - positions[0] < len(positions):
        raise ValueError(f"indices {brief(list(positions))} have no gap: give a start and a count")
    return positions
