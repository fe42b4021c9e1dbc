"""Making a failing case small: first its detours, to see what is to blame, and then its game."""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random
from typing import TypeAlias

from attrs import evolve

from scout_rules.conformance.cases.shrinking import smaller_records
from scout_rules.conformance.protocol.requests import Cancel, PlayRequest
from scout_rules.conformance.protocol.two_steps import is_combo
from scout_rules.conformance.steps.detours import (
    Case,
    Detour,
    kind_of,
    late_cancels,
    place_of,
    tries_halfway,
)
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, walk

Detours: TypeAlias = tuple[Detour, ...]

_MOST_RECORDS = 60


def with_fewer_detours(detours: Detours) -> Iterator[Detours]:
    """The boldest first."""
    if len(detours) > 1:
        yield from (detours[-kept:] for kept in (1, 2, len(detours) // 2) if kept < len(detours))
        for index in reversed(range(len(detours))):
            yield detours[:index] + detours[index + 1 :]
    for index in reversed(range(len(detours))):
        for shorter in _shorter(detours[index]):
            yield (*detours[:index], shorter, *detours[index + 1 :])


def _shorter(detour: Detour) -> Iterator[Detour]:
    if detour.afterwards:
        yield evolve(detour, afterwards=())
    tries = detour.halfway
    fewer = [(), *((tried,) for tried in reversed(tries))]
    fewer += [tries[:index] + tries[index + 1 :] for index in range(len(tries))]
    yield from (evolve(detour, halfway=each) for each in fewer if len(each) < len(tries))
    # A try may be needed only to make the engine begin, and so cancel, once more.
    cancels = [tried for tried in tries if isinstance(tried.move, Cancel)]
    if 0 < len(cancels) < len(tries):
        yield evolve(detour, halfway=(cancels[0],) * len(tries))


def with_smaller_game(
    case: Case, features: Collection[str], counts: Collection[int], rng: Random
) -> Iterator[Case]:
    """Each detour keeps its Scout & Show, counted from the end."""
    combos = _combos_from_the_end(case.record)
    ranks = [[*map(place_of, combos)].index(detour.place) for detour in case.detours]
    for record in islice(smaller_records(case.record, features, counts), _MOST_RECORDS):
        now = _combos_from_the_end(record)
        if len(now) > ranks[0]:
            detours = (
                _carried(detour, combos[rank], now[rank], features, rng)
                for detour, rank in zip(case.detours, ranks, strict=True)
            )
            yield Case(record, tuple(detours))


def _combos_from_the_end(record: Record) -> list[MoveStep]:
    return list(filter(is_combo, walk(record)))[::-1]


def _carried(
    detour: Detour, step: MoveStep, new_step: MoveStep, features: Collection[str], rng: Random
) -> Detour:
    """Positions and seats have changed, so each try becomes another of its sort."""

    def sort_of(tried: PlayRequest, at: MoveStep) -> object:
        return kind_of(tried, at), type(tried.move)

    possible = {sort_of(each, new_step): each for each in tries_halfway(new_step, features, rng)}
    sorts = (sort_of(tried, step) for tried in detour.halfway)
    halfway = tuple(possible[sort] for sort in sorts if sort in possible)
    afterwards = late_cancels(new_step, features) if detour.afterwards else ()
    return Detour(place_of(new_step), halfway, afterwards)
