"""The search for faults between the two steps of a Scout & Show."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from random import Random

from attrs import evolve

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.feature_probe import FeatureProbe
from scout_rules.conformance.loop import CannotReplay, check_sendable, shrink
from scout_rules.conformance.outcome import length_of
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.protocol.requests import PlayRequest
from scout_rules.conformance.protocol.two_steps import is_combo, may_begin, second_step_of
from scout_rules.conformance.steps.control import fails_without_steps
from scout_rules.conformance.steps.detours import (
    Case,
    Detour,
    Kind,
    kind_of,
    late_cancels,
    place_of,
    tries_halfway,
)
from scout_rules.conformance.steps.faults import (
    StepsFault,
    fault_of,
    finding_of,
    wrong_fields,
)
from scout_rules.conformance.steps.games import FalseStarts
from scout_rules.conformance.steps.shrinking import with_fewer_detours, with_smaller_game
from scout_rules.conformance.steps.stored import features_for, read_case
from scout_rules.conformance.steps.walking import StepsFailure, Symptom, Walk
from scout_rules.findings.report import Finding
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep
from scout_rules.rules.two_players import has_scout_and_show

_COMBO_SHARES = (0.05, 0.4, 0.4)
"""In some games the players keep their chips, so as to make false starts to the end."""
_TRIES_HALFWAY = (0, 1, 3, 5, 8, 20)
_INSISTING_SHARE = 0.15
"""Of detours, those that try one thing again and again, since an engine may count the tries."""
_ENOUGH_FAILURES = 3
_RETRY_SHARE = 0.15
"""What has failed often enough is seldom tried again, so that it does not hide other faults."""


class Steps(FeatureProbe[Case, StepsFailure, StepsFault]):
    feature, case_key = "steps", "detours"
    clauses = (
        *("COMBO-1", "COMBO-2", "COMBO-3", "COMBO-4"),
        *("TURN-1", "HAND-2", "DUO-1", "SCOUT-1", "SCOUT-2"),
    )
    share = 0.1

    def __init__(self, session: Session, counts: Sequence[int], rng: Random) -> None:
        super().__init__(session, counts, rng)
        self._clearest: dict[StepsFault, StepsFailure] = {}
        self._failures: Counter[Kind] = Counter()
        self._traced: dict[object, list[StepsFault | None]] = {}
        """For failures that look alike, what the first few were put down to."""

    def games(self) -> Iterator[Record]:
        rng, false_starts = self.rng, FalseStarts(self.session.features, self.rng)
        # With two players there is only the one thing to try: that a first step leads nowhere.
        for players in cycle([*filter(has_scout_and_show, self.counts)] * 4 + [*self.counts]):
            if self.outcome.problems:
                return
            share = rng.choice(_COMBO_SHARES)
            sampler = evolve(self.sampler, combo_share=share, seeks_last_combo=True)
            game = sampler.game(players, rng.choice((1, 1, 2)), rng.choice((8, 16, 40)))
            yield false_starts.added_to(game)

    def examine(self, game: Record) -> bool:
        walk = Walk(self.driver, game)
        combos = [step for step in filter(is_combo, walk.steps) if self._is_wanted(step)]
        if not combos:
            return False
        try:
            failure = walk.failure_with(tuple(self._detour(step, walk) for step in combos))
            self.outcome.passes.update({(each, game.players): n for each, n in walk.passes.items()})
            if failure:
                self._trace(walk, failure)
        except AdapterError as error:
            where = "It was sent a Scout & Show in two steps."
            self.outcome.note(error, self.session.link.log(), None, where)
        return True

    def _is_wanted(self, step: MoveStep) -> bool:
        """A losing Scout & Show cuts the game short, unless the engine goes back soundly."""
        return not step.refusal or all(map(self._is_worth_trying, (Kind.LOSING_SHOW, Kind.CANCEL)))

    def _is_worth_trying(self, kind: Kind) -> bool:
        return self._failures[kind] < _ENOUGH_FAILURES or self.rng.random() < _RETRY_SHARE

    def _detour(self, step: MoveStep, walk: Walk) -> Detour:
        rng, features = self.rng, self.session.features
        tries = tries_halfway(step, features, rng)[: rng.choice(_TRIES_HALFWAY)]
        if not walk.goes_on_after(step):
            tries = []  # The control could not tell if they do harm with no steps too.
        elif rng.random() < _INSISTING_SHARE:
            tries = tries[:1] * 4
        if step.refusal and may_begin(step):
            tries.append(PlayRequest(step.seat, second_step_of(step)))
        halfway = tuple(tried for tried in tries if self._is_worth_trying(kind_of(tried, step)))
        cancels_late = rng.random() < 0.3 and self._is_worth_trying(Kind.LATE_CANCEL)
        return Detour(place_of(step), halfway, late_cancels(step, features) if cancels_late else ())

    def _trace(self, walk: Walk, failure: StepsFailure) -> None:
        self._failures[failure.kind] += 1
        refusal = failure.step.refusal
        looks = failure.symptom, failure.kind, refusal and refusal.clause, *wrong_fields(failure)
        earlier = self._traced.setdefault(looks, [])
        if len(earlier) < _ENOUGH_FAILURES:
            with self.session.forgiving():
                earlier.append(self._fault_behind(walk, failure))
        elif earlier[0] and all(each is earlier[0] for each in earlier):
            earlier[0].players.add(walk.record.players)

    def _fault_behind(self, walk: Walk, failure: StepsFailure) -> StepsFault | None:
        """It is told by what is left, when all that the failure does not need is left out."""
        session, first, is_reduced = self.session, failure, False
        # The control must have its requests. And each hang costs a whole time-out.
        spare = session.left - 2 * (len(walk.steps) + len(first.exchanges))
        may_hang = session.has_hung and first.symptom is Symptom.CRASHED
        with session.budget(0 if may_hang else spare):
            for smaller in shrink(
                first,
                lambda each: with_fewer_detours(each.case.detours),
                lambda detours: _if_like(first, walk.failure_with(detours)),
            ):
                failure = smaller
            is_reduced = True
        with session.budget(session.left):
            if fails_without_steps(walk, failure):
                return None
        if not is_reduced and any(self._traced.values()):
            return None  # It could pass for a new fault, when it is one of those before.

        seen = fault_of(failure)
        fault = next((each for each in self._clearest if each.name == seen.name), seen)
        fault.signs |= seen.signs
        fault.players |= seen.players
        clearest = self._clearest.get(fault, failure)
        self._clearest[fault] = min(clearest, failure, key=lambda each: len(each.exchanges))
        return fault

    def faults(self) -> Mapping[StepsFault, Sequence[StepsFailure]]:
        return {fault: [failure] for fault, failure in self._clearest.items()}

    def case_of(self, failure: StepsFailure) -> Case:
        return failure.case

    def shows(self, fault: StepsFault, case: Case) -> StepsFailure | None:
        walk = Walk(self.driver, case.record)
        with suppress(AdapterError):
            failure = _if_like(self._clearest[fault], walk.failure_with(case.detours))
            if failure and fault_of(failure).name == fault.name:
                return None if fails_without_steps(walk, failure) else failure
        return None

    def smaller(self, case: Case) -> Iterator[Case]:
        return with_smaller_game(case, self.session.features, self.counts, self.rng)

    def finding(self, fault: StepsFault, failure: StepsFailure) -> Finding:
        return finding_of(
            evolve(fault_of(failure), signs=fault.signs, players=fault.players), failure
        )

    def replay(self, record: Record) -> None:
        case, outcome = read_case(record), self.outcome
        check_sendable(self.session, record, features_for(case))
        walk = Walk(self.driver, case.record)
        if len(walk.steps) < length_of(record):
            raise CannotReplay("the engine breaks another rule on the way")
        try:
            if failure := walk.failure_with(case.detours):
                outcome.findings = [evolve(finding_of(fault_of(failure), failure), record=record)]
            else:
                outcome.passes.update(
                    (each, record.players) for each in record.clauses or ["COMBO-3"]
                )
        except AdapterError as error:
            outcome.note(error, self.session.link.log(), record)


def _if_like(one: StepsFailure, other: StepsFailure | None) -> StepsFailure | None:
    return other if other and (one.symptom, one.kind) == (other.symptom, other.kind) else None
