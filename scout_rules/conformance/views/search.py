"""The search for leaks: every seat and player count, at all stages of a round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from attrs import evolve

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.cases.sampled import Sampler
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.driver import Driver
from scout_rules.conformance.views.investigating import Investigator
from scout_rules.conformance.views.leaks import findings_of
from scout_rules.conformance.views.plans import Plan, Planner
from scout_rules.conformance.views.twins import is_false_start
from scout_rules.conformance.views.watching import Look, Moment, Watcher
from scout_rules.formats.errors import excerpt
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, walk
from scout_rules.rules.moves import ScoutAndShow

_SEARCH_SHARE = 0.8
"""The rest of the budget is kept for confirming what is found last."""
_LATER_ROUND_EVERY = 3
"""It shares no factor with the number of sorts of game, so that later rounds are of every sort."""
_DISTRUST_EVERY = 16
"""A kind of fact that was noise may hide a leak as well, so now and then it is looked at again."""
_MOST_BARREN_GAMES = 24
_ONE_SECRET_SHARE = 0.6
"""Of the games after a leak is found. The rest still change every secret at once."""


def check_views(connection: Connection, counts: Sequence[int], rng: Random) -> Outcome:
    """Until the connection's limit of requests."""
    stop = connection.requests + (connection.limit - connection.requests) * _SEARCH_SHARE
    search = _Search(Driver(connection, counts[0]), rng, stop)
    with suppress(OutOfRequests):
        barren = 0
        for record in search.games(counts):
            barren = 0 if search.try_game(record) else barren + 1
            if search.is_over or barren == _MOST_BARREN_GAMES:
                break
    return search.outcome()


class _Search:
    def __init__(self, driver: Driver, rng: Random, stop: float) -> None:
        self._driver, self._rng, self._stop = driver, rng, stop
        self._features = driver.connection.features
        self._watcher = Watcher(driver)
        self._investigator = Investigator(self._watcher, rng)
        self._passes: Counter[tuple[str, int]] = Counter()
        self._twins_compared = 0

    @property
    def is_over(self) -> bool:
        return self._driver.has_given_up or self._driver.connection.requests >= self._stop

    def games(self, counts: Sequence[int]) -> Iterator[Record]:
        """Each player count gets each sort of game in turn, without end."""
        plain = Sampler(
            features=self._features,
            emptied_table=self._driver.connection.emptied_table,
            rng=self._rng,
            avoids=self._avoids,
        )
        # A twin ends where the rules judge a move otherwise, so only short games have illegal ones.
        careless = evolve(plain, illegal_share=0.7)
        drawn_out = evolve(plain, styles=("endless",), combo_share=0.03)
        racing = evolve(plain, styles=("bold",))  # down to the last card
        sorts = [(plain, 4), (careless, 12), (racing, 40), (careless, 6), (plain, 8), (racing, 40)]
        sorts += [(plain, 20), (drawn_out, 70), (careless, 8), (racing, 40), (plain, 40)]

        # The shortest come first, as a leak in them is cheap to confirm.
        yield from (plain.game(players, 1, 4) for players in counts)
        for lap in count(1):
            for players in counts:
                sampler, most_moves = sorts[(lap + players) % len(sorts)]
                is_later = (lap + players) % _LATER_ROUND_EVERY == 0
                rounds = (
                    self._rng.choice((self._rng.randint(2, players), players)) if is_later else 1
                )
                yield sampler.game(players, rounds, most_moves, is_hurried=True)

    def _avoids(self, step: MoveStep) -> bool:
        if step.refusal and isinstance(step.move, ScoutAndShow):
            if "steps" in self._features:
                return not (is_false_start(step) and self._watcher.goes_back)
            if self._driver.connection.cannot_roll_back:
                return True
        return self._driver.avoids(step)

    def try_game(self, record: Record) -> bool:
        """Play it, and a twin of it for each seat. Returns whether the engine gave any view."""
        planner = Planner(
            record=record,
            steps=list(walk(record)),
            rng=self._rng,
            in_steps="steps" in self._features and self._rng.random() < 0.7,
            can_flip="flip" in self._features,
            only_on_turn=self._watcher.serves_only_the_seat_on_turn,
            one_secret=bool(self._investigator.leaks) and self._rng.random() < _ONE_SECRET_SHARE,
        )
        plans = [plan for seat in range(record.players) if (plan := planner.plan(seat))]
        wanted = {(moment, plan.recipe.seat) for plan in plans for moment in plan.moments}
        looks = self._watcher.watch(record, planner.steps, planner.in_steps, wanted)
        for plan in self._rng.sample(plans, len(plans)):
            if not self.is_over:
                self._compare(plan, looks)
        return bool(looks)

    def _compare(self, plan: Plan, looks: dict[tuple[Moment, int], Look]) -> None:
        investigator, comparer = self._investigator, self._investigator.comparer
        seat, players = plan.recipe.seat, plan.twin.players
        wanted = [(moment, seat) for moment in plan.moments if (moment, seat) in looks]
        twin_looks = self._watcher.watch(plan.twin, plan.twin_steps, plan.recipe.in_steps, wanted)
        self._twins_compared += 1
        distrusts_noise = self._twins_compared % _DISTRUST_EVERY == 0

        for (moment, _), twin_look in twin_looks.items():
            look, secrets = looks[moment, seat], plan.secrets_at(moment)
            if look.public != twin_look.public:
                return
            facts = comparer.differences(look.view, twin_look.view) if secrets else set()
            steady = {fact for fact in facts if fact.kind not in comparer.noise}
            suspects = investigator.unexplained(steady, secrets, players)
            if not suspects:
                self._passes.update({(secret.clause, players) for secret in secrets})
            looks_again = distrusts_noise and moment == wanted[-1][0] and facts != steady
            if suspects or looks_again:
                is_leak = investigator.investigate(plan.recipe_at(moment), suspects)
                if is_leak or self.is_over:
                    return

    def outcome(self) -> Outcome:
        leaks, problem = self._investigator.leaks, self._watcher.problem
        outcome = Outcome(findings_of(leaks, self._driver.flip_reverses), notes=list(self._notes()))
        if not self._investigator.is_unfinished:
            leaking = {leak.secret.clause for leak in leaks}
            for (clause, players), times in self._passes.items():
                if clause not in leaking:
                    outcome.passes[clause, players] = times
        if problem:
            outcome.problems.append(problem)
        return outcome

    def _notes(self) -> Iterator[str]:
        if self._investigator.is_unfinished:
            yield "A view seemed to leak, but confirming it needs a larger budget."
        if (reason := self._watcher.refusal_on_turn) is not None:
            yield f'The view of the seat on turn was "unsupported": {reason.rstrip(".")}.'
        elif self._watcher.serves_only_the_seat_on_turn:
            yield "The engine has a view only for the seat on turn."
        if noisy := sorted({kind.field for kind in self._investigator.comparer.noise}):
            where = excerpt(", ".join(noisy), 200)
            yield f"Views change from play to play at {where}. Only what stays was compared."
