"""Playing one given record against an engine.

A finding's record names its symptom. Other faults that merely show on the way are then only noted,
so that it passes once its own fault is mended.
"""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve, frozen

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.blame.analysis import find_causes
from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.faults import joined
from scout_rules.conformance.cases.reshaping import fitted, without_claims
from scout_rules.conformance.circumstances.situation import CIRCUMSTANCES
from scout_rules.conformance.circumstances.symptoms import (
    CRASHES,
    HARMLESS,
    TROUBLES,
    WRONG_LISTS,
    Symptom,
)
from scout_rules.conformance.diagnose.wording import SYMPTOM_KEY, finding_of, sentence_of
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Failure, record_of
from scout_rules.conformance.play.playthrough import Playthrough, lists_for
from scout_rules.conformance.protocol.sendable import first_obstacle
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.steps import is_steps_record, replay_steps
from scout_rules.conformance.verdicts.coverage import exercised
from scout_rules.conformance.views import is_twin_record, replay_views
from scout_rules.findings.report import Finding, Problem
from scout_rules.formats.record import Record
from scout_rules.formats.steps import DealStep, walk


@frozen
class Replay:
    evidence: Evidence
    failures: list[Failure]
    """Those that count: the record's own, and any that kept it from being played to its end."""
    problems: list[Problem]


def reproduce(connection: Connection, record: Record) -> Outcome:
    if is_twin_record(record):
        return replay_views(connection, record)
    if is_steps_record(record):
        return replay_steps(connection, record)
    replay = play_record(connection, record)
    evidence = replay.evidence
    aside = [each for each in evidence.failures if each not in replay.failures]
    sentences = dict.fromkeys(sentence_of(each) for each in aside if each.symptom not in TROUBLES)
    notes = [f"Another fault showed on the way. {sentence}" for sentence in list(sentences)[:1]]
    evidence.failures = replay.failures
    return Outcome(
        _findings(connection, record, evidence), exercised(evidence), replay.problems, notes
    )


def play_record(connection: Connection, record: Record) -> Replay:
    evidence, symptom = Evidence(), _symptom_of(record)
    reason = _obstacle(connection, record)
    sendable = None if reason else fitted(without_claims(record), connection.features)
    if sendable is None:
        text = f"Nothing was checked: the record cannot be replayed, because {reason}."
        return Replay(evidence, [], [Problem(text)])
    # The record bounds the run, but each illegal move that is accepted costs a replay.
    length = sum(len(played.moves) + 1 for played in sendable.rounds)
    connection.limit = max(connection.limit, connection.requests + 4 * length)
    wants_list = lists_for(symptom, sendable) if symptom else lambda transcript: True
    playthrough, problems = Playthrough(connection, evidence, wants_list), []
    try:
        with suppress(OutOfRequests):
            playthrough.run(sendable)
    except Trouble as trouble:
        if not playthrough.crash:
            steps = playthrough.transcript.steps
            problems.append(Problem(str(trouble), record_of(steps), connection.link.log()))
    failures = [each for each in evidence.failures if each.symptom not in TROUBLES]
    if symptom:
        failures = [each for each in failures if _counts(each, symptom, sendable)]
    return Replay(evidence, failures, problems)


def _symptom_of(record: Record) -> Symptom | None:
    named = record.meta.get(SYMPTOM_KEY) if isinstance(record.meta, dict) else None
    return Symptom(named) if named in list(Symptom) else None


def _counts(failure: Failure, symptom: Symptom, record: Record) -> bool:
    """Whether the failure has the symptom at the last step, or keeps that from being checked."""
    length = sum(len(played.moves) + 1 for played in record.rounds)
    if failure.symptom in WRONG_LISTS:
        last_moves = [entry.move for entry in record.rounds[-1].moves[-1:]]
        is_in_question = getattr(failure.situation.step, "move", None) in last_moves
        return failure.symptom is symptom and is_in_question and len(failure.steps) == length
    if len(failure.steps) < length:
        return failure.symptom not in HARMLESS
    if failure.symptom is symptom or failure.symptom in CRASHES:
        return True
    return failure.symptom not in HARMLESS and failure.symptom.check <= symptom.check


def _findings(connection: Connection, record: Record, evidence: Evidence) -> list[Finding]:
    causes = [_as_labelled(cause, record.clauses[:1]) for cause in find_causes(evidence)]
    findings: list[Finding] = []
    for fault in joined(causes, connection.reported):
        failure = max(fault.causes[0].failures, key=lambda each: len(each.steps))
        is_own = failure.symptom is _symptom_of(record)
        for label in record.clauses[:1]:
            if is_own or label in fault.also:
                fault = evolve(
                    fault, clause=label, also=() if is_own else (fault.clause, *fault.also)
                )
        if all(each.clause != fault.clause for each in findings):
            findings.append(evolve(finding_of(fault, failure), evidence=()))
    return findings


def _as_labelled(cause: Cause, label: Sequence[str]) -> Cause:
    """One record is little to go on, so prefer the clause that it names, if that fits."""
    options = [
        evolve(cause, condition=each)
        for each in CIRCUMSTANCES
        if each in cause.shared and each.blame(cause.symptom)
    ]
    return next((each for each in [cause, *options] if each.clauses(())[0] in label), cause)


def _obstacle(connection: Connection, record: Record) -> str | None:
    if record.hidden_hands:
        return "its hands are hidden"
    features, rounds = connection.features, 0
    for step in walk(record, connection.emptied_table):
        if step.refusal and not step.source.rejected:
            what = (
                "a deal in it"
                if isinstance(step, DealStep)
                else "a move that is not marked as rejected"
            )
            return f"{what} breaks {step.refusal}"
        rounds = len(step.after.rounds)
    if reason := first_obstacle(evolve(record, emptied_table=connection.emptied_table), features):
        return f"of an illegal move in it: {reason}"
    if not rounds or record.rounds[0].rejected:
        return "it does not start with a lawful deal"
    if record.players not in connection.hello.players:
        return f"the engine does not play with {record.players} players"
    for feature, is_needed in (("short_hands", record.short_hands), ("game", rounds > 1)):
        if is_needed and feature not in features:
            return f'it needs the feature "{feature}"'
    return None
