"""The search for faults of the opening: every player count, in round 1 and in later rounds."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from random import Random

from attrs import evolve

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.feature_probe import FeatureProbe
from scout_rules.conformance.loop import CannotReplay, check_sendable
from scout_rules.conformance.opening.cases import Case, drawn, read_case, smaller_cases, stored
from scout_rules.conformance.opening.faults import OpeningFault, faults_of, finding_of
from scout_rules.conformance.opening.judging import Judge, OpeningFailure
from scout_rules.conformance.play.driver import OutOfStep
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.findings.report import Finding
from scout_rules.formats.record import Record

_ROUNDS = (1, 1, 2, 1, 1, 2, 1, 5)
"""Which round is tried, as far as a game has so many. Round 1 costs the fewest requests."""


class Opening(FeatureProbe[Case, OpeningFailure, OpeningFault]):
    feature, case_key = "opening", "tries"
    clauses = ("HAND-2", "TURN-1", "GAME-2")
    share = 0.04

    def __init__(self, session: Session, counts: Sequence[int], rng: Random) -> None:
        super().__init__(session, counts, rng)
        self._failures: list[OpeningFailure] = []

    def games(self) -> Iterator[Record]:
        for rounds in cycle(_ROUNDS):
            for players in self.counts:
                yield self.sampler.game(players, min(rounds, players), 0, is_hurried=True)

    def examine(self, game: Record) -> bool:
        """A failure counts as nothing checked, so the search ends soon if all openings fail."""
        with suppress(OutOfStep):
            failure = self._failure_of(drawn(game, self.session.features, self.rng))
            if failure is None:
                return True
            self._failures.append(failure)
        return False

    def _failure_of(self, case: Case) -> OpeningFailure | None:
        """Raises `OutOfStep` if the case could not be played."""
        try:
            failure = Judge(self.driver, case).failure()
        except AdapterError as error:
            where = 'It had been sent a deal with "opening".'
            self.outcome.note(error, self.session.link.log(), stored(case, "HAND-2"), where)
            raise OutOfStep from None
        self.outcome.passes["HAND-2", case.record.players] += failure is None
        return failure

    def faults(self) -> Mapping[OpeningFault, Sequence[OpeningFailure]]:
        return faults_of(self._failures)

    def case_of(self, failure: OpeningFailure) -> Case:
        return failure.case

    def shows(self, fault: OpeningFault, case: Case) -> OpeningFailure | None:
        with suppress(OutOfStep, AdapterError):
            failure = Judge(self.driver, case).failure()
            return failure if failure and failure.symptom is fault.symptom else None
        return None

    def smaller(self, case: Case) -> Iterator[Case]:
        features = self.session.features
        cases = smaller_cases(case, features, self.counts)
        return (each for each in cases if "out_of_turn" in features or each.is_in_turn)

    def finding(self, fault: OpeningFault, failure: OpeningFailure) -> Finding:
        return finding_of(fault, failure)

    def replay(self, record: Record) -> None:
        case = read_case(record)
        if case is None:
            raise CannotReplay('its "meta" does not describe an opening')
        needs = ["opening"] if case.is_in_turn else ["opening", "out_of_turn"]
        check_sendable(self.session, record, needs)
        try:
            failure = self._failure_of(case)
        except OutOfStep:
            if self.outcome.problems:
                return
            raise CannotReplay("the engine breaks another rule on the way") from None
        if failure:
            fault = OpeningFault(failure.symptom, (record.players,))
            self.outcome.findings = [evolve(finding_of(fault, failure), record=record)]
