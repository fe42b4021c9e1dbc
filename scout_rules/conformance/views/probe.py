"""The search for leaks: every seat and player count, at all stages of a round."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random

from attrs import evolve

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.cases.sampled import Sampler
from scout_rules.conformance.feature_probe import FeatureProbe
from scout_rules.conformance.loop import CannotReplay, check_sendable
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.protocol.two_steps import is_combo, is_false_start
from scout_rules.conformance.views.confirming import CERTAIN, Comparer
from scout_rules.conformance.views.leaks import (
    ViewFailure,
    ViewFault,
    finding_of,
    without_by_products,
)
from scout_rules.conformance.views.plans import Plan, Planner
from scout_rules.conformance.views.shrinking import smaller_twins
from scout_rules.conformance.views.stored import read_twins
from scout_rules.conformance.views.tracing import Tracer
from scout_rules.conformance.views.twins import Twins
from scout_rules.conformance.views.watching import Look, Moment, Watcher
from scout_rules.findings.report import Finding
from scout_rules.formats.errors import excerpt
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, walk

_LATER_ROUND_EVERY = 3
"""It shares no factor with the number of sorts of game, so that later rounds are of every sort."""
_DISTRUST_EVERY = 16
"""A kind of fact that was noise may hide a leak as well, so now and then it is looked at again."""
_ONE_SECRET_SHARE = 0.6
"""Of the games after a leak is found. The rest still change every secret at once."""


class Views(FeatureProbe[Twins, ViewFailure, ViewFault]):
    feature, case_key = "views", "twin"
    clauses = ("INFO-1", "INFO-2")
    share = 0.2

    def __init__(self, session: Session, counts: Sequence[int], rng: Random) -> None:
        super().__init__(session, counts, rng)
        self._watcher = Watcher(self.driver, self.outcome)
        self._comparer = Comparer(self._watcher, rng)
        self._tracer = Tracer(self._comparer, rng)
        self._twins_compared = 0

    def reserve(self) -> int:
        """Even with no leak yet, one that is suspected last must be confirmed."""
        return int(self.allowance * (0.35 if self._tracer.faults else 0.2))

    def games(self) -> Iterator[Record]:
        """Each player count gets each sort of game in turn."""
        counts, plain = self.counts, evolve(self.sampler, avoids=self._avoids)
        # A twin ends where the rules judge a move otherwise, so only short games have illegal ones.
        careless = evolve(plain, illegal_share=0.7)
        drawn_out = evolve(plain, styles=("endless",), combo_share=0.03)
        racing = evolve(plain, styles=("bold",))  # down to the last card
        sorts = [(plain, 4), (careless, 12), (racing, 40), (careless, 6), (plain, 8), (racing, 40)]
        sorts += [(plain, 20), (drawn_out, 70), (careless, 8), (racing, 40), (plain, 40)]

        # The shortest come first, as a leak in them is cheap to confirm.
        yield from (plain.game(players, 1, 4) for players in counts)
        yield from self._openings(plain, counts, 1)
        for lap in count(1):
            for players in counts:
                sampler, most_moves = sorts[(lap + players) % len(sorts)]
                is_later = (lap + players) % _LATER_ROUND_EVERY == 0
                rounds = self.rng.choice((self.rng.randint(2, players), players)) if is_later else 1
                yield sampler.game(players, rounds, most_moves, is_hurried=True)
            players = counts[lap % len(counts)]
            yield from self._openings(plain, [players], self.rng.choice((1, 2, players)))

    def _openings(self, sampler: Sampler, counts: Sequence[int], rounds: int) -> Iterator[Record]:
        """Games that end at a deal. They are watched choice by choice."""
        if "opening" in self.session.features:
            yield from (sampler.game(players, rounds, 0, is_hurried=True) for players in counts)

    def _avoids(self, step: MoveStep) -> bool:
        if step.refusal and is_combo(step):
            if "steps" in self.session.features:
                return not (is_false_start(step) and self._watcher.goes_back)
            if self.session.cannot_roll_back:
                return True
        return self.driver.avoids(step)

    def examine(self, game: Record) -> bool:
        """Play it, and a twin of it for each seat."""
        planner = Planner(
            record=game,
            steps=list(walk(game)),
            rng=self.rng,
            in_steps="steps" in self.session.features and self.rng.random() < 0.7,
            in_opening="opening" in self.session.features and not game.rounds[-1].moves,
            can_flip="flip" in self.session.features,
            only_on_turn=self._watcher.serves_only_the_seat_on_turn,
            one_secret=bool(self._tracer.faults) and self.rng.random() < _ONE_SECRET_SHARE,
        )
        plans = [plan for seat in range(game.players) if (plan := planner.plan(seat))]
        wanted = {(moment, plan.twins.seat) for plan in plans for moment in plan.moments}
        looks = self._watcher.watch(game, planner.steps, planner.in_steps, wanted)
        for plan in self.rng.sample(plans, len(plans)):
            if not self.has_searched_enough():
                self._compare(plan, looks)
        return bool(looks)

    def _compare(self, plan: Plan, looks: dict[tuple[Moment, int], Look]) -> None:
        tracer, comparer, twins = self._tracer, self._comparer, plan.twins
        seat, players = twins.seat, twins.records[0].players
        wanted = [(moment, seat) for moment in plan.moments if (moment, seat) in looks]
        twin_looks = self._watcher.watch(twins.records[1], plan.twin_steps, twins.in_steps, wanted)
        self._twins_compared += 1
        distrusts_noise = self._twins_compared % _DISTRUST_EVERY == 0

        for (moment, _), twin_look in twin_looks.items():
            look, secrets = looks[moment, seat], plan.secrets_at(moment)
            if look.public != twin_look.public:
                return
            facts = comparer.differences(look.view, twin_look.view) if secrets else set()
            steady = {fact for fact in facts if fact.kind not in comparer.noise}
            suspects = tracer.unexplained(steady, secrets, players, moment.chosen)
            if not suspects:
                self.outcome.passes.update({(secret.clause, players) for secret in secrets})
            looks_again = distrusts_noise and moment == wanted[-1][0] and facts != steady
            if suspects or looks_again:
                is_leak = tracer.trace(plan.twins_at(moment), suspects)
                if is_leak or self.has_searched_enough():
                    return

    def faults(self) -> Mapping[ViewFault, Sequence[ViewFailure]]:
        return {fault: [fault.first] for fault in without_by_products(self._tracer.faults)}

    def case_of(self, failure: ViewFailure) -> Twins:
        return failure.twins

    def shows(self, fault: ViewFault, case: Twins) -> ViewFailure | None:
        return self._tracer.leak_like(fault.first, case)

    def smaller(self, case: Twins) -> Iterator[Twins]:
        return smaller_twins(case, self.session.features, self.counts)

    def finding(self, fault: ViewFault, failure: ViewFailure) -> Finding:
        return finding_of(fault, failure, bool(self.driver.flip_reverses))

    def summary(self) -> Outcome:
        outcome = Outcome(problems=self.outcome.problems, notes=list(self._notes()))
        leaking = {fault.secret.clause for fault in self._tracer.faults}
        for (clause, players), times in self.outcome.passes.items():
            if clause not in leaking and not self._tracer.is_unfinished:
                outcome.passes[clause, players] = times
        return outcome

    def _notes(self) -> Iterator[str]:
        if self._tracer.is_unfinished:
            yield "A view seemed to leak, but confirming it needs a larger budget."
        if (reason := self._watcher.refusal_on_turn) is not None:
            yield f'The view of the seat on turn was "unsupported": {reason.rstrip(".")}.'
        elif self._watcher.serves_only_the_seat_on_turn:
            yield "The engine has a view only for the seat on turn."
        if noisy := sorted({kind.field for kind in self._comparer.noise}):
            where = excerpt(", ".join(noisy), 200)
            yield f"Views change from play to play at {where}. Only what stays was compared."

    def replay(self, record: Record) -> None:
        """Only the field that leaked is looked at, so another leak does not keep this failing."""
        twins, secret, field = read_twins(record)
        needs = {"views": True, "steps": twins.in_steps, "opening": twins.chosen is not None}
        for game in twins.records:
            check_sendable(self.session, game, [*filter(needs.get, needs)])
        if not all(self._watcher.last_look(twins, side) for side in (0, 1)):
            for problem in self.outcome.problems:
                raise CannotReplay(f"of this: {problem.message.rstrip('.')}")
            raise CannotReplay(
                f"the engine gives seat {twins.seat} no view, or breaks another rule on the way"
            )
        difference = self._comparer.confirm(twins, CERTAIN, lambda fact: fact.kind.field == field)
        if difference is None:
            self.outcome.passes[secret.clause, record.players] += 1
            return
        fault = ViewFault(secret, ViewFailure(twins, difference), fields={field})
        fault.add_sighting(difference.facts, record.players, twins.chosen)
        self.outcome.findings.append(evolve(self.finding(fault, fault.first), record=record))
