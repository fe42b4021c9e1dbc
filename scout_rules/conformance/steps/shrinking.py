"""Making a failing case small: first its detours, to see what is to blame, and then its game."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from random import Random

from attrs import evolve

from scout_rules.conformance.protocol.requests import Cancel
from scout_rules.conformance.protocol.sendable import first_obstacle
from scout_rules.conformance.reduce.reduction import smaller_records
from scout_rules.conformance.steps.detours import (
    Case,
    Detour,
    Place,
    Try,
    is_combo,
    kind_of,
    late_cancels,
    place_of,
    tries_halfway,
)
from scout_rules.formats.record import Record, RoundRecord
from scout_rules.formats.steps import MoveStep, walk

_MOST_RECORDS = 60


def shrunk(
    case: Case, fails: Callable[[Case], bool], smaller: Callable[[Case], Iterator[Case]]
) -> Case:
    while better := next(filter(fails, smaller(case)), None):
        case = better
    return case


def ending_at(case: Case, place: Place) -> Case:
    number, index = place
    played = case.record.rounds[number]
    last = RoundRecord(played.hands, played.flip, played.moves[: index + 1])
    record = evolve(case.record, rounds=(*case.record.rounds[:number], last))
    return Case(record, {at: detour for at, detour in case.detours.items() if at <= place})


def with_fewer_detours(case: Case) -> Iterator[Case]:
    """The boldest first."""
    places = sorted(case.detours, reverse=True)
    if len(places) > 1:
        fewer = [places[:1], places[:2], places[: len(places) // 2]]
        fewer += [[at for at in places if at != place] for place in places]
        for kept in dict.fromkeys(map(tuple, fewer)):
            if len(kept) < len(places):
                yield Case(case.record, {at: case.detours[at] for at in kept})
    for place in places:
        for detour in dict.fromkeys(_shorter(case.detours[place])):
            yield Case(case.record, {**case.detours, place: detour})


def _shorter(detour: Detour) -> Iterator[Detour]:
    tries = detour.halfway
    if detour.afterwards:
        yield Detour(tries)
    if tries:
        yield Detour((), detour.afterwards)
    if len(tries) > 1:
        yield from (Detour((tried,), detour.afterwards) for tried in reversed(tries))
        for index in range(len(tries)):
            yield Detour(tries[:index] + tries[index + 1 :], detour.afterwards)
    # A try may be needed only to make the engine begin, and so cancel, once more.
    cancels = [tried for tried in tries if isinstance(tried.move, Cancel)]
    if 0 < len(cancels) < len(tries):
        yield Detour((cancels[0],) * len(tries), detour.afterwards)


def with_smaller_game(case: Case, features: Collection[str], rng: Random) -> Iterator[Case]:
    """Each detour keeps its Scout & Show, counted from the end."""
    combos = _combos_from_the_end(case.record)
    wanted = [(rank, step) for rank, step in enumerate(combos) if place_of(step) in case.detours]
    for record in islice(smaller_records(case.record, features), _MOST_RECORDS):
        now = _combos_from_the_end(record)
        if len(now) > wanted[-1][0] and not first_obstacle(record, features):
            detours = {
                place_of(now[rank]): _carried(
                    case.detours[place_of(step)], step, now[rank], features, rng
                )
                for rank, step in wanted
            }
            yield Case(record, detours)


def _combos_from_the_end(record: Record) -> list[MoveStep]:
    return list(filter(is_combo, walk(record)))[::-1]


def _carried(
    detour: Detour, step: MoveStep, new_step: MoveStep, features: Collection[str], rng: Random
) -> Detour:
    """Positions and seats have changed, so each try becomes another of its sort."""

    def sort_of(tried: Try, at: MoveStep) -> object:
        return kind_of(tried, at), type(tried.move)

    possible = {sort_of(each, new_step): each for each in tries_halfway(new_step, features, rng)}
    sorts = (sort_of(tried, step) for tried in detour.halfway)
    halfway = tuple(possible[sort] for sort in sorts if sort in possible)
    return Detour(halfway, late_cancels(new_step, features) if detour.afterwards else ())
