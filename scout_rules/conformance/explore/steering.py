"""Steering round the faults that have been found, so that they do not hide the others."""

from collections import Counter
from random import Random

from scout_rules.conformance.blame.analysis import find_causes
from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.cases.script import Avoids
from scout_rules.conformance.circumstances import illegal, moves, rounds
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.history import History
from scout_rules.conformance.circumstances.situation import Situation, situation_of_move
from scout_rules.conformance.circumstances.symptoms import (
    AT_ILLEGAL_MOVES,
    CRASHES,
    HARMLESS,
    TROUBLES,
    Check,
    Symptom,
)
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.formats.steps import MoveStep

_ENOUGH_FAILURES = 15
_ENOUGH_TO_BLAME = 10
_ENOUGH_AT_A_LIMIT = _ENOUGH_RESTARTS = 3
_CHEAP_REPLAY = 5
# Some cases go straight on, or a fault could not be told from the first guess at its cause.
_SHARE_STEERED = 0.8
_UNAVOIDABLE = (rounds.always, moves.show, moves.plain_show)


class Steering:
    def __init__(self, evidence: Evidence, rng: Random) -> None:
        self._evidence, self._rng = evidence, rng
        self._read = self._fatal = self._fatal_at_last_search = 0
        self._causes: list[Cause] = []
        self._avoided: list[Cause] = []
        self._failures: dict[Cause, Counter[int]] = {}
        self._has_restarted = False

    def update(self, has_restarted: bool) -> None:
        """Look for causes again after a restart, or when the failures have grown by a third."""
        fresh = self._evidence.failures[self._read :]
        self._read += len(fresh)
        self._fatal += sum(failure.symptom not in HARMLESS for failure in fresh)
        self._has_restarted |= has_restarted
        if has_restarted or self._fatal > self._fatal_at_last_search * 4 // 3:
            self._fatal_at_last_search = self._fatal
            self._causes = find_causes(self._evidence, ignoring=HARMLESS)
            self._avoided = list(filter(_is_worth_avoiding, self._causes))
            self._failures = {
                cause: Counter(failure.players for failure in cause.failures)
                for cause in self._causes
            }

    def is_avoiding(self, circumstance: Circumstance) -> bool:
        return any(cause.condition is circumstance for cause in self._avoided)

    def avoider(self) -> Avoids | None:
        avoided = [cause for cause in self._avoided if cause.symptom.check is not Check.DEAL]
        if not avoided or self._rng.random() > _SHARE_STEERED:
            return None
        conditions = frozenset(each for cause in avoided for each in cause.conditions)

        def avoids(step: MoveStep, history: History) -> bool:
            situation = situation_of_move(step, history, only=conditions)
            return any(
                situation.players in cause.players and cause.applies_in(situation)
                for cause in avoided
            )

        return avoids

    def skips(self, transcript: Transcript, situation: Situation) -> bool:
        """Whether a move would cost a restart or a long replay, and teach nothing new."""
        is_illegal = situation.step.refusal is not None
        length, has = len(transcript.steps), situation.circumstances
        is_costly = length > _CHEAP_REPLAY
        if is_illegal and is_costly and transcript.session.cannot_roll_back and moves.combo in has:
            return not (illegal.chip_spent in has and length < 20)
        for cause in self._causes:
            if (cause.symptom in AT_ILLEGAL_MOVES) != is_illegal or not cause.applies_in(situation):
                continue
            if cause.symptom in TROUBLES:
                return True
            if self._has_restarted and cause.symptom in CRASHES:
                is_of_move = cause.symptom in (Symptom.CRASH_AT_LEGAL, Symptom.CRASH_AT_ILLEGAL)
                if is_of_move and self._failures[cause][situation.players] >= _ENOUGH_RESTARTS:
                    return True
            elif is_illegal and 4 * len(cause.failures) >= cause.checks:
                enough = 2 if is_costly else _ENOUGH_FAILURES
                if self._failures[cause][situation.players] >= enough:
                    return True
        return False


def _is_worth_avoiding(cause: Cause) -> bool:
    """Not before there is enough to blame it by, nor if it is seldom met or cannot be avoided."""
    if cause.symptom in AT_ILLEGAL_MOVES or 4 * len(cause.failures) < cause.checks:
        return False
    if len(cause.failures) < (_ENOUGH_AT_A_LIMIT if cause.is_limit else _ENOUGH_TO_BLAME):
        return False
    return bool(cause.narrowed_by) or cause.condition not in _UNAVOIDABLE
