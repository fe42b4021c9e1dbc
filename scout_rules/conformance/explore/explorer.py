"""Gathering evidence: play case after case, test the dealer, and keep going after trouble."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from random import Random

from attrs import frozen

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.cases.schedule import schedule
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.dealer.deals import Dealer
from scout_rules.conformance.explore.steering import Steering
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import record_of
from scout_rules.conformance.play.playthrough import Playthrough
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.replies import read_shuffle
from scout_rules.conformance.protocol.requests import ShuffleRequest
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.findings.report import Problem
from scout_rules.formats.record import Record
from scout_rules.formats.steps import Step
from scout_rules.rules.legal import legal_moves

# How much trouble a run puts up with: 60 crashes, or 3 hangs.
_PATIENCE = 60
_COSTS = {"start": _PATIENCE, "hang": 20, "crash": 1}
_MOST_CASES_LOST_AT_DEAL = 25
_MOST_PROBLEMS = 8
_MOST_LIST_CRASHES = 12


@frozen
class _ShortestCase:
    """The shortest case in which one kind of trouble came."""

    problem: Problem
    length: int
    crash: Symptom | None


class Explorer:
    def __init__(self, connection: Connection, progress: Callable[[], None]) -> None:
        self._connection, self._progress = connection, progress
        self.evidence = Evidence()
        self.has_hung = False
        self._shortest: dict[tuple[object, ...], _ShortestCase] = {}
        self._trouble = self._cases_lost_at_deal = self._list_troubles = 0

    @property
    def has_given_up(self) -> bool:
        return self._trouble >= _PATIENCE or self._cases_lost_at_deal >= _MOST_CASES_LOST_AT_DEAL

    def problems(self, findings_of: Collection[Symptom]) -> list[Problem]:
        """The adapter's failures, but for crashes of the kinds that have become findings."""
        return [each.problem for each in self._shortest.values() if each.crash not in findings_of]

    def explore(self, counts: Sequence[int], rng: Random, budget: int, more: int) -> None:
        """Until the connection's limit. Faults cut cases short, so they raise it by `more`."""
        steering = Steering(self.evidence, rng)
        raised_limit = self._connection.limit + more
        # Cases that a fault cuts short spend few requests, so their moves are bounded too.
        moves_left = 2 * raised_limit
        with suppress(OutOfRequests):
            for case in schedule(self._connection, counts, steering, rng, budget):
                trouble = self._play(case, steering, rng)
                steering.update(has_restarted=bool(trouble and trouble.kind in _COSTS))
                if steering.has_met_faults:
                    self._connection.limit = raised_limit
                self._progress()
                moves_left -= sum(2 + len(played.moves) for played in case.rounds)
                if moves_left < 0 or self.has_given_up:
                    return

    def _play(self, case: Record, steering: Steering, rng: Random) -> Trouble | None:
        def wants_list(transcript: Transcript) -> bool:
            """Mostly early in a case, where a failure is small, and less if the list is long."""
            chance = 0.25 if len(transcript.steps) < 5 else 0.08
            if rng.random() > chance or self._list_troubles >= _MOST_LIST_CRASHES:
                return False
            return rng.random() ** 2 * len(legal_moves(transcript.game.round)) < 60

        playthrough = Playthrough(self._connection, self.evidence, wants_list, steering.skips)
        try:
            playthrough.run(case)
        except Trouble as trouble:
            steps = playthrough.transcript.steps
            self._cases_lost_at_deal = self._cases_lost_at_deal + 1 if len(steps) <= 1 else 0
            if playthrough.is_listing:
                self._list_troubles += 1 if playthrough.crash else _MOST_LIST_CRASHES
            self._note(trouble, steps, playthrough.crash)
            return trouble
        self._cases_lost_at_deal = 0
        return None

    def _note(self, trouble: Trouble, steps: Sequence[Step], crash: Symptom | None = None) -> None:
        self._trouble += _COSTS.get(trouble.kind, 0)
        self.has_hung |= trouble.kind in ("hang", "start")
        key = *trouble.topic, crash
        seen = self._shortest.get(key)
        has_room = seen is None and len(self._shortest) < _MOST_PROBLEMS
        if has_room or (seen and len(steps) < seen.length):
            record = record_of(steps) if steps else None
            problem = Problem(str(trouble), record, self._connection.link.log())
            self._shortest[key] = _ShortestCase(problem, len(steps), crash)

    def test_dealer(self, dealer: Dealer) -> Outcome:
        for players in dealer.wanted():
            try:
                reply = self._connection.ask(ShuffleRequest(players))
                dealer.add(players, read_shuffle(reply, players))
            except Trouble as trouble:
                self._note(trouble, ())
                dealer.give_up(players)
                if trouble.kind == "hang":
                    break
            self._progress()
        return dealer.outcome()
