"""Steering round the faults that have been found, so that they do not hide the others."""

from collections import Counter
from collections.abc import Callable

from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.evidence import Evidence
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.situation import Circumstances
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.formats.steps import Step

# These leave the engine and the reference in step.
_HARMLESS = (
    *symptoms.COUNT_SYMPTOMS,
    *(symptoms.WRONG_SCORE, symptoms.WRONG_TOTALS, symptoms.WRONG_WINNERS),
    *(symptoms.LISTED, symptoms.UNLISTED, symptoms.WRONG_SETUP, symptoms.COMBO_CHIP_KEPT),
)
_ON_ILLEGAL = (symptoms.ACCEPTED, symptoms.CHANGED, symptoms.BROKE_ON_ILLEGAL)

_ENOUGH_FAILURES = 15
_CHEAP_REPLAY = 5


class Steering:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._seen = self._breakdowns = 0
        self._causes: list[Cause] = []
        self._feared: set[Circumstance] = set()
        self._failures: dict[Cause, Counter[int]] = {}

    def update(self) -> None:
        """Look for causes again each time that the failures have grown by a third."""
        failures = self._evidence.failures
        count = sum(len(failures[each]) for each in failures if each not in _HARMLESS)
        breakdowns = sum(len(failures.get(each, ())) for each in symptoms.BREAKDOWNS)
        if count > self._seen * 4 // 3 or self._breakdowns < breakdowns < 40:
            self._seen, self._breakdowns = count, breakdowns
            self._causes = self._evidence.causes(ignoring=_HARMLESS)
            self._feared = {each.trait for each in self._causes if each.symptom not in _ON_ILLEGAL}
            self._failures = {
                cause: Counter(failure.players for failure in cause.failures)
                for cause in self._causes
            }

    def fears(self, trait: Circumstance) -> bool:
        return trait in self._feared

    def avoider(self) -> Callable[[Circumstances], bool] | None:
        """A test for legal moves that would probably end the case, if any are known."""
        feared = frozenset(self._feared)
        return (lambda traits: not feared.isdisjoint(traits)) if feared else None

    def skips(self, transcript: Transcript, step: Step, traits: Circumstances) -> bool:
        """Whether a move would cost a restart or a long replay, and teach nothing new."""
        is_costly = len(transcript.steps) > _CHEAP_REPLAY
        if step.refusal and transcript.connection.cannot_roll_back and Circumstance.COMBO in traits:
            return is_costly and not (
                Circumstance.CHIP_SPENT in traits and len(transcript.steps) < 20
            )
        for cause in self._causes:
            if cause.trait in traits and (cause.symptom in _ON_ILLEGAL) == bool(step.refusal):
                if cause.symptom in symptoms.BREAKDOWNS:
                    return True
                failures = self._failures[cause][step.before.round.players]
                if step.refusal and failures >= (2 if is_costly else _ENOUGH_FAILURES):
                    return True
        return False
