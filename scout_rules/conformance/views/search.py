"""The search for leaks: every seat and player count, at all stages of a round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from attrs import evolve, frozen

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.cases.sampled import Sampler
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.driver import Driver
from scout_rules.conformance.views.investigating import Investigator
from scout_rules.conformance.views.leaks import findings_of
from scout_rules.conformance.views.shrinking import Recipe
from scout_rules.conformance.views.twins import (
    Secret,
    alike_steps,
    cut,
    draw_changes,
    last_round,
    twin_of,
)
from scout_rules.conformance.views.watching import Look, Moment, Watcher, in_order, is_combo
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, Step, walk
from scout_rules.rules.moves import ScoutAndShow

_LENGTHS = (4, 12, 30, 8, 20, 70, 12, 40)
"""The most moves in each game, in turn. A short one is first, as its leaks are cheap to confirm."""
_WITH_ILLEGAL_MOVES, _DRAWN_OUT = 12, 70
_LATER_ROUND_EVERY = 4
_SEARCH_SHARE = 0.8
"""The rest of the budget is kept for confirming what is found last."""
_LAST_MOMENTS, _EARLIER_SHARE = 6, 0.4
"""Twins differ most near their end, so all the last moments are looked at, and some of the rest."""
_DISTRUST_EVERY = 16
"""A kind of fact that was noise may hide a leak as well, so now and then it is looked at again."""
_MOST_BARREN_GAMES = 24


def check_views(connection: Connection, counts: Sequence[int], rng: Random) -> Outcome:
    """Until the connection's limit of requests."""
    stop = connection.requests + (connection.limit - connection.requests) * _SEARCH_SHARE
    search = _Search(Driver(connection, counts[0]), rng, stop)
    with suppress(OutOfRequests):
        barren = 0
        for number in count():
            if search.is_over or barren == _MOST_BARREN_GAMES:
                break
            lap, place = divmod(number, len(counts))
            barren = 0 if search.try_game(counts[place], lap) else barren + 1
    return search.outcome()


@frozen
class _Twin:
    """One seat's twin of a game, and the moments at which to compare the two."""

    recipe: Recipe
    record: Record
    steps: Sequence[Step]
    moments: list[Moment]


class _Search:
    def __init__(self, driver: Driver, rng: Random, stop: float) -> None:
        self._driver, self._rng, self._stop = driver, rng, stop
        self._watcher = Watcher(driver)
        self._investigator = Investigator(self._watcher, rng)
        self._features = driver.connection.features
        self._sampler = Sampler(
            features=self._features,
            emptied_table=driver.connection.emptied_table,
            rng=rng,
            avoids=self._avoids,
            illegal_share=0,
        )
        self._passes: Counter[tuple[str, int]] = Counter()
        self._twins_compared = 0

    @property
    def is_over(self) -> bool:
        return self._driver.has_given_up or self._driver.connection.requests >= self._stop

    def outcome(self) -> Outcome:
        watcher, investigator = self._watcher, self._investigator
        outcome = Outcome(findings_of(investigator.leaks, self._driver.flip_reverses))
        if investigator.is_unfinished:
            outcome.notes.append("A view seemed to leak, but confirming it needs a larger budget.")
        else:
            leaking = {leak.secret.clause for leak in investigator.leaks}
            outcome.passes.update(
                {key: n for key, n in self._passes.items() if key[0] not in leaking}
            )
        if watcher.problem:
            outcome.problems.append(watcher.problem)
        if watcher.refusal_on_turn is not None:
            reason = watcher.refusal_on_turn.rstrip(".")
            outcome.notes.append(f'The view of the seat on turn was "unsupported": {reason}.')
        elif watcher.serves_only_the_seat_on_turn:
            outcome.notes.append("The engine has a view only for the seat on turn.")
        return outcome

    def _avoids(self, step: MoveStep) -> bool:
        may_stay_halfway = self._driver.connection.cannot_roll_back or "steps" in self._features
        if step.refusal and isinstance(step.move, ScoutAndShow) and may_stay_halfway:
            return True
        return self._driver.avoids(step)

    def try_game(self, players: int, lap: int) -> bool:
        """Play one game, and a twin of it for each seat. Returns whether any view was compared."""
        rng = self._rng
        is_later = (lap + players) % _LATER_ROUND_EVERY == 0 and lap > 0
        rounds = rng.choice((2, players)) if is_later else 1
        length = _LENGTHS[(lap + (players if lap else 0)) % len(_LENGTHS)]
        record = self._sampler_for(length).game(players, rounds, length, is_hurried=True)
        steps = list(walk(record))
        in_steps = "steps" in self._features and rng.random() < 0.7

        drawn = (self._draw_twin(record, steps, seat, in_steps) for seat in range(players))
        twins = [twin for twin in drawn if twin]
        wanted = {(moment, twin.recipe.seat) for twin in twins for moment in twin.moments}
        looks = self._watcher.watch(record, steps, in_steps, wanted)
        for twin in rng.sample(twins, len(twins)):
            if not self.is_over:
                self._compare(twin, looks)
        return bool(looks)

    def _sampler_for(self, length: int) -> Sampler:
        # A twin ends where the rules judge a move otherwise, so few games have illegal moves.
        if length == _WITH_ILLEGAL_MOVES:
            return evolve(self._sampler, illegal_share=0.4)
        if length == _DRAWN_OUT:
            return evolve(self._sampler, styles=("endless",), combo_share=0.03)
        return self._sampler

    def _draw_twin(
        self, record: Record, steps: list[Step], seat: int, in_steps: bool
    ) -> _Twin | None:
        rng, played = self._rng, last_round(steps)
        moments = list(self._moments(played, seat, in_steps))
        if not moments:
            return None
        # A card that is shown is the same in both twins, so an early end leaves more to change.
        end = moments[-1] if rng.random() < 0.5 else rng.choice(moments)
        changes = draw_changes(played[: end.moves + 1], seat, "flip" in self._features, rng)
        if self._investigator.leaks and changes:
            secret = rng.choice(
                [each for each in Secret if any(each is one.secret for one in changes)]
            )
            changes = [change for change in changes if change.secret is secret]

        recipe = Recipe(cut(record, end.moves), tuple(changes), seat, in_steps, end.is_halfway)
        twin = twin_of(recipe.record, changes)
        twin_steps = list(walk(twin))
        alike = alike_steps(steps, twin_steps, seat) - (len(steps) - len(played))
        moments = [
            each for each in moments if each.moves < alike and in_order(each) <= in_order(end)
        ]
        earlier = [each for each in moments[:-_LAST_MOMENTS] if rng.random() < _EARLIER_SHARE]
        chosen = earlier + moments[-_LAST_MOMENTS:]
        return _Twin(recipe, twin, twin_steps, chosen) if changes and chosen else None

    def _moments(self, played: Sequence[Step], seat: int, in_steps: bool) -> Iterator[Moment]:
        """Those at which the engine may have a view for this seat."""
        for_any_seat = not self._watcher.serves_only_the_seat_on_turn
        for moves, step in enumerate(played):
            if in_steps and is_combo(step) and (for_any_seat or step.before.round.turn == seat):
                yield Moment(moves, is_halfway=True)
            position = step.after.round
            if not position.is_over and (for_any_seat or position.turn == seat):
                yield Moment(moves)

    def _compare(self, twin: _Twin, looks: dict[tuple[Moment, int], Look]) -> None:
        recipe, investigator = twin.recipe, self._investigator
        players, comparer = recipe.record.players, investigator.comparer
        wanted = [
            (moment, recipe.seat) for moment in twin.moments if (moment, recipe.seat) in looks
        ]
        twin_looks = self._watcher.watch(twin.record, twin.steps, recipe.in_steps, wanted)
        self._twins_compared += 1
        distrusts_noise = self._twins_compared % _DISTRUST_EVERY == 0

        for key, twin_look in twin_looks.items():
            moment, look = key[0], looks[key]
            if look.public != twin_look.public:
                return
            secrets = _secrets_so_far(twin, moment)
            if not secrets:
                continue
            facts = comparer.differences(look.view, twin_look.view)
            steady = {fact for fact in facts if fact.kind not in comparer.noise}
            suspects = investigator.unexplained(steady, secrets, players)
            if suspects or (distrusts_noise and key == wanted[-1] and facts != steady):
                so_far = cut(recipe.record, moment.moves)
                known = len(investigator.leaks)
                investigator.investigate(
                    evolve(recipe, record=so_far, ends_halfway=moment.is_halfway), suspects
                )
                if len(investigator.leaks) > known or self.is_over:
                    return
            self._passes.update({(secret.clause, players) for secret in secrets})


def _secrets_so_far(twin: _Twin, moment: Moment) -> set[Secret]:
    """Those in which the twins differ by now. A card has to be scouted before its way up does."""
    secrets = {change.secret for change in twin.recipe.changes}
    ours, theirs = (
        each.rounds[-1].moves[: moment.moves] for each in (twin.recipe.record, twin.record)
    )
    return secrets - {Secret.WAY_UP} if ours == theirs else secrets
