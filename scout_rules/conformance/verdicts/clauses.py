"""The verdict on each clause: failed, passed in whole or in part, or not tested and why."""

from collections import Counter
from collections.abc import Collection, Sequence

from attrs import frozen

from scout_rules.conformance.blame.faults import Fault
from scout_rules.conformance.circumstances.symptoms import AT_ILLEGAL_MOVES, HARMLESS, Check
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.protocol.replies import COUNTERS
from scout_rules.conformance.verdicts.coverage import ROLL_BACK, Need, counts_for, unmet
from scout_rules.findings.report import ClauseResult

# A feature or an optional field without which a clause is not tested at all.
_REQUIRES = {
    **dict.fromkeys(("CARD-1", "SETUP-2", "SETUP-3", "SETUP-4", "DUO-2"), ("dealer",)),
    **dict.fromkeys(("GAME-1", "GAME-2", "GAME-3", "GAME-4"), ("game",)),
    **dict.fromkeys(("INFO-1", "INFO-2"), ("views",)),
    "SETUP-6": ("first",),
    "HAND-2": ("flip",),
}
# A part of a clause's text, and the feature without which no request reaches that part.
_PARTS = {
    "HAND-2": {"the choices themselves": "opening"},
    "TURN-1": {"moves out of turn": "out_of_turn"},
    "SET-2": {"shows with a gap": "gapped_show"},
    "SCOUT-1": {"scouts from the middle": "middle_scout"},
    "INFO-1": {"views during the opening": "opening"},
    "INFO-2": {"views during the opening": "opening", "views after a flip": "flip"},
}
# An optional field that would show a fault at once, and not only in the scores or in later moves.
_DEEPENS = {
    "SETUP-5": ("chips", "captured", "can_scout_and_show"),
    "SHOW-3": ("captured",),
    **dict.fromkeys(("SCOUT-3", "DUO-1", "DUO-3", "DUO-4"), ("chips",)),
    "COMBO-2": ("can_scout_and_show",),
}


@frozen(kw_only=True)
class Verdicts:
    outcome: Outcome
    evidence: Evidence
    faults: Sequence[Fault]
    counts: Sequence[int]
    has: Collection[str]
    """The engine's features, and the optional fields that it reported."""
    cannot_roll_back: bool
    has_tested_steps: bool
    has_tested_opening: bool

    def on(self, clause: str) -> ClauseResult:
        findings = self.outcome.findings
        passes = sum(self.outcome.passes[clause, players] for players in self.counts)
        if any(finding.clause == clause for finding in findings):
            return ClauseResult("failed", passes)
        if not set(counts_for(clause)) & set(self.counts):
            players = "2" if clause.startswith("DUO-") else "3 to 5"
            return ClauseResult("untested", 0, f"needs {players} players")
        if lacking := self._lacking(_REQUIRES.get(clause, ())):
            return ClauseResult("untested", 0, f"needs {lacking}")
        if clause == "GAME-4" and "winners" not in self.has and self._has_ended_a_game():
            return ClauseResult("untested", 0, 'needs the field "winners"')
        if behind := tuple(dict.fromkeys(each.clause for each in findings if clause in each.also)):
            note = f"the fault reported under {' and '.join(behind)} may break it too"
            return ClauseResult("untested", passes, note, behind)
        needs = unmet(clause, self.evidence, self.counts)
        if clause == "COMBO-3" and not self.has_tested_steps:
            if self.cannot_roll_back:
                note = 'the roll-back was not tested: it needs the feature "steps"'
                return ClauseResult("untested", passes, note)
            if not ROLL_BACK.is_met(self.evidence):
                needs.append(ROLL_BACK)
        if needs:
            return self._unreached(clause, needs, passes)
        if clause == "HAND-2" and "opening" in self.has and not self.has_tested_opening:
            return ClauseResult("untested", passes, "the run did not get through an opening")
        if not passes:
            return self._never_checked(clause)
        if left_out := self._left_out(clause):
            return ClauseResult("passed", passes, "; ".join(left_out), is_partial=True)
        lacking = self._lacking(_DEEPENS.get(clause, ()))
        return ClauseResult("passed", passes, f"more with {lacking}" if lacking else "")

    def _has_ended_a_game(self) -> bool:
        return any(
            each.step.after.is_over for each in self.evidence.passes[Check.TOTALS].situations
        )

    def _lacking(self, wanted: Sequence[str]) -> str | None:
        for name in wanted:
            if name not in self.has:
                return f'the {"field" if name in COUNTERS else "feature"} "{name}"'
        return None

    def _left_out(self, clause: str) -> list[str]:
        return [
            f'{part} need the feature "{feature}"'
            for part, feature in _PARTS.get(clause, {}).items()
            if feature not in self.has
        ]

    def _unreached(self, clause: str, needs: Sequence[Need], passes: int) -> ClauseResult:
        gap = f"no check passed where {needs[0].circumstance.sentence}"
        blockers = [self._blocker(clause, need) for need in needs]
        if blocked_by := tuple(dict.fromkeys(filter(None, blockers))):
            note = f"blocked by {' and '.join(blocked_by)}: {gap}"
            return ClauseResult("untested", passes, note, blocked_by)
        return ClauseResult("untested", passes, gap)

    def _never_checked(self, clause: str) -> ClauseResult:
        if clause == "DUO-2":
            return ClauseResult("untested", 0, 'needs both rounds from "shuffle"')
        if clause.startswith("INFO-") and (blocker := self._worst_obstacle(clause)):
            return ClauseResult("untested", 0, f"blocked by {blocker}", (blocker,))
        return ClauseResult("untested", 0, "the run did not reach it")

    def _blocker(self, clause: str, need: Need) -> str | None:
        """The fault that failed most often in that very circumstance, or else on the way there."""
        wanted = {way.circumstance for way in need.ways}
        last_check = max(way.check for way in need.ways)
        there = Counter(
            fault.clause
            for fault in self.faults
            for cause in fault.causes
            if cause.symptom.check <= last_check
            for failure in cause.failures
            if wanted & failure.situation.circumstances
        )
        return there.most_common(1)[0][0] if there else self._worst_obstacle(clause)

    def _worst_obstacle(self, clause: str) -> str | None:
        """The fault that has cut short the most play, at the clause's player counts."""
        lost: Counter[str] = Counter()
        for fault in self.faults:
            for cause in fault.causes:
                if cause.symptom not in (*HARMLESS, *AT_ILLEGAL_MOVES):
                    ended = [each for each in cause.failures if each.players in counts_for(clause)]
                    lost[fault.clause] += sum(len(failure.steps) for failure in ended)
        return (+lost).most_common(1)[0][0] if +lost else None
