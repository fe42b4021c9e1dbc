"""One run against a greeted engine: explore, test the dealer, and keep going after trouble."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.blame.evidence import Evidence
from scout_rules.conformance.cases.schedule import schedule
from scout_rules.conformance.dealer.deals import MOST_SHUFFLES, DealerTest
from scout_rules.conformance.play.playthrough import Manner, Playthrough
from scout_rules.conformance.play.transcript import Transcript, record_of
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.steering import Steering
from scout_rules.findings.report import Problem
from scout_rules.formats.record import Record
from scout_rules.rules.legal import legal_moves

# How much trouble a run puts up with: 40 crashes, or 3 hangs.
_PATIENCE = 40
_COSTS = {"start": _PATIENCE, "hang": 14, "crash": 1}
_MOST_BARREN_CASES = 25
_MOST_PROBLEMS = 8


class Run:
    def __init__(self, connection: Connection, progress: Callable[[int], None]) -> None:
        self.connection, self._progress = connection, progress
        self.evidence = Evidence()
        self.dealers: list[DealerTest] = []
        self.notes: list[str] = []
        self._problems: dict[tuple[str, ...], tuple[int, Problem]] = {}
        self._trouble = self._barren_cases = 0
        self._cannot_list = False

    @property
    def problems(self) -> list[Problem]:
        return [problem for _, problem in self._problems.values()]

    @property
    def has_given_up(self) -> bool:
        return self._trouble >= _PATIENCE or self._barren_cases >= _MOST_BARREN_CASES

    def play(self, record: Record, manner: Manner) -> None:
        trial = Playthrough(self.connection, self.evidence, manner)
        try:
            trial.run(record)
            self._barren_cases = 0
        except Trouble as trouble:
            steps = trial.transcript.steps
            self._barren_cases = self._barren_cases + 1 if len(steps) <= 2 else 0
            self._note(trouble, 5 * len(steps) + record.players, lambda: record_of(steps))

    def _note(self, trouble: Trouble, length: int, record: Callable[[], Record | None]) -> None:
        """Keep the shortest case of each kind of trouble."""
        self._trouble += _COSTS.get(trouble.kind, 0)
        self._cannot_list |= any("moves" in word for word in trouble.topic)
        key = trouble.topic
        is_new = key not in self._problems and len(self._problems) < _MOST_PROBLEMS
        if is_new or (key in self._problems and length < self._problems[key][0]):
            self._problems[key] = (
                length,
                Problem(str(trouble), record(), self.connection.link.log()),
            )

    def explore(self, counts: Sequence[int], seed: int, budget: int) -> None:
        """Until the connection's limit of requests."""
        guide, rng = Steering(self.evidence), Random(f"cases {seed}")

        def wants_list(transcript: Transcript) -> bool:
            """Mostly early in a case, where a failure is small, and seldom if the list is long."""
            chance = 0.25 if len(transcript.steps) < 5 else 0.08
            if rng.random() > chance or self._cannot_list:
                return False
            return rng.random() * len(legal_moves(transcript.sitting.round)) < 60

        # Cases that a fault cuts short spend few requests, so their moves are bounded too.
        moves_left = 2 * self.connection.limit
        with suppress(OutOfRequests):
            for case in schedule(self.connection, counts, guide, rng, budget):
                moves_left -= sum(2 + len(played.moves) for played in case.rounds)
                if moves_left < 0 and self.connection.requests > 1:
                    return
                self.play(case, Manner(wants_list, guide.skips))
                guide.update()
                self._progress(self.connection.requests)
                if self.has_given_up:
                    self.notes.append("The run stopped early, because the adapter kept failing.")
                    return

    def test_dealer(self, counts: Sequence[int], requests: int) -> None:
        for players in counts if "dealer" in self.connection.features else ():
            self.dealers.append(DealerTest(players))
            try:
                for _ in range(min(MOST_SHUFFLES, requests // len(counts))):
                    if not self.has_given_up:
                        self.dealers[-1].shuffle(self.connection)
                        self._progress(self.connection.requests)
            except Trouble as trouble:
                self._note(trouble, 0, lambda: None)
                if trouble.kind == "hang":
                    return

    def dealer_passes(self) -> Counter[tuple[str, int]]:
        return Counter(
            {
                (clause, dealer.players): times
                for dealer in self.dealers
                for clause, times in dealer.exercised.items()
            }
        )
