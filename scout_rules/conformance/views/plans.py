"""Choosing a seat's twin of a game, and the moments at which to compare the two."""

from collections.abc import Iterator, Sequence
from random import Random

from attrs import evolve, frozen

from scout_rules.conformance.cases.reshaping import cut
from scout_rules.conformance.protocol.two_steps import is_combo
from scout_rules.conformance.views.twins import (
    Secret,
    Twins,
    alike_steps,
    draw_changes,
    last_round,
    twin_of,
)
from scout_rules.conformance.views.watching import Moment, in_order
from scout_rules.formats.record import Record
from scout_rules.formats.steps import Step

_LAST_MOMENTS, _EARLIER_SHARE = 6, 0.4
"""Twins differ most near their end, so all the last moments are looked at, and some of the rest."""
_MOST_DRAWS = 4
_EXTRA_LOTS = 4
"""For the cards, when one secret is drawn. They have the most ways in which to leak."""


@frozen
class Plan:
    twins: Twins
    twin_steps: Sequence[Step]
    moments: list[Moment]

    def secrets_at(self, moment: Moment) -> set[Secret]:
        """Those in which the twins differ by then. A way up differs only once it is scouted."""
        ours, theirs = (each.rounds[-1].moves[: moment.moves] for each in self.twins.records)
        return set(self.twins.secrets) - ({Secret.WAY_UP} if ours == theirs else set())

    def twins_at(self, moment: Moment) -> Twins:
        twins = evolve(self.twins, ends_halfway=moment.is_halfway, chosen=moment.chosen)
        shorter = twins.remade(cut(twins.records[0], moment.moves), twins.changes)
        return shorter.with_only(*self.secrets_at(moment))


@frozen(kw_only=True)
class Planner:
    """For one game."""

    record: Record
    steps: Sequence[Step]
    rng: Random
    in_steps: bool
    in_opening: bool
    can_flip: bool
    only_on_turn: bool
    """The engine has a view only for the seat on turn."""
    one_secret: bool
    """Changing all secrets at once finds a leak soonest, but then one leak can hide another."""

    def plan(self, seat: int) -> Plan | None:
        moments = list(self._moments(seat))
        if not moments:
            return None
        # A card that is shown is the same in both twins, so an early end leaves more to change.
        end = moments[-1] if self.rng.random() < 0.5 else self.rng.choice(moments)
        # With other cards a refused move may be legal, and the twin ends there. So draw again.
        plans = []
        for _ in range(_MOST_DRAWS):
            if plan := self._drawn(seat, moments, end):
                plans.append(plan)
                if plan.moments[-1] == end:
                    break
        return max(plans, key=lambda plan: in_order(plan.moments[-1]), default=None)

    def _drawn(self, seat: int, moments: Sequence[Moment], end: Moment) -> Plan | None:
        rng, played = self.rng, last_round(self.steps)
        changes = draw_changes(played[: end.moves + 1], seat, self.can_flip, rng)
        if not changes:
            return None
        if self.one_secret:
            present = [each for each in Secret if any(c.secret is each for c in changes)]
            secret = rng.choice(present + present[:1] * _EXTRA_LOTS)
            changes = [change for change in changes if change.secret is secret]
        record = cut(self.record, end.moves)
        twin = twin_of(record, changes, played[: end.moves + 1])
        twins = Twins((record, twin), seat, self.in_steps, end.is_halfway, tuple(changes))
        alike = alike_steps(played, twin, seat)
        twin_steps = [*self.steps[: -len(played)], *alike]
        usable = [
            each for each in moments if each.moves < len(alike) and in_order(each) <= in_order(end)
        ]
        earlier = [each for each in usable[:-_LAST_MOMENTS] if rng.random() < _EARLIER_SHARE]
        return Plan(twins, twin_steps, earlier + usable[-_LAST_MOMENTS:]) if usable else None

    def _moments(self, seat: int) -> Iterator[Moment]:
        """Those at which the engine may have a view for this seat."""
        if self.in_opening:
            starter, players = self.steps[-1].after.round.turn, self.record.players
            for chosen in range(players + 1):
                if self._has_view(seat, (starter + chosen) % players):
                    yield Moment(0, chosen=chosen)
            return
        for moves, step in enumerate(last_round(self.steps)):
            if (
                self.in_steps
                and is_combo(step)
                and not step.refusal
                and self._has_view(seat, step.before.round.turn)
            ):
                yield Moment(moves, is_halfway=True)
            if not step.after.round.is_over and self._has_view(seat, step.after.round.turn):
                yield Moment(moves)

    def _has_view(self, seat: int, turn: int) -> bool:
        return seat == turn or not self.only_on_turn
