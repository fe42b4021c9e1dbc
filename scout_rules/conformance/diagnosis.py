"""From causes to findings: confirm each by a replay, reduce it, name its clause, and merge."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from attrs import evolve

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.evidence import Evidence
from scout_rules.conformance.blame.faults import Fault, verdicts
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.play.failure import Failure
from scout_rules.conformance.play.playthrough import Manner, Playthrough
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.reduce.reduction import reductions
from scout_rules.findings.report import Finding, Problem
from scout_rules.formats.record import Record

_MOST_REQUESTS = 1500
# A witness is more convincing if it does not also depend on the reading.
_DISPUTED = (Circumstance.UNANSWERED_EMPTY, Circumstance.EXEMPT_EMPTY)
_UNSTEADY = (
    "The engine answered differently when the same deal and moves were replayed. The first time: "
    '{} Make "deal" reset all of its state, and take chance out of its answers.'
)
_LEFT_OVER = (
    " It showed only after earlier games, so a replay of this record alone may pass. Does "
    '"deal" reset all of the engine\'s state?'
)
_OTHER_READING = (
    " The engine follows the other reading of END-3. To accept it, pass --reading "
    'emptied-table={0}, or declare "readings": {{"emptied-table": "{0}"}} in the reply to hello.'
)


class Diagnosis:
    def __init__(self, connection: Connection, evidence: Evidence) -> None:
        self._connection = connection
        self._causes = evidence.causes(ignoring=symptoms.BREAKDOWNS)
        self._is_troubled = False
        self.problems: list[Problem] = []

    def findings(self, budget: int) -> list[Finding]:
        """With no requests left in the `budget`, failures are reported as they were seen."""
        found = []
        judged = verdicts(self._causes, self._connection.reported)
        for done, verdict in enumerate(judged):
            share = (budget - self._connection.requests) // (len(judged) - done)
            self._connection.limit = self._connection.requests + min(share, _MOST_REQUESTS)
            if failure := self._smallest(verdict):
                self._connection.limit = budget
                found.append(self._finding(verdict, failure))
        return found

    def _needs_earlier_games(self, failure: Failure, cause: Cause) -> bool:
        """Whether the record passes in an adapter that is started afresh, as it is for a replay."""
        with suppress(OutOfRequests):
            self._connection.link.close()
            return self._attempt(failure.record(), cause) is None
        return False

    def _smallest(self, verdict: Fault) -> Failure | None:
        cause = verdict.causes[0]
        witnesses = sorted(cause.failures, key=lambda each: self._preference(each, cause))[:3]
        best: Failure | None = witnesses[0]
        with suppress(OutOfRequests):
            for witness in witnesses:
                if confirmed := self._attempt(witness.record(), cause):
                    best = confirmed
                    break
            else:
                first = witnesses[0]
                self.problems.append(
                    Problem(_UNSTEADY.format(first.message), first.record(), first.log)
                )
                return None
            unwanted = self._other_traits(cause) - _all_traits(confirmed)
            attempt = partial(self._attempt, cause=cause, unwanted=unwanted)
            smaller = reductions(confirmed, attempt, self._connection.features)
            for best in smaller:  # noqa: B007
                pass
        return best

    def _other_traits(self, cause: Cause) -> set[Circumstance]:
        others = (each for each in self._causes if each.symptom is cause.symptom)
        return {*(each.trait for each in others), *_DISPUTED} - {cause.trait}

    def _preference(self, failure: Failure, cause: Cause) -> tuple[bool, int, bool, int]:
        """Free of other faults, short, and for three players if they show it too."""
        is_mixed = bool(_all_traits(failure) & self._other_traits(cause))
        return (
            is_mixed,
            failure.length + 3 * (failure.players == 2),
            Circumstance.COMBO in failure.traits,
            failure.players,
        )

    def _attempt(
        self, record: Record, cause: Cause, unwanted: set[Circumstance] | None = None
    ) -> Failure | None:
        if self._is_troubled:
            raise OutOfRequests
        if record.players not in {each.players for each in cause.failures}:
            return None
        evidence, length = Evidence(), sum(len(played.moves) + 1 for played in record.rounds)
        # A list is asked for only near the end, unless asking is part of the fault.
        is_listing = cause.symptom in (symptoms.LISTED, symptoms.UNLISTED)
        manner = Manner(lambda transcript: is_listing and len(transcript.steps) >= length - 6)
        try:
            Playthrough(self._connection, evidence, manner).run(record)
        except Trouble as trouble:
            self._is_troubled = trouble.kind == "hang"
            if unwanted is None:
                # A replay that breaks down neither confirms the failure nor refutes it.
                raise OutOfRequests from None
        for failure in evidence.failures[cause.symptom]:
            if cause.trait in failure.traits and _all_traits(failure).isdisjoint(unwanted or ()):
                return failure
        return None

    def _finding(self, verdict: Fault, failure: Failure) -> Finding:
        cause, message = verdict.causes[0], failure.message
        if cause.trait is Circumstance.UNANSWERED_EMPTY and cause.symptom.pool in (
            "ends",
            "goes on",
        ):
            is_default = self._connection.emptied_table == "ends"
            message += _OTHER_READING.format("continues" if is_default else "ends")
        if self._needs_earlier_games(failure, cause):
            message += _LEFT_OVER
            verdict = evolve(verdict, also=("SETUP-5", *verdict.also))
        return finding_of(verdict, evolve(failure, message=message))


def _all_traits(failure: Failure) -> frozenset[Circumstance]:
    return failure.traits | failure.last_move.intersection(_DISPUTED)


def finding_of(verdict: Fault, failure: Failure) -> Finding:
    counts = {each.players for cause in verdict.causes for each in cause.failures}
    record = failure.record()
    also = [
        *verdict.also,
        *(entry.clause or verdict.clause for entry in record.rounds[-1].moves[-1:]),
    ]
    return Finding(
        clause=verdict.clause,
        also=tuple(each for each in dict.fromkeys(also) if each != verdict.clause),
        message=failure.message,
        record=evolve(record, clauses=(verdict.clause,)),
        players=tuple(sorted(counts)),
        expected=failure.expected,
        actual=failure.actual,
        log=failure.log,
        evidence=tuple(
            _evidence(cause, cause is verdict.causes[0]) for cause in verdict.causes[:4]
        ),
    )


def _evidence(cause: Cause, is_shown: bool) -> str:
    where = "" if cause.trait is Circumstance.ANY else f" where {cause.trait}"
    often = f"{len(cause.failures):,} of {cause.checks:,} checks{where}"
    if is_shown:
        return f"In {often}."
    example = min(cause.failures, key=lambda each: each.length)
    what = "A score is wrong" if cause.symptom is symptoms.WRONG_SCORE else example.message
    return f"Also in {often}. {what.split(':')[0].rstrip('.')}."


def merged(findings: Sequence[Finding], order: Collection[str]) -> tuple[Finding, ...]:
    """One finding for each clause, in the order of the specification."""
    by_clause: dict[str, Finding] = {}
    for finding in findings:
        first = by_clause.setdefault(finding.clause, finding)
        players = tuple(sorted({*first.players, *finding.players}))
        by_clause[finding.clause] = evolve(first, players=players)
    return tuple(by_clause[clause] for clause in order if clause in by_clause)
