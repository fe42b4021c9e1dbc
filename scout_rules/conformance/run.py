"""One run against a greeted engine: its parts in order, each within its share of the budget."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from attrs import evolve

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.blame.faults import Fault
from scout_rules.conformance.blame.missing import Missing
from scout_rules.conformance.dealer import deals
from scout_rules.conformance.explore.probe import Play
from scout_rules.conformance.known.matching import Known
from scout_rules.conformance.loop import AnyProbe, conclude, investigate, replay
from scout_rules.conformance.opening.faults import failed_deals
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.probes import PROBES, probe_for
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.protocol.replies import read_shuffle
from scout_rules.conformance.protocol.requests import ShuffleRequest
from scout_rules.conformance.verdicts.clauses import Verdicts
from scout_rules.findings.report import Finding

Progress = Callable[[int, int], None]

_DEALERS_SHARE = 0.06
_SPENT_SHARE = 0.7
"""About how much of its share a part spends, when it finds no fault."""


class Run:
    def __init__(
        self, session: Session, counts: Sequence[int], clauses: Collection[str], known: Known
    ) -> None:
        """The parts that test none of these `clauses` leave their budget to the others."""
        self._session, self._counts, self._known = session, counts, known
        needed = [each for each in PROBES if not {*each.clauses}.isdisjoint(clauses)]
        self._probes = [each for each in needed if each.feature in (None, *session.features)]
        self._dealers_share = 0.0
        if "dealer" in session.features and not {*deals.CLAUSES}.isdisjoint(clauses):
            others = sum(each.share for each in needed)
            self._dealers_share = _DEALERS_SHARE / (_DEALERS_SHARE + others)
        self.deals: dict[int, int] = {}
        self._evidence = Evidence()
        self._faults: list[Fault] = []
        self._outcomes: dict[str | None, Outcome] = {}
        """By feature. Play needs none."""

    def carry_out(self, seed: int, progress: Progress | None) -> None:
        session = self._session
        if progress:
            shares = self._dealers_share + _SPENT_SHARE * sum(each.share for each in self._probes)
            planned = int(min(shares, 1) * session.whole_budget)
            session.on_progress = lambda requests: progress(requests, max(planned, requests))
        # Each restart of the adapter also costs a hello.
        with session.budget(session.left - session.whole_budget // 100):
            self._replay_known()
            for_dealer = int(self._dealers_share * session.left)
            for number, kind in enumerate(self._probes):
                # What the parts before have left over is shared out too.
                part = kind.share / sum(each.share for each in self._probes[number:])
                with session.budget(int(part * (session.left - for_dealer))):
                    self._investigate(kind, seed)
            if for_dealer and not session.has_given_up:
                self._test_dealer(for_dealer)

    def _replay_known(self) -> None:
        for entry in self._known.to_replay:
            assert entry.record
            probe = probe_for(self._session, entry.record)
            outcome = replay(probe, entry.record)
            failures = probe.evidence.failures if isinstance(probe, Play) else []
            self._evidence.failures += self._known.note_replay(entry, outcome, failures)

    def _test_dealer(self, requests: int) -> None:
        """It has no cases to shrink or replay, so it is no probe."""
        session, dealer, failed = self._session, deals.Dealer(self._counts, requests), Outcome()
        with session.budget(session.left):
            for players in dealer.wanted():
                try:
                    dealer.add(players, read_shuffle(session.ask(ShuffleRequest(players)), players))
                except AdapterError as error:
                    failed.note(error, session.link.log())
                    dealer.give_up(players)
                    if error.kind == "hang":
                        break
        self._outcomes["dealer"], self.deals = dealer.outcome(), dealer.deals
        self._outcomes["dealer"].add(failed)

    def _investigate(self, kind: type[AnyProbe], seed: int) -> None:
        probe = kind(self._session, self._counts, Random(f"{kind.feature or 'cases'} {seed}"))
        if isinstance(probe, Play):
            probe.evidence, probe.explain = self._evidence, self._known.faults_in
        try:
            self._outcomes[kind.feature] = investigate(probe)
        except KeyboardInterrupt:
            with self._session.budget(0):
                self._outcomes[kind.feature] = conclude(probe)
            raise
        finally:
            self._faults += probe.found if isinstance(probe, Play) else ()

    def verdicts(self) -> Verdicts:
        """On what has been found so far. It sends no request, so it may follow an interruption."""
        session, outcome = self._session, Outcome()
        opening = self._outcomes.get("opening", Outcome())
        explained = failed_deals(self._outcomes.get(None, Outcome()).findings, opening.findings)
        for feature, part in self._outcomes.items():
            if feature:
                part.findings = [each for each in part.findings if not self._is_explained(each)]
            else:
                part.findings = [each for each in part.findings if each not in explained]
            outcome.add(part)
        if session.has_given_up:
            outcome.notes.append("The run stopped early, because the adapter kept failing.")
        # What those deals kept the run from testing is then blocked by the opening's fault.
        gone = {each.clause for each in explained} - {each.clause for each in outcome.findings}
        faults = [evolve(e, clause="HAND-2") if e.clause in gone else e for e in self._faults]
        steps = self._outcomes.get("steps", Outcome())
        return Verdicts(
            outcome=outcome,
            evidence=self._evidence,
            faults=faults,
            counts=self._counts,
            has=session.features | session.reported,
            cannot_roll_back=session.cannot_roll_back,
            has_tested_steps=any(clause == "COMBO-3" for clause, _ in +steps.passes),
            has_tested_opening=bool(+opening.passes),
        )

    def _is_explained(self, finding: Finding) -> bool:
        """Whether play has found that a whole part of the game, with this clause, is missing."""
        missing = (each for each in self._faults if each.missing not in (None, Missing.REFUSALS))
        return any(finding.clause in (fault.clause, *fault.also) for fault in missing)
