"""Looking again at one leak, to see whether it has been mended."""

from random import Random

from attrs import evolve

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.driver import Driver, not_replayed, unplayable
from scout_rules.conformance.views.confirming import CERTAIN, Comparer
from scout_rules.conformance.views.leaks import ConfirmedLeak, finding_of
from scout_rules.conformance.views.stored import read_twins
from scout_rules.conformance.views.twins import Twins, are_lawful
from scout_rules.conformance.views.watching import Watcher, requests_for
from scout_rules.formats.record import Record


def replay_views(connection: Connection, record: Record) -> Outcome:
    """Only the field that leaked is looked at, so another leak does not keep this one failing."""
    stored = read_twins(record)
    if stored is None or not are_lawful(stored[0]):
        return not_replayed('its "meta" does not describe a lawful twin')
    twins, secret, field = stored
    needs = ("views", "steps") if twins.in_steps else ("views",)
    for game in twins.records:
        if reason := unplayable(game, connection, needs):
            return not_replayed(reason)

    connection.limit = max(
        connection.limit, connection.requests + (CERTAIN + 3) * requests_for(twins)
    )
    watcher = Watcher(Driver(connection, record.players))
    if reason := _why_no_view(watcher, twins):
        return not_replayed(reason)
    comparer = Comparer(watcher, Random(0))
    difference = comparer.confirm(twins, CERTAIN, lambda fact: fact.kind.field == field)
    if difference is None:
        outcome = Outcome()
        outcome.passes[secret.clause, record.players] += 1
        return outcome
    leak = ConfirmedLeak(secret, twins, difference, fields={field}, players={record.players})
    return Outcome([evolve(finding_of(leak, watcher.driver.flip_reverses), record=record)])


def _why_no_view(watcher: Watcher, twins: Twins) -> str | None:
    if all(watcher.last_look(twins, side) for side in (0, 1)):
        return None
    if watcher.problem:
        return f"of this: {watcher.problem.message.rstrip('.')}"
    return f"the engine gives seat {twins.seat} no view, or breaks another rule on the way"
