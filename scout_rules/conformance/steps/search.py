"""The search for faults between the two steps of a Scout & Show."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from random import Random

from attrs import Factory, define, evolve

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.cases.sampled import Sampler
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.driver import Driver, second_step
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.steps.detours import (
    Case,
    Detour,
    Kind,
    Try,
    can_be_finished,
    is_combo,
    kind_of,
    late_cancels,
    may_begin,
    place_of,
    tries_halfway,
)
from scout_rules.conformance.steps.faults import (
    Fault,
    cause_of_damage,
    fault_of,
    finding_of,
    signs_of,
    wrong_fields,
)
from scout_rules.conformance.steps.games import FalseStarts
from scout_rules.conformance.steps.shrinking import (
    ending_at,
    shrunk,
    with_fewer_detours,
    with_smaller_game,
)
from scout_rules.conformance.steps.walking import Failure, Walk
from scout_rules.findings.report import Problem
from scout_rules.formats.steps import MoveStep
from scout_rules.rules.cards import values_of
from scout_rules.rules.sets import may_show
from scout_rules.rules.two_players import has_scout_and_show

_SEARCH_SHARE = 0.75
"""If there are faults, the rest of the budget is for making their games small."""
_COMBO_SHARES = (0.05, 0.4, 0.4)
"""In some games the players keep their chips, so as to make false starts to the end."""
_TRIES_HALFWAY = (0, 1, 3, 5, 8, 20)
_INSISTING_SHARE = 0.15
"""Of detours, those that try one thing again and again, since an engine may count the tries."""
_ENOUGH_FAILURES = 3
_RETRY_SHARE = 0.15
"""What has failed often enough is seldom tried again, so that it does not hide other faults."""
_MOST_BARREN_GAMES = 40


def check_steps(connection: Connection, counts: Sequence[int], rng: Random) -> Outcome:
    """Until the connection's limit of requests."""
    stop = connection.requests + (connection.limit - connection.requests) * _SEARCH_SHARE
    search = _Search(Driver(connection, counts[0]), rng)
    # With two players there is only the one thing to try: that a first step leads nowhere.
    weighted = [each for each in counts if has_scout_and_show(each)] * 4 + list(counts)
    with suppress(OutOfRequests):
        barren = 0
        for players in cycle(weighted):
            if search.has_given_up or connection.requests >= stop or barren == _MOST_BARREN_GAMES:
                break
            barren = 0 if search.try_game(players) else barren + 1
        search.shrink_games()
    return search.outcome()


@define
class _Sightings:
    """Of one fault, with the smallest case so far."""

    fault: Fault
    case: Case
    failure: Failure
    signs: set[str] = Factory(set)
    players: set[int] = Factory(set)


class _Search:
    def __init__(self, driver: Driver, rng: Random) -> None:
        self._driver, self._rng = driver, rng
        self._features = driver.connection.features
        self._sampler = Sampler(
            features=self._features,
            emptied_table=driver.connection.emptied_table,
            rng=rng,
            avoids=self._avoids,
            illegal_share=0.3,
        )
        self._false_starts = FalseStarts(self._features, self._avoids_illegal, rng)
        self._mishandled: set[str] = set()
        """Clauses that the engine breaks with no steps. Trying them only cuts a game short."""
        self._outcome = Outcome()
        self._found: dict[str, _Sightings] = {}
        self._failures: Counter[Kind] = Counter()
        self._traced: dict[object, list[_Sightings | None]] = {}
        """For failures that look alike, what the first few were put down to."""
        self._stays_halfway = 0

    @property
    def has_given_up(self) -> bool:
        return self._driver.has_given_up or bool(self._outcome.problems)

    def outcome(self) -> Outcome:
        self._outcome.findings = [
            finding_of(each.fault, each.case, each.failure, each.signs, each.players)
            for each in self._found.values()
        ]
        return self._outcome

    def _avoids(self, step: MoveStep) -> bool:
        if not step.refusal:
            return self._driver.avoids(step)
        return not is_combo(step) or self._avoids_illegal(step)

    def _avoids_illegal(self, step: MoveStep) -> bool:
        if not is_combo(step):
            return bool(step.refusal and step.refusal.clause in self._mishandled)
        if step.scout and not may_begin(step):
            # One flaw at a time: if the first step is illegal, let the show be one that would win.
            return not (
                step.show and may_show(values_of(step.show.cards), values_of(step.show.beaten))
            )
        return False

    def try_game(self, players: int) -> bool:
        """Returns whether the engine got as far as a Scout & Show."""
        rng = self._rng
        sampler = evolve(self._sampler, combo_share=rng.choice(_COMBO_SHARES))
        record = sampler.game(players, rng.choice((1, 1, 2)), rng.choice((8, 16, 40)))
        record = self._false_starts.added_to(record)
        game = Walk(self._driver, record)
        combos = [step for step in filter(is_combo, game.steps) if self._is_wanted(step)]
        if not combos:
            return False
        case = Case(record, {place_of(step): self._detour(step) for step in combos})
        try:
            failure = game.failure_in(case)
            self._outcome.passes.update({(clause, players): n for clause, n in game.passes.items()})
            self._stays_halfway += game.stayed_halfway
            if failure:
                self._trace(game, ending_at(case, place_of(failure.step)), failure)
        except Trouble as trouble:
            told = f"{trouble} It was sent a Scout & Show in two steps."
            self._outcome.problems.append(Problem(told, None, self._driver.connection.link.log()))
        return True

    def _is_wanted(self, step: MoveStep) -> bool:
        """A losing Scout & Show cuts the game short, unless the engine goes back soundly."""
        if not step.refusal:
            return True
        if self._stays_halfway >= _ENOUGH_FAILURES and can_be_finished(step):
            return False
        return self._is_worth_trying(Kind.LOSING_SHOW) and self._is_worth_trying(Kind.CANCEL)

    def _is_worth_trying(self, kind: Kind) -> bool:
        return self._failures[kind] < _ENOUGH_FAILURES or self._rng.random() < _RETRY_SHARE

    def _detour(self, step: MoveStep) -> Detour:
        rng = self._rng
        tries = tries_halfway(step, self._features, rng)[: rng.choice(_TRIES_HALFWAY)]
        if rng.random() < _INSISTING_SHARE:
            tries = tries[:1] * 4
        if step.refusal and may_begin(step):
            tries.append(Try(step.seat, second_step(step)))
        halfway = tuple(tried for tried in tries if self._is_worth_trying(kind_of(tried, step)))
        cancels_late = rng.random() < 0.3 and self._is_worth_trying(Kind.LATE_CANCEL)
        return Detour(halfway, late_cancels(step, self._features) if cancels_late else ())

    def _trace(self, game: Walk, case: Case, failure: Failure) -> None:
        """Put a failure down to a fault, by leaving out all that it does not need."""
        self._failures[failure.kind] += 1
        refusal = failure.step.refusal
        looks = failure.symptom, failure.kind, refusal and refusal.clause, *wrong_fields(failure)
        earlier = self._traced.setdefault(looks, [])
        if len(earlier) < _ENOUGH_FAILURES:
            is_plain = game.also_fails_plainly(failure)
            earlier.append(None if is_plain else self._add(game, case, failure))
            if is_plain and refusal and failure.kind is Kind.LATER_MOVE:
                self._mishandled.add(refusal.clause)
        elif earlier[0] and all(each is earlier[0] for each in earlier):
            earlier[0].players.add(case.record.players)

    def _add(self, game: Walk, case: Case, failure: Failure) -> _Sightings:
        def fails(candidate: Case) -> bool:
            nonlocal failure
            try:
                again = game.failure_in(candidate)
            except OutOfRequests:
                if self._found:
                    raise  # Unreduced, it could pass for a new fault when it is one of those.
                return False
            if again is None or not _are_alike(again, failure):
                return False
            failure = again
            return True

        case = shrunk(case, fails, with_fewer_detours)
        case = ending_at(case, place_of(failure.step))
        fault = fault_of(failure)
        if (cause := cause_of_damage(failure)) and cause is not failure.kind:
            self._failures[cause] += 1
        sightings = self._found.setdefault(fault.name, _Sightings(fault, case, failure))
        if len(failure.exchanges) < len(sightings.failure.exchanges):
            sightings.fault, sightings.case, sightings.failure = fault, case, failure
        sightings.signs |= signs_of(fault, failure)
        sightings.players.add(case.record.players)
        return sightings

    def shrink_games(self) -> None:
        connection = self._driver.connection
        for done, sightings in enumerate(self._found.values()):
            share = (connection.limit - connection.requests) // (len(self._found) - done)
            with suppress(Trouble):
                self._shrink_game(sightings, connection.requests + share)

    def _shrink_game(self, sightings: _Sightings, stop: int) -> None:
        def fails(candidate: Case) -> bool:
            if self._driver.connection.requests >= stop or self._driver.has_given_up:
                return False
            game = Walk(self._driver, candidate.record)
            failure = game.failure_in(candidate)
            if failure is None or not _are_alike(failure, sightings.failure):
                return False
            candidate = ending_at(candidate, place_of(failure.step))
            if fault_of(failure) != sightings.fault or game.also_fails_plainly(failure):
                return False
            sightings.case, sightings.failure = candidate, failure
            return True

        shrunk(
            sightings.case, fails, lambda case: with_smaller_game(case, self._features, self._rng)
        )


def _are_alike(one: Failure, other: Failure) -> bool:
    return (one.symptom, one.kind) == (other.symptom, other.kind)
