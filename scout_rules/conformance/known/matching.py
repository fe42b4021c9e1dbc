"""Which of a run's faults are listed, and which entries of the list are mended."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve

from scout_rules.conformance.blame.faults import Fault, find_faults
from scout_rules.conformance.blame.scores import predicted
from scout_rules.conformance.known.by_clause import ByClause, judged_by_clause
from scout_rules.conformance.known.excusing import sorted_out
from scout_rules.conformance.known.signs import (
    Sign,
    deals_needed,
    excuses,
    signs_of_play,
    terms_of,
    unknown_signs,
)
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Failure
from scout_rules.findings.report import Finding, KnownFault, Report
from scout_rules.formats.errors import quoted

# With this many failures due and none seen, luck is no longer a likely reason.
_ENOUGH_DUE = 10


class Known:
    """The known failures of one run at these player counts, in either format."""

    def __init__(self, listed: ByClause | Sequence[KnownFault], counts: Collection[int]) -> None:
        self._lines = listed if isinstance(listed, Mapping) else {}
        self._entries = [] if isinstance(listed, Mapping) else list(listed)
        self._counts = counts
        self._passed: list[KnownFault] = []
        self._evidence = Evidence()
        self._faults: list[Fault] = []

    @property
    def to_replay(self) -> list[KnownFault]:
        """The entries whose records are to be played first. One that passes excuses nothing."""
        return [each for each in self._entries if each.record and self._is_in_run(each)]

    def note_replay(
        self, entry: KnownFault, outcome: Outcome, failures: Sequence[Failure]
    ) -> list[Failure]:
        """Gives the entry's own failures, for the evidence: so a rare fault shows on every seed."""
        own = signs_of_play([entry])
        others = signs_of_play(each for each in self._entries if each is not entry)
        shown = [each for each in failures if _shows(each, own, others)]
        if own:
            # Another symptom may have come first, and then nothing is known of this one.
            symptoms = {sign.symptom for sign in own}
            has_passed = not shown and all(each.symptom in symptoms for each in failures)
        else:
            has_passed = bool(outcome.passes) and not outcome.findings
        if has_passed and not outcome.problems:
            self._passed.append(entry)
        return [each for each in shown if each.players in self._counts]

    def faults_in(self, evidence: Evidence, reported: Collection[str]) -> list[Fault]:
        """The faults of play. One that an entry describes has it in `listed`."""
        entries, self._evidence = self._remaining(), evidence
        self._faults = (
            sorted_out(entries, evidence, reported) if entries else find_faults(evidence, reported)
        )
        return self._faults

    def judged(
        self, report: Report, passes: Counter[tuple[str, int]], deals: Mapping[int, int]
    ) -> Report:
        """`passes` and the engine's own `deals` are by player count."""
        is_whole = not (report.problems or report.cut_short or report.replayed)
        if self._lines:
            cleared = [each for each in +passes if is_whole and self._is_cleared(*each, deals)]
            return judged_by_clause(report, self._lines, cleared)
        if report.replayed:
            return report
        unseen = list(self._unseen(report)) if is_whole else []
        gone = [each for each in unseen if self._would_have_shown(each, deals)]
        notes = [
            *(_unknown(entry, sign) for entry in self._entries for sign in unknown_signs(entry)),
            *(_too_short(entry) for entry in unseen if entry not in gone),
        ]
        return evolve(
            report,
            findings=tuple(evolve(each, known=self._is_listed(each)) for each in report.findings),
            mended=tuple(each for each in self._passed + gone if each.clause in report.clauses),
            notes=(*report.notes, *notes),
        )

    def _remaining(self) -> list[KnownFault]:
        return [entry for entry in self._entries if entry not in self._passed]

    def _is_in_run(self, entry: KnownFault) -> bool:
        return any(players in self._counts for players in entry.players or self._counts)

    def _is_listed(self, finding: Finding) -> bool:
        listed = [sign for entry in self._remaining() for sign in entry.signs]
        is_excused = [any(excuses(each, sign) for each in listed) for sign in finding.signs]
        return finding.known or (bool(is_excused) and all(is_excused))

    def _unseen(self, report: Report) -> Iterator[KnownFault]:
        """The entries with no record that the run looked for, and did not see."""
        found = [sign for finding in report.findings for sign in finding.signs]
        for entry in self._entries:
            result = report.clauses.get(entry.clause)
            is_tested = result and result.status != "untested" and self._is_in_run(entry)
            is_seen = any(fault.listed == entry for fault in self._faults) or any(
                excuses(each, sign) for each in entry.signs for sign in found
            )
            if is_tested and not (entry.record or is_seen or unknown_signs(entry)):
                yield entry

    def _would_have_shown(self, entry: KnownFault, deals: Mapping[int, int]) -> bool:
        counts = entry.players or self._counts
        if all(sign.startswith("dealer/") for sign in entry.signs):
            made = [deals.get(players, 0) for players in counts]
            return all(made) and max(made) >= max(map(deals_needed, entry.signs), default=0)
        return any(
            self._evidence.passes[sign.symptom.check].count(sign.conditions, counts) >= _ENOUGH_DUE
            for sign in signs_of_play([entry])
            if not sign.is_patchy
        )

    def _is_cleared(self, clause: str, players: int, deals: Mapping[int, int]) -> bool:
        """Whether a clause that passed was tested too well for a fault to have passed by luck."""
        if clause == "SETUP-4":
            return deals.get(players, 0) >= deals_needed(f"dealer/{clause}")
        elsewhere = [each for each in self._faults if clause in (each.clause, *each.also)]
        return all(self._failures_due(fault, players) >= _ENOUGH_DUE for fault in elsewhere)

    def _failures_due(self, fault: Fault, players: int) -> float:
        """How many of the checks that passed would have failed, at the fault's rate elsewhere."""
        return sum(
            self._evidence.passes[cause.symptom.check].count(cause.conditions, [players])
            * len(cause.failures)
            / cause.checks
            for cause in fault.causes
        )


def _shows(failure: Failure, own: Sequence[Sign], others: Sequence[Sign]) -> bool:
    points = predicted(terms_of(others, failure.players), failure.situation)
    is_anothers = failure.error and failure.error == points
    return not is_anothers and any(sign.fits(failure) for sign in own)


def _unknown(entry: KnownFault, sign: str) -> str:
    return f"The sign {quoted(sign)}, listed under {entry.clause}, is unknown and excuses nothing."


def _too_short(entry: KnownFault) -> str:
    return (
        f"The known failure of {entry.clause} did not show, but this run could have missed it. "
        "A larger budget, or a run of just its clause and player counts, may tell if it is mended."
    )
