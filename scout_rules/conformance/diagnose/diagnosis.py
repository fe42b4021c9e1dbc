"""From faults to findings: choose a witness of each, confirm it by a replay, and reduce it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.blame.faults import Fault
from scout_rules.conformance.circumstances import endings, moves, scores
from scout_rules.conformance.circumstances.symptoms import CRASHES
from scout_rules.conformance.diagnose.wording import finding_of, sentence_of
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Failure
from scout_rules.conformance.play.playthrough import Playthrough, lists_for
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.reduce.reduction import reductions
from scout_rules.findings.report import Problem
from scout_rules.formats.record import Record
from scout_rules.rules.two_players import is_duo

_MOST_REQUESTS = 1500
_MOST_WITNESSES = 3
# A witness is more convincing if it does not also depend on the reading.
_DISPUTED = {endings.unanswered_empty, scores.exempt_empty}
_UNSTEADY = (
    "The engine answered differently when the same deal and moves were replayed. The first time: "
    '{} Make "deal" reset all of its state, and take chance out of its answers.'
)


class Diagnosis:
    def __init__(self, connection: Connection, faults: Sequence[Fault]) -> None:
        self._connection, self._faults = connection, faults
        self._has_hung = False

    def outcome(self, limit: int) -> Outcome:
        """With no requests left within the `limit`, failures are reported as they were seen."""
        connection, outcome = self._connection, Outcome()
        for done, fault in enumerate(self._faults):
            share = (limit - connection.requests) // (len(self._faults) - done)
            connection.limit = connection.requests + min(share, _MOST_REQUESTS)
            witnesses = sorted(fault.causes[0].failures, key=partial(self._preference, fault))
            if fault.listed:
                outcome.findings.append(finding_of(fault, witnesses[0]))
            elif failure := self._smallest(fault, witnesses[:_MOST_WITNESSES]):
                connection.limit = limit
                needs_earlier_games = self._passes_afresh(fault, failure)
                outcome.findings.append(finding_of(fault, failure, needs_earlier_games))
            elif not outcome.problems:
                outcome.problems.append(_unsteady(witnesses[0]))
        return outcome

    def _smallest(self, fault: Fault, witnesses: Sequence[Failure]) -> Failure | None:
        """`None` if none of the witnesses fails again."""
        best = witnesses[0]
        with suppress(OutOfRequests):
            replays = (self._attempt(fault, witness.record()) for witness in witnesses)
            confirmed = next(filter(None, replays), None)
            if confirmed is None:
                return None
            best = confirmed

            def attempt(record: Record) -> Failure | None:
                failure = self._attempt(fault, record)
                is_as_clear = failure and self._noise(fault, failure) <= self._noise(fault, best)
                return failure if is_as_clear else None

            for smaller in reductions(confirmed, attempt, self._connection.features):
                best = smaller
        return best

    def _passes_afresh(self, fault: Fault, failure: Failure) -> bool:
        """Whether the record passes in an adapter that is started anew, as it is for a replay."""
        if self._connection.requests >= self._connection.limit:
            return False
        with suppress(OutOfRequests):
            self._connection.link.close()
            return self._attempt(fault, failure.record()) is None
        return False

    def _attempt(self, fault: Fault, record: Record) -> Failure | None:
        """Play the record, and give its clearest failure that has the fault's first cause."""
        cause, evidence = fault.causes[0], Evidence()
        if self._has_hung:
            raise OutOfRequests
        if record.players not in cause.players:
            return None
        try:
            Playthrough(self._connection, evidence, lists_for(cause.symptom, record)).run(record)
        except Trouble as trouble:
            if trouble.kind in ("hang", "start"):
                self._has_hung = True
                raise OutOfRequests from None
        own = [failure for failure in evidence.failures if cause.covers(failure)]
        return min(own, key=partial(self._noise, fault), default=None)

    def _preference(self, fault: Fault, failure: Failure) -> tuple[int, int, bool, int]:
        """Free of other faults, short, and for three players if they show it too."""
        return (
            self._noise(fault, failure),
            len(failure.steps) + (3 if is_duo(failure.players) else 0),
            moves.combo in failure.situation.circumstances,
            failure.players,
        )

    def _noise(self, fault: Fault, failure: Failure) -> int:
        """How much else a replay of the failure's record would show."""
        cause = fault.causes[0]
        noise = 2 * sum(not self._is_only(fault, each) for each in failure.in_its_record())
        ending = failure.last_move or failure.situation
        if cause.condition not in _DISPUTED and _DISPUTED & ending.circumstances:
            noise += 1
        return noise

    def _is_only(self, fault: Fault, failure: Failure) -> bool:
        """Whether this fault accounts for the failure, and no other has a hand in it."""
        others = (cause for each in self._faults if each is not fault for cause in each.causes)
        if any(cause.covers(failure) for cause in others):
            return False
        own = [cause for cause in fault.causes if cause.covers(failure)]
        if own and all(cause.points is not None for cause in own):
            return failure.error == sum(cause.points_in(failure) for cause in own)
        return bool(own)


def _unsteady(failure: Failure) -> Problem:
    sentence = sentence_of(failure)
    if failure.symptom in CRASHES:
        sentence = f"{sentence.removesuffix('.')} ({failure.reply})."
    return Problem(_UNSTEADY.format(sentence), failure.record(), failure.log)
