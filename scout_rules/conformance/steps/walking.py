"""Playing a game with its detours, and judging each reply by how the plain game went."""

from collections import Counter
from contextlib import suppress
from enum import Enum, auto
from itertools import islice

from attrs import define, frozen

from scout_rules.conformance.play.driver import Driver, OutOfStep
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.protocol.replies import (
    Accepted,
    EngineError,
    PlayReply,
    Rejection,
    State,
    Unsupported,
)
from scout_rules.conformance.protocol.requests import Cancel, PlayRequest, ProtocolMove
from scout_rules.conformance.protocol.two_steps import (
    can_be_finished,
    is_combo,
    may_begin,
    second_step_of,
)
from scout_rules.conformance.steps.detours import Case, Detour, Kind, kind_of, place_of
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, Step, walk


class Symptom(Enum):
    REFUSED = auto()
    """What had to be accepted was not."""
    ACCEPTED = auto()
    """What had to be rejected was not."""
    WRONG_STATE = auto()
    TRAPPED = auto()
    """No show can follow the first step, and nothing leads back."""
    CRASHED = auto()


@frozen
class Exchange:
    step: MoveStep
    """The move of the game that it belongs to."""
    tried: PlayRequest
    kind: Kind
    reply: PlayReply


@define
class StepsFailure(Exception):
    symptom: Symptom
    case: Case
    """Up to the move at which it came."""
    expected: State
    exchanges: tuple[Exchange, ...]
    """All that was sent from the first detour on."""
    log: tuple[str, ...]

    @property
    def step(self) -> MoveStep:
        return self.exchanges[-1].step

    @property
    def kind(self) -> Kind:
        return self.exchanges[-1].kind

    @property
    def state(self) -> State | None:
        reply = self.exchanges[-1].reply
        return reply.state if isinstance(reply, Accepted | Rejection) else None

    @property
    def earlier(self) -> list[Exchange]:
        """Those of the exchanges that belong to earlier moves."""
        return [each for each in self.exchanges if each.step is not self.step]


class Walk:
    """One game on one engine. It is played plainly at once, as far as the engine follows it."""

    def __init__(self, driver: Driver, record: Record) -> None:
        self.driver, self.record = driver, record
        self.steps: list[Step] = []
        self.plain: list[State] = []
        """The state after each step."""
        with suppress(OutOfStep):
            for step in walk(record):
                self.plain.append(self.plain[-1] if step.refusal else driver.follow(step))
                self.steps.append(step)
        self.passes: Counter[str] = Counter()

    def goes_on_after(self, step: MoveStep) -> bool:
        """Whether the round is still open after this move, or if it is illegal after the next."""
        legal = (each for each in self.steps if not each.refusal and each.place >= step.place)
        return any(not each.after.round.is_over for each in islice(legal, 1))

    def failure_with(self, detours: tuple[Detour, ...]) -> StepsFailure | None:
        """Play the game again. Raises `AdapterError` for a malformed reply."""
        self._case, by_place = Case(self.record, detours), {each.place: each for each in detours}
        self._exchanges: list[Exchange] = []
        try:
            for step, after in zip(self.steps, self.plain, strict=True):
                if not isinstance(step, MoveStep):
                    self.driver.follow(step)
                elif detour := by_place.get(place_of(step)):
                    self._take_detour(step, detour, after)
                elif not step.refusal:
                    self._play_whole(step, after)
                elif self._exchanges and not is_combo(step):
                    sent = PlayRequest(step.seat, self.driver.as_sent(step))
                    self._send_in_vain(step, sent, Kind.LATER_MOVE)
        except StepsFailure as failure:
            return failure.with_traceback(None)
        except OutOfStep:
            pass
        return None

    def _play_whole(self, step: MoveStep, after: State) -> None:
        if self._exchanges:
            self._demand(
                step, PlayRequest(step.seat, self.driver.as_sent(step)), Kind.LATER_MOVE, after
            )
            self.driver.agree(step)
        else:
            self.driver.follow(step)

    def _send_in_vain(self, step: MoveStep, tried: PlayRequest, kind: Kind) -> None:
        """It must change nothing. A cancel may be accepted all the same."""
        before, reply = self.driver.state, self._send(step, tried, kind)
        if isinstance(reply, Accepted) and kind is not Kind.LATE_CANCEL:
            raise self._failure(Symptom.ACCEPTED, before)
        if self.driver.state != before:
            raise self._failure(Symptom.WRONG_STATE, before)

    def _take_detour(self, step: MoveStep, detour: Detour, after: State) -> None:
        before = self.driver.state
        self._first_step = self.driver.first_step(step)
        is_halfway = self._begin(step, before)
        for tried in detour.halfway if is_halfway else ():
            if not is_halfway and not self._begin(step, before):
                return
            is_halfway = self._try(step, tried, before)

        if step.refusal is None:
            if not is_halfway:
                self._begin(step, before)
            self._demand(
                step, PlayRequest(step.seat, second_step_of(step)), Kind.WINNING_SHOW, after
            )
            self.driver.agree(step)
            self.passes["COMBO-1"] += 1
        elif is_halfway:
            self._go_back(step, before)
        for tried in detour.afterwards:
            self._send_in_vain(step, tried, Kind.LATE_CANCEL)

    def _begin(self, step: MoveStep, before: State) -> bool:
        """Whether the engine is now halfway. It may refuse a first step that leads nowhere."""
        tried = PlayRequest(step.seat, self._first_step)
        if can_be_finished(step):
            self._demand(step, tried, Kind.FIRST_STEP, _halfway(before))
            return True
        reply = self._send(step, tried, Kind.FIRST_STEP)
        if isinstance(reply, Unsupported):
            return False
        if reply.state is None:
            raise OutOfStep
        if isinstance(reply, Accepted) and step.seat != before["turn"]:
            raise self._failure(Symptom.ACCEPTED, before)
        is_halfway = isinstance(reply, Accepted) and reply.state == _halfway(before)
        if not is_halfway and reply.state != before:
            raise self._failure(Symptom.WRONG_STATE, before)
        return is_halfway

    def _try(self, step: MoveStep, tried: PlayRequest, before: State) -> bool:
        """Whether the engine is still halfway. Otherwise it is back where it was."""
        kind = kind_of(tried, step)
        reply = self._send(step, tried, kind)
        if isinstance(reply, Unsupported):
            return True
        if isinstance(reply, Accepted) and kind is not Kind.CANCEL:
            raise self._failure(Symptom.ACCEPTED, before)
        state = reply.state or self._find_out_where(step, tried, before)
        if state is None:
            return True  # If it is not, the winning show will fail.
        if state not in (before, _halfway(before)):
            raise self._failure(Symptom.WRONG_STATE, before)
        if kind is Kind.LOSING_SHOW and may_begin(step):
            self.passes["COMBO-3"] += 1
        return state != before

    def _find_out_where(self, step: MoveStep, tried: PlayRequest, before: State) -> State | None:
        """The rejection had no state. Only an engine that has gone back begins again."""
        kind = kind_of(tried, step)
        reply = self._send(step, PlayRequest(step.seat, self._first_step), kind)
        if isinstance(reply, Accepted) and reply.state == _halfway(before):
            self._send(step, tried, kind)
            self.driver.state = before
            return before
        return None if isinstance(reply, Unsupported) else reply.state

    def _go_back(self, step: MoveStep, before: State) -> None:
        """The record's own show loses, so it or a cancel may lead back."""
        # A cancel alone is clearer to blame. After an illegal first step, the show is the test.
        moves: list[ProtocolMove] = [second_step_of(step), Cancel()]
        for move in reversed(moves) if may_begin(step) else moves:
            if not self._try(step, PlayRequest(step.seat, move), before):
                return
        if not can_be_finished(step):
            raise self._failure(Symptom.TRAPPED, before)
        raise OutOfStep  # It may insist on a first step that it can finish.

    def _demand(self, step: MoveStep, tried: PlayRequest, kind: Kind, expected: State) -> None:
        reply = self._send(step, tried, kind)
        if not isinstance(reply, Accepted):
            raise self._failure(Symptom.REFUSED, expected)
        if not are_alike(reply.state, expected):
            raise self._failure(Symptom.WRONG_STATE, expected)

    def _send(
        self, step: MoveStep, tried: PlayRequest, kind: Kind
    ) -> Accepted | Rejection | Unsupported:
        try:
            reply = self.driver.send(tried.seat, tried.move)
        except AdapterError as error:
            if error.kind not in ("crash", "hang"):
                raise
            reply = EngineError(str(error))
        self._exchanges.append(Exchange(step, tried, kind, reply))
        if isinstance(reply, EngineError):
            raise self._failure(Symptom.CRASHED, {})
        return reply

    def _failure(self, symptom: Symptom, expected: State) -> StepsFailure:
        case = self._case.ending_at(place_of(self._exchanges[-1].step))
        log = self.driver.session.link.log()
        return StepsFailure(symptom, case, expected, tuple(self._exchanges), log)


def _halfway(before: State) -> State:
    return {"over": False, "turn": before["turn"], "halfway": True}


def are_alike(one: State, other: State) -> bool:
    """A set may lie either way."""
    table = one.get("table")
    return one == other or (isinstance(table, list) and {**one, "table": table[::-1]} == other)
