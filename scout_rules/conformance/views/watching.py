"""Playing a game on the engine, and asking for views on the way."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from scout_rules.conformance.cases.reshaping import cut
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.play.driver import Driver, OutOfStep
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.protocol.replies import (
    Accepted,
    Rejection,
    State,
    Unsupported,
    read_view,
)
from scout_rules.conformance.protocol.requests import Cancel, ViewRequest
from scout_rules.conformance.protocol.two_steps import is_combo, is_false_start, second_step_of
from scout_rules.conformance.views.twins import Twins, last_round
from scout_rules.formats.record import Record
from scout_rules.formats.steps import DealStep, MoveStep, Step, walk

# After so many refusals and no view, the engine is taken to have views only for the seat on turn.
_ENOUGH_REFUSALS = 6


class Moment(NamedTuple):
    """A point in a game's last round."""

    moves: int
    is_halfway: bool = False
    """The last of those moves has only had its first step."""
    chosen: int | None = None
    """How many seats have chosen, in a round that is watched only during its opening."""


class Look(NamedTuple):
    view: Any
    public: State
    """The engine's state less the hands. Where it differs, so has the public history."""


class Watcher:
    def __init__(self, driver: Driver, outcome: Outcome) -> None:
        """A request for a view that fails is noted in the `outcome`."""
        self.driver, self._outcome = driver, outcome
        self.refusal_on_turn: str | None = None
        self.goes_back = True
        """From a first step, after a losing show or a cancel, as far as has been seen."""
        self._refusals_off_turn = 0
        self._has_views_off_turn = False

    @property
    def serves_only_the_seat_on_turn(self) -> bool:
        return not self._has_views_off_turn and self._refusals_off_turn >= _ENOUGH_REFUSALS

    def watch(
        self,
        record: Record,
        steps: Sequence[Step],
        in_steps: bool,
        wanted: Collection[tuple[Moment, int]],
    ) -> dict[tuple[Moment, int], Look]:
        """Those of the wanted looks, each a moment and a seat, that the engine gets as far as."""
        looks: dict[tuple[Moment, int], Look] = {}
        end = max((moment for moment, _ in wanted), key=in_order, default=None)
        with suppress(OutOfStep):
            for moment in self._play(steps, in_steps, end.chosen is not None) if end else ():
                for seat in range(record.players):
                    if (moment, seat) in wanted and (look := self._look(seat, record, moment)):
                        looks[moment, seat] = look
                if moment == end:
                    break
        return looks

    def last_look(self, twins: Twins, side: int) -> Look | None:
        record = twins.records[side]
        wanted = Moment(len(record.rounds[-1].moves), twins.ends_halfway, twins.chosen), twins.seat
        return self.watch(record, list(walk(record)), twins.in_steps, [wanted]).get(wanted)

    def _play(self, steps: Sequence[Step], in_steps: bool, in_opening: bool) -> Iterator[Moment]:
        last = last_round(steps)
        for step in steps[: -len(last)]:
            self.driver.follow(step)
        for moves, step in enumerate(last):
            if in_opening and isinstance(step, DealStep):
                yield from (Moment(0, chosen=chosen) for chosen in self.driver.open(step))
            elif in_steps and is_combo(step) and not step.refusal:
                self.driver.begin(step)
                yield Moment(moves, is_halfway=True)
                self.driver.finish(step)
            elif is_false_start(step) and "steps" in self.driver.session.features:
                self._begin_and_give_up(step)
            else:
                self.driver.follow(step)
            yield Moment(moves)

    def _begin_and_give_up(self, step: MoveStep) -> None:
        """The first step, the show that loses, and if the engine is still halfway a cancel."""
        driver, before = self.driver, self.driver.state
        driver.begin(step)
        with suppress(AdapterError):
            for move in (second_step_of(step), Cancel()):
                reply = driver.send(step.seat, move)
                if isinstance(reply, Accepted | Rejection) and reply.state == before:
                    return
                if not driver.state.get("halfway"):
                    break
        self.goes_back = False
        raise OutOfStep

    def _look(self, seat: int, record: Record, moment: Moment) -> Look | None:
        session, state = self.driver.session, self.driver.state
        try:
            reply = read_view(session.ask(ViewRequest(seat)))
        except AdapterError as error:
            where = f"The view was that of seat {seat}, at the end of this record."
            self._outcome.note(error, session.link.log(), cut(record, moment.moves), where)
            if error.kind in ("error", "nonsense"):
                return None
            raise OutOfStep from None
        is_on_turn = seat == state["turn"]
        if isinstance(reply, Unsupported):
            if is_on_turn:
                self.refusal_on_turn = reply.reason
            else:
                self._refusals_off_turn += 1
            return None
        self._has_views_off_turn |= not is_on_turn
        return Look(reply.view, {key: value for key, value in state.items() if key != "hands"})


def in_order(moment: Moment) -> tuple[int, bool, int]:
    return moment.moves, not moment.is_halfway, moment.chosen or 0
