"""Known failures of format 2: which of the listed faults are still there, and which are mended.

A listed fault's record is replayed first. If it passes, the fault is mended, and its signs excuse
nothing. Otherwise they explain what they can of the run's failures, and the rest are new faults.
"""

from collections.abc import Collection, Sequence

from attrs import evolve

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.blame.scores import predicted
from scout_rules.conformance.diagnose.reproducing import play_record, reproduce
from scout_rules.conformance.known.signs import Sign, read_signs, terms_of
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Failure
from scout_rules.conformance.views import is_listed_leak
from scout_rules.findings.report import Finding, KnownFault


class KnownFaults:
    def __init__(self, listed: Sequence[KnownFault], counts: Collection[int]) -> None:
        self._listed, self._counts = listed, counts
        self._passed: list[KnownFault] = []

    @property
    def remaining(self) -> list[KnownFault]:
        return [fault for fault in self._listed if fault not in self._passed]

    def replay(self, connection: Connection, evidence: Evidence) -> None:
        """The failures go into the evidence, so that a rare fault shows on every seed."""
        signs = read_signs(self._listed)
        for fault in self._listed:
            if fault.record is None or not self._is_in_run(fault):
                continue
            own = [sign for sign in signs if sign.fault is fault]
            if not own:
                outcome = reproduce(connection, fault.record)
                has_passed = outcome.passes and not outcome.findings and not outcome.problems
            else:
                replay = play_record(connection, fault.record)
                shown = [each for each in replay.failures if _shows(each, own, signs)]
                # Another symptom may have come first, and then nothing is known of this one.
                symptoms = {sign.symptom for sign in own}
                is_hidden = any(each.symptom not in symptoms for each in replay.failures)
                has_passed = not (shown or is_hidden or replay.problems)
                evidence.failures += [each for each in shown if each.players in self._counts]
            if has_passed:
                self._passed.append(fault)

    def marked(self, findings: Sequence[Finding]) -> list[Finding]:
        """For the dealer, the views and the steps, whose signs are the same on every seed."""
        listed = {sign for fault in self.remaining for sign in fault.signs}

        def is_listed(sign: str) -> bool:
            return sign in listed or is_listed_leak(sign, listed)

        return [evolve(each, known=all(map(is_listed, each.signs))) for each in findings]

    def mended(self, outcome: Outcome) -> tuple[KnownFault, ...]:
        """A fault with no record is the dealer's, and is mended if its clause now passes."""
        blamed = {clause for each in outcome.findings for clause in (each.clause, *each.also)}
        dealers = [
            fault
            for fault in self._listed
            if fault.record is None
            and fault.clause not in blamed
            and any(outcome.passes[fault.clause, each] for each in fault.players or self._counts)
        ]
        return (*self._passed, *dealers)

    def _is_in_run(self, fault: KnownFault) -> bool:
        return any(players in self._counts for players in fault.players or self._counts)


def _shows(failure: Failure, own: Sequence[Sign], listed: Sequence[Sign]) -> bool:
    others = [sign for sign in listed if sign not in own and sign.applies_at(failure.players)]
    if failure.error and failure.error == predicted(terms_of(others), failure.situation):
        return False
    return any(sign.fits(failure) for sign in own)
