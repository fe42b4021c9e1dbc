"""A case as a record, whose `meta` holds its detours. spec/protocol.md has the keys."""

from typing import Any

from attrs import evolve

from scout_rules.conformance.protocol.requests import Cancel, read_move, write_move
from scout_rules.conformance.steps.detours import (
    Case,
    Detour,
    Kind,
    Try,
    is_combo,
    kind_of,
    place_of,
)
from scout_rules.formats.record import Record
from scout_rules.formats.steps import walk

_KEY = "steps"


def is_steps_record(record: Record) -> bool:
    data = record.meta.get(_KEY) if isinstance(record.meta, dict) else None
    # `meta` is free for people's own use, so the key alone is not enough.
    return isinstance(data, dict) and "detours" in data


def with_detours(case: Case, clause: str) -> Record:
    detours = []
    for (number, index), detour in sorted(case.detours.items()):
        data: dict[str, Any] = {"round": number, "move": index}
        for key, tries in (("halfway", detour.halfway), ("afterwards", detour.afterwards)):
            if tries:
                data[key] = [{"seat": seat, **write_move(move)} for seat, move in tries]
        detours.append(data)
    return evolve(case.record, clauses=(clause,), meta={_KEY: {"detours": detours}})


def read_case(record: Record) -> Case | None:
    """`None` if the `meta` is malformed, or does not fit the moves."""
    try:
        detours = {
            (data["round"], data["move"]): Detour(
                _tries(data, "halfway"), _tries(data, "afterwards")
            )
            for data in record.meta[_KEY]["detours"]
        }
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    case = Case(evolve(record, clauses=(), meta=None), detours)
    return case if _is_lawful(case) else None


def _tries(data: dict[str, Any], key: str) -> tuple[Try, ...]:
    return tuple(Try(each["seat"], read_move(each)) for each in data.get(key, ()))


def _is_lawful(case: Case) -> bool:
    steps = list(walk(case.record))
    combos = {place_of(step): step for step in filter(is_combo, steps)}
    if not case.detours or not all(step.is_as_marked for step in steps) or steps[0].refusal:
        return False
    for place, detour in case.detours.items():
        seats = [tried.seat for tried in detour.halfway + detour.afterwards]
        if place not in combos or not all(type(seat) is int for seat in seats):
            return False
        if not all(0 <= seat < case.record.players for seat in seats):
            return False
        if any(kind_of(tried, combos[place]) is Kind.WINNING_SHOW for tried in detour.halfway):
            return False
        if not all(isinstance(tried.move, Cancel) for tried in detour.afterwards):
            return False
    return True
