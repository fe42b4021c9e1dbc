"""One run against a greeted engine: its parts in order, each within its share of the budget."""

from collections.abc import Callable, Sequence
from random import Random

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.blame.faults import Fault, never_answered
from scout_rules.conformance.blame.missing import Missing
from scout_rules.conformance.circumstances.symptoms import CRASHES
from scout_rules.conformance.dealer.deals import Dealer
from scout_rules.conformance.diagnose.diagnosis import Diagnosis
from scout_rules.conformance.diagnose.reproducing import play_record, reproduce
from scout_rules.conformance.explore.explorer import Explorer
from scout_rules.conformance.known.matching import Known
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.steps import check_steps, is_steps_record
from scout_rules.conformance.verdicts.clauses import Verdicts
from scout_rules.conformance.verdicts.coverage import exercised
from scout_rules.conformance.views import check_views, is_twin_record

Progress = Callable[[int, int], None]

# Shares of the budget. What is left goes to confirming and reducing failures.
_EXPLORING = 0.45
_MOST_EXPLORING = 0.65
_LEAST_REDUCING = 0.12
_BY_FEATURE = {"dealer": 0.06, "views": 0.2, "steps": 0.1}
_BESIDE = {"views": check_views, "steps": check_steps}


class Run:
    def __init__(
        self,
        connection: Connection,
        counts: Sequence[int],
        seed: int,
        known: Known,
        progress: Progress | None,
    ) -> None:
        self._connection, self._counts, self._seed = connection, counts, seed
        self._budget, self._progress = connection.limit, progress
        self._shares = {
            feature: int(share * self._budget)
            for feature, share in _BY_FEATURE.items()
            if feature in connection.features
        }
        self._known = known
        self.deals: dict[int, int] = {}
        self._explorer = Explorer(connection, self._tell_progress)
        self._faults: list[Fault] | None = None
        self._diagnosed: Outcome | None = None
        self._others: dict[str, Outcome] = {}

    def carry_out(self) -> None:
        connection, explorer, budget = self._connection, self._explorer, self._budget
        for entry in self._known.to_replay:
            assert entry.record
            outcome = reproduce(connection, entry.record)
            is_of_play = not (is_twin_record(entry.record) or is_steps_record(entry.record))
            failures = play_record(connection, entry.record).failures if is_of_play else []
            explorer.evidence.failures += self._known.note_replay(entry, outcome, failures)

        exploring = int(budget * _EXPLORING)
        spare = int(budget * (1 - _LEAST_REDUCING)) - sum(self._shares.values())
        more = min(spare, int(budget * _MOST_EXPLORING)) - exploring
        connection.limit = exploring
        explorer.explore(self._counts, Random(f"cases {self._seed}"), budget, more)

        if "dealer" in self._shares and not explorer.has_given_up:
            connection.limit = budget
            dealer = Dealer(self._counts, self._shares["dealer"])
            self._others["dealer"] = explorer.test_dealer(dealer)
            self.deals = dealer.deals

        # Each restart of the adapter also costs a hello.
        kept = budget // 100 + sum(self._shares.get(feature, 0) for feature in _BESIDE)
        self._diagnosed = self._diagnose(0 if explorer.has_hung else budget - kept)

        for feature, check in _BESIDE.items():
            if feature in self._shares and not explorer.has_given_up:
                # What the parts before have left over is shared out too.
                waiting = [each for each in _BESIDE if each not in self._others]
                part = self._shares[feature] / sum(self._shares.get(each, 0) for each in waiting)
                left = budget - budget // 100 - connection.requests
                connection.limit = connection.requests + max(0, int(left * part))
                rng = Random(f"{feature} {self._seed}")
                self._others[feature] = check(connection, self._counts, rng)
                self._tell_progress()

    def verdicts(self) -> Verdicts:
        """On what has been found so far. It sends no request, so it may follow an interruption."""
        explorer, connection, outcome = self._explorer, self._connection, Outcome()
        crashes = set(CRASHES).difference(never_answered(explorer.evidence))
        outcome.problems += explorer.problems(findings_of=crashes)
        outcome.add(self._diagnosed or self._diagnose(0))
        outcome.passes += exercised(explorer.evidence)
        if explorer.has_given_up:
            outcome.notes.append("The run stopped early, because the adapter kept failing.")

        faults = self._found_faults()
        missing = [each for each in faults if each.missing not in (None, Missing.REFUSALS)]
        said = {clause for fault in missing for clause in (fault.clause, *fault.also)}
        for other in self._others.values():
            other.findings = [each for each in other.findings if each.clause not in said]
            outcome.add(other)
        steps = self._others.get("steps", Outcome())
        return Verdicts(
            outcome=outcome,
            evidence=explorer.evidence,
            faults=faults,
            counts=self._counts,
            has=connection.features | connection.reported,
            cannot_roll_back=connection.cannot_roll_back,
            has_tested_steps=any(clause == "COMBO-3" for clause, _ in +steps.passes),
        )

    def _found_faults(self) -> list[Fault]:
        if self._faults is None:
            evidence, reported = self._explorer.evidence, self._connection.reported
            self._faults = self._known.faults_in(evidence, reported)
        return self._faults

    def _diagnose(self, limit: int) -> Outcome:
        return Diagnosis(self._connection, self._found_faults()).outcome(limit)

    def _tell_progress(self) -> None:
        if self._progress:
            planned = int(self._budget * _EXPLORING) + sum(self._shares.values())
            self._progress(self._connection.requests, max(planned, self._connection.requests))
