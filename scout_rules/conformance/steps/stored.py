"""A case as a record, whose `meta` holds its detours. spec/protocol.md has the keys."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from scout_rules.conformance.loop import CannotReplay
from scout_rules.conformance.play.tries import read_tries, write_tries
from scout_rules.conformance.protocol.requests import Cancel
from scout_rules.conformance.protocol.sendable import lacking_feature
from scout_rules.conformance.protocol.two_steps import is_combo
from scout_rules.conformance.steps.detours import Case, Detour, Kind, kind_of, place_of
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, walk

_MALFORMED = 'its "meta" does not describe a Scout & Show in steps'


def with_detours(case: Case, clause: str) -> Record:
    detours = []
    for detour in case.detours:
        data: dict[str, Any] = {"round": detour.place[0], "move": detour.place[1]}
        for key, tries in (("halfway", detour.halfway), ("afterwards", detour.afterwards)):
            if tries:
                data[key] = write_tries(tries)
        detours.append(data)
    return evolve(case.record, clauses=(clause,), meta={"steps": {"detours": detours}})


def read_case(record: Record) -> Case:
    """Raises `CannotReplay` if the `meta` is malformed, or does not fit the moves."""
    try:
        detours = tuple(
            Detour(
                (data["round"], data["move"]),
                read_tries(data.get("halfway", ()), record.players),
                read_tries(data.get("afterwards", ()), record.players),
            )
            for data in record.meta["steps"]["detours"]
        )
        case = Case(evolve(record, clauses=(), meta=None), detours)
        if _is_lawful(case):
            return case
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    raise CannotReplay(_MALFORMED)


def features_for(case: Case) -> Iterator[str]:
    """Those that its detours need."""
    yield "steps"
    for detour, step in _with_steps(case):
        on_turn, next_on_turn = step.before.round.turn, step.after.round.turn
        sent = [(each.move, each.seat == on_turn) for each in detour.halfway]
        sent += [(each.move, each.seat == next_on_turn) for each in detour.afterwards]
        yield from filter(None, (lacking_feature(move, is_own, ()) for move, is_own in sent))


def _with_steps(case: Case) -> list[tuple[Detour, MoveStep]]:
    """Raises `KeyError` if a detour is not at a Scout & Show."""
    combos = {place_of(step): step for step in filter(is_combo, walk(case.record))}
    return [(detour, combos[detour.place]) for detour in case.detours]


def _is_lawful(case: Case) -> bool:
    steps = list(walk(case.record))
    if not case.detours or not all(step.is_as_marked for step in steps) or steps[0].refusal:
        return False
    for detour, step in _with_steps(case):
        if any(kind_of(tried, step) is Kind.WINNING_SHOW for tried in detour.halfway):
            return False
        if not all(isinstance(tried.move, Cancel) for tried in detour.afterwards):
            return False
    return True
