"""Playing one case again, to see whether its fault has been mended."""

from attrs import evolve

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.driver import Driver, not_replayed, unplayable
from scout_rules.conformance.protocol.sendable import lacking_feature
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.steps.detours import Case, is_combo, place_of
from scout_rules.conformance.steps.faults import fault_of, finding_of, signs_of
from scout_rules.conformance.steps.stored import read_case
from scout_rules.conformance.steps.walking import Walk
from scout_rules.findings.report import Problem
from scout_rules.formats.record import Record
from scout_rules.formats.steps import walk

_MOST_REQUESTS_FOR_A_MOVE = 8


def replay_steps(connection: Connection, record: Record) -> Outcome:
    case = read_case(record)
    if case is None:
        return not_replayed('its "meta" does not describe a Scout & Show in steps')
    if reason := unplayable(record, connection, _needs(case)):
        return not_replayed(reason)

    steps = list(walk(record))
    tries = sum(len(each.halfway + each.afterwards) for each in case.detours.values())
    needed = _MOST_REQUESTS_FOR_A_MOVE * (len(steps) + tries)
    connection.limit = max(connection.limit, connection.requests + needed)
    game = Walk(Driver(connection, record.players), case.record)
    if len(game.steps) < len(steps):
        return not_replayed("the engine breaks another rule on the way")
    try:
        failure = game.failure_in(case)
    except Trouble as trouble:
        return Outcome(problems=[Problem(str(trouble), record, connection.link.log())])

    outcome = Outcome()
    if failure is None:
        outcome.passes.update((clause, record.players) for clause in record.clauses or ("COMBO-3",))
    else:
        fault = fault_of(failure)
        finding = finding_of(fault, case, failure, signs_of(fault, failure), [record.players])
        outcome.findings.append(evolve(finding, record=record))
    return outcome


def _needs(case: Case) -> list[str]:
    needs = ["steps"]
    for step in filter(is_combo, walk(case.record)):
        if detour := case.detours.get(place_of(step)):
            on_turn, next_on_turn = step.before.round.turn, step.after.round.turn
            sent = [
                (move, seat == on_turn) for seat, move in [(step.seat, step.move), *detour.halfway]
            ]
            sent += [(move, seat == next_on_turn) for seat, move in detour.afterwards]
            needs += filter(None, (lacking_feature(move, is_own, ()) for move, is_own in sent))
    return needs
