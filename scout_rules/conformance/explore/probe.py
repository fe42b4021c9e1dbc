"""Play case after case beside the reference, steered round the faults that have been met."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.blame.faults import Fault, find_faults, never_answered
from scout_rules.conformance.blame.wording import finding_of
from scout_rules.conformance.cases.schedule import schedule
from scout_rules.conformance.cases.shrinking import smaller_records
from scout_rules.conformance.circumstances import endings, moves, scores
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.explore.replaying import replay_play
from scout_rules.conformance.explore.steering import Steering
from scout_rules.conformance.loop import Probe
from scout_rules.conformance.outcome import Outcome, length_of
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Failure, record_of
from scout_rules.conformance.play.playthrough import Playthrough, lists_for
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.verdicts.coverage import NEEDS, exercised
from scout_rules.findings.report import Finding
from scout_rules.formats.record import Record
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.two_players import is_duo

# Of the whole run's budget. Faults cut cases short, so with them the search takes more.
_SEARCH_SHARE, _SEARCH_SHARE_WITH_FAULTS = 0.45, 0.65
_MOST_LIST_CRASHES = 12
# A failure is more convincing if it does not also depend on the reading.
_DISPUTED = {endings.unanswered_empty, scores.exempt_empty}


class Play(Probe[Record, Failure, Fault]):
    clauses = NEEDS.keys()
    share = 0.65

    def __init__(self, session: Session, counts: Sequence[int], rng: Random) -> None:
        super().__init__(session, counts, rng)
        self.evidence = Evidence()
        """It may be replaced, before the search, by what has been seen of the engine already."""
        self.explain: Callable[[Evidence, Collection[str]], list[Fault]] = find_faults
        self.found: list[Fault] = []
        self._crashes: dict[Symptom, Outcome] = defaultdict(Outcome)
        self._list_crashes = 0

    def games(self) -> Iterator[Record]:
        self._steering = Steering(self.evidence, self.rng)
        # Cases that a fault cuts short spend few requests, so their moves are bounded too.
        moves_left = 3 * self.allowance // 2
        budget = min(self.session.whole_budget, 2 * self.allowance)
        for game in schedule(self.session, self.counts, self._steering, self.rng, budget):
            yield game
            moves_left -= length_of(game)
            if moves_left < 0:
                return

    def reserve(self) -> int:
        share = _SEARCH_SHARE_WITH_FAULTS if self.evidence.failures else _SEARCH_SHARE
        return max(self.allowance // 6, self.allowance - int(share * self.session.whole_budget))

    def examine(self, game: Record) -> bool:
        session, has_restarted, is_barren = self.session, False, False
        playthrough = Playthrough(session, self.evidence, self._wants_list, self._steering.skips)
        try:
            with session.budget(session.left - self.reserve()):
                playthrough.run(game)
        except AdapterError as error:
            steps, crash = playthrough.transcript.steps, playthrough.crash
            outcome = self._crashes[crash] if crash else self.outcome
            outcome.note(error, session.link.log(), record_of(steps))
            if playthrough.is_listing:
                self._list_crashes += 1 if crash else _MOST_LIST_CRASHES
            has_restarted, is_barren = error.kind in ("start", "hang", "crash"), len(steps) <= 1
        self._steering.update(has_restarted)
        return not is_barren

    def _wants_list(self, transcript: Transcript) -> bool:
        """Mostly early in a case, where a failure is small, and less if the list is long."""
        chance = 0.25 if len(transcript.steps) < 5 else 0.08
        if self.rng.random() > chance or self._list_crashes >= _MOST_LIST_CRASHES:
            return False
        return self.rng.random() ** 2 * len(legal_moves(transcript.game.round)) < 60

    def faults(self) -> Mapping[Fault, Sequence[Failure]]:
        self.found = self.explain(self.evidence, self.session.reported)
        return {fault: self._clearest_first(fault) for fault in self.found}

    def _clearest_first(self, fault: Fault) -> list[Failure]:
        """Free of other faults, short, and for three players if they show it too."""
        return sorted(
            fault.causes[0].failures,
            key=lambda failure: (
                self.distractions(fault, failure),
                len(failure.steps) + (3 if is_duo(failure.players) else 0),
                moves.combo in failure.situation.circumstances,
                failure.players,
            ),
        )

    def case_of(self, failure: Failure) -> Record:
        return failure.record()

    def shows(self, fault: Fault, case: Record) -> Failure | None:
        """The clearest failure that has the fault's first cause."""
        cause, evidence = fault.causes[0], Evidence()
        if case.players in cause.players:
            with suppress(AdapterError):
                Playthrough(self.session, evidence, lists_for(cause.symptom, case)).run(case)
        own = filter(cause.covers, evidence.failures)
        return min(own, key=lambda failure: self.distractions(fault, failure), default=None)

    def smaller(self, case: Record) -> Iterable[Record]:
        return smaller_records(case, self.session.features, self.counts)

    def distractions(self, fault: Fault, failure: Failure) -> int:
        others = sum(not self._is_only(fault, each) for each in failure.in_its_record())
        ending = (failure.last_move or failure.situation).circumstances
        is_disputed = fault.causes[0].condition not in _DISPUTED and bool(_DISPUTED & ending)
        return 2 * others + is_disputed

    def _is_only(self, fault: Fault, failure: Failure) -> bool:
        """Whether this fault accounts for the failure, and no other has a hand in it."""
        others = (cause for each in self.found if each is not fault for cause in each.causes)
        if any(cause.covers(failure) for cause in others):
            return False
        own = [cause for cause in fault.causes if cause.covers(failure)]
        if own and all(cause.points is not None for cause in own):
            return failure.error == sum(cause.points_in(failure) for cause in own)
        return bool(own)

    def is_known(self, fault: Fault) -> bool:
        return fault.listed is not None

    def finding(self, fault: Fault, failure: Failure) -> Finding:
        return finding_of(fault, failure)

    def summary(self) -> Outcome:
        """A crash is a finding, unless its kind of request never worked at all."""
        outcome = Outcome(passes=exercised(self.evidence))
        outcome.add(self.outcome)
        for symptom in never_answered(self.evidence):
            outcome.add(self._crashes[symptom])
        return outcome

    @classmethod
    def has_stored(cls, record: Record) -> bool:
        """Any record is a case of play."""
        return True

    def replay(self, record: Record) -> None:
        self.outcome = replay_play(self.session, record, self.evidence)
