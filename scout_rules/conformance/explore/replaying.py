"""Playing one given record against an engine.

A finding's record names its symptom. Other faults that merely show on the way are then only noted,
so that it passes once its own fault is mended.
"""

from collections.abc import Sequence

from attrs import evolve

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.blame.analysis import find_causes
from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.faults import joined
from scout_rules.conformance.blame.wording import SYMPTOM_KEY, finding_of, sentence_of
from scout_rules.conformance.cases.reshaping import fitted, without_claims
from scout_rules.conformance.circumstances.situation import CIRCUMSTANCES
from scout_rules.conformance.circumstances.symptoms import (
    CRASHES,
    HARMLESS,
    TROUBLES,
    WRONG_LISTS,
    Symptom,
)
from scout_rules.conformance.loop import CannotReplay, check_sendable
from scout_rules.conformance.outcome import Outcome, length_of
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Failure, record_of
from scout_rules.conformance.play.playthrough import Playthrough, lists_for
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.verdicts.coverage import exercised
from scout_rules.findings.report import Finding
from scout_rules.formats.record import Record
from scout_rules.formats.steps import DealStep, walk


def replay_play(session: Session, record: Record, evidence: Evidence) -> Outcome:
    """The evidence is left with the failures that count: the record's own, and any that kept it
    from being played to its end. Raises `CannotReplay`."""
    game, symptom, outcome = _as_sendable(session, record), _symptom_of(record), Outcome()
    wants_list = lists_for(symptom, game) if symptom else lambda transcript: True
    playthrough = Playthrough(session, evidence, wants_list)
    try:
        playthrough.run(game)
    except AdapterError as error:
        if not playthrough.crash:
            outcome.note(error, session.link.log(), record_of(playthrough.transcript.steps))
    failures = [each for each in evidence.failures if each.symptom not in TROUBLES]
    evidence.failures = [each for each in failures if not symptom or _counts(each, symptom, game)]
    if aside := [each for each in failures if each not in evidence.failures]:
        outcome.notes.append(f"Another fault showed on the way. {sentence_of(aside[0])}")
    outcome.findings, outcome.passes = _findings(session, record, evidence), exercised(evidence)
    return outcome


def _as_sendable(session: Session, record: Record) -> Record:
    """From other seats or with no flips, if the engine lacks those features."""
    for step in walk(record, session.emptied_table):
        if step.refusal and not step.source.rejected:
            is_deal = isinstance(step, DealStep)
            what = "a deal in it" if is_deal else "a move that is not marked as rejected"
            raise CannotReplay(f"{what} breaks {step.refusal}")
    if not record.rounds or record.rounds[0].rejected:
        raise CannotReplay("it does not start with a lawful deal")
    game = fitted(without_claims(record), {*session.features, "short_hands"})
    assert game is not None
    check_sendable(session, evolve(game, emptied_table=session.emptied_table))
    return game


def _symptom_of(record: Record) -> Symptom | None:
    named = record.meta.get(SYMPTOM_KEY) if isinstance(record.meta, dict) else None
    return Symptom(named) if named in list(Symptom) else None


def _counts(failure: Failure, symptom: Symptom, record: Record) -> bool:
    """Whether the failure has the symptom at the last step, or keeps that from being checked."""
    length = length_of(record)
    if failure.symptom in WRONG_LISTS:
        last_moves = [entry.move for entry in record.rounds[-1].moves[-1:]]
        is_in_question = getattr(failure.situation.step, "move", None) in last_moves
        return failure.symptom is symptom and is_in_question and len(failure.steps) == length
    if len(failure.steps) < length:
        return failure.symptom not in HARMLESS
    if failure.symptom is symptom or failure.symptom in CRASHES:
        return True
    return failure.symptom not in HARMLESS and failure.symptom.check <= symptom.check


def _findings(session: Session, record: Record, evidence: Evidence) -> list[Finding]:
    causes = [_as_labelled(cause, record.clauses[:1]) for cause in find_causes(evidence)]
    findings: list[Finding] = []
    for fault in joined(causes, session.reported):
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
    return next((each for each in [cause, *options] if each.clause in label), cause)
