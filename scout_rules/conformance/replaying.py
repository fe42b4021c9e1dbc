"""Playing given records against an engine, to see which of their faults are mended."""

from collections.abc import Mapping

from attrs import evolve

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.loop import replay
from scout_rules.conformance.outcome import MOST_PROBLEMS, Outcome
from scout_rules.conformance.probes import probe_for
from scout_rules.findings.report import Replayed
from scout_rules.formats.record import Record


def replay_all(
    session: Session, records: Mapping[str, Record]
) -> tuple[Outcome, tuple[Replayed, ...]]:
    """The records share one adapter process, whose start takes longer than any of them."""
    total, results = Outcome(), []
    reading = session.emptied_table
    for source, record in records.items():
        session.emptied_table = record.emptied_table or reading
        outcome = replay(probe_for(session, record), record)
        results.append(_result(source, record, outcome))
        if len(records) > 1:
            outcome.findings = [evolve(each, source=source) for each in outcome.findings]
            outcome.notes = [f"{source}: {note}" for note in outcome.notes]
        total.add(outcome)
    by_message = {problem.message: problem for problem in reversed(total.problems)}
    total.problems = [*reversed(by_message.values())][:MOST_PROBLEMS]
    return total, tuple(results)


def _result(source: str, record: Record, outcome: Outcome) -> Replayed:
    clause = record.clauses[0] if record.clauses else None
    if outcome.findings:
        return Replayed(source, clause, "failed")
    if outcome.problems:
        return Replayed(source, clause, "untested", outcome.problems[0].message)
    return Replayed(source, clause, "passed")
