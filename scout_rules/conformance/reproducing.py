"""Playing one given record against an engine."""

from collections.abc import Collection
from contextlib import suppress

from attrs import evolve

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.faults import clauses_of, verdicts
from scout_rules.conformance.cases.reshaping import fitted
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.coverage import exercised
from scout_rules.conformance.diagnosis import finding_of
from scout_rules.conformance.exploring import Run
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.playthrough import Manner
from scout_rules.conformance.protocol.sendable import obstacle
from scout_rules.findings.report import Problem
from scout_rules.formats.record import Entry, Record
from scout_rules.formats.steps import walk
from scout_rules.rules.position import EmptiedTable


def reproduce(connection: Connection, record: Record) -> Outcome:
    run = Run(connection, lambda sent: None)
    reason = _obstacle(
        record, connection.hello.players, connection.features, connection.emptied_table
    )
    sendable = None if reason else fitted(record, connection.features)
    if sendable is None:
        return Outcome(
            problems=[
                Problem(f"Nothing was checked: the record cannot be replayed, because {reason}.")
            ]
        )
    # The record bounds the run, but each illegal move that is accepted costs a replay.
    length = sum(len(played.moves) + 1 for played in record.rounds)
    connection.limit = max(connection.limit, connection.requests + 4 * length)
    with suppress(OutOfRequests):
        run.play(sendable, Manner(lambda transcript: True))
    causes = run.evidence.causes(ignoring=symptoms.BREAKDOWNS)
    findings = []
    for verdict in verdicts([_as_labelled(cause, record) for cause in causes], connection.reported):
        failure = max(verdict.causes[0].failures, key=lambda each: each.length)
        if record.clauses and record.clauses[0] in verdict.also:
            verdict = evolve(
                verdict, clause=record.clauses[0], also=(verdict.clause, *verdict.also)
            )
        findings.append(evolve(finding_of(verdict, failure), evidence=()))
    return Outcome(findings, exercised(run.evidence), run.problems)


def _as_labelled(cause: Cause, record: Record) -> Cause:
    """One record is little to go on, so prefer the clause that it names, if that fits."""
    options = [
        evolve(cause, trait=trait) for trait in cause.symptom.blames if trait in cause.shared
    ]
    fitting = (each for each in [cause, *options] if clauses_of(each, ())[0] in record.clauses[:1])
    return next(fitting, cause)


def _obstacle(
    record: Record, counts: Collection[int], features: Collection[str], reading: EmptiedTable
) -> str | None:
    moves_made, rounds = 0, 0
    for step in walk(record, reading):
        if not isinstance(step.source, Entry):
            if step.refusal and not step.source.rejected:
                return f"a deal in it breaks {step.refusal}"
            moves_made, rounds = 0, len(step.after.rounds)
        elif not step.refusal:
            moves_made += 1
        elif not step.source.rejected:
            return f"a move that is not marked as rejected breaks {step.refusal}"
        elif reason := obstacle(step, features, moves_made):
            return f"of an illegal move in it: {reason}"
    if not rounds or record.rounds[0].rejected:
        return "it does not start with a lawful deal"
    if record.players not in counts:
        return f"the engine does not play with {record.players} players"
    for feature, is_needed in (("short_hands", record.short_hands), ("game", rounds > 1)):
        if is_needed and feature not in features:
            return f'it needs the feature "{feature}"'
    return None
