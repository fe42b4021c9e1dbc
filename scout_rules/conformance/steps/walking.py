"""Playing a game with its detours, and judging each reply by how the plain game went."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto

from attrs import define, frozen

from scout_rules.conformance.play.driver import Departed, Driver, second_step
from scout_rules.conformance.protocol.replies import (
    Accepted,
    EngineError,
    PlayReply,
    Rejection,
    State,
    Unsupported,
)
from scout_rules.conformance.protocol.requests import BeginScoutAndShow, Cancel, ProtocolMove
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.steps.detours import (
    Case,
    Detour,
    Kind,
    Try,
    can_be_finished,
    first_step_of,
    is_combo,
    kind_of,
    may_begin,
    place_of,
)
from scout_rules.formats.record import Entry, Record
from scout_rules.formats.steps import MoveStep, Step, move_step, walk
from scout_rules.generate.near_misses import is_illegal
from scout_rules.rules.moves import GappedShow, Scout, Show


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
    tried: Try
    kind: Kind
    reply: PlayReply


@define
class Failure(Exception):
    symptom: Symptom
    step: MoveStep
    expected: State
    exchanges: tuple[Exchange, ...]
    """All that was sent from the first detour on."""
    log: tuple[str, ...]
    first_step: BeginScoutAndShow
    """Of the last detour, as it was sent."""
    earlier: tuple[Exchange, ...]
    """Those of the exchanges that belong to earlier moves."""

    @property
    def kind(self) -> Kind:
        return self.exchanges[-1].kind

    @property
    def state(self) -> State | None:
        reply = self.exchanges[-1].reply
        return reply.state if isinstance(reply, Accepted | Rejection) else None


class Walk:
    """One game on one engine. It is played plainly at once, as far as the engine follows it."""

    def __init__(self, driver: Driver, record: Record) -> None:
        self._driver = driver
        self.steps: list[Step] = []
        self._plain: list[State] = []
        with suppress(Departed):
            for step in walk(record):
                self._plain.append(self._plain[-1] if step.refusal else driver.follow(step))
                self.steps.append(step)
        self.passes: Counter[str] = Counter()
        self.stayed_halfway = False
        """The engine would not go back from a first step that it could finish, which is lawful."""
        self._exchanges: list[Exchange] = []
        self._earlier: tuple[Exchange, ...] = ()

    def failure_in(self, case: Case) -> Failure | None:
        """Play the game again, with the detours. Raises `Trouble` for a malformed reply."""
        self._exchanges = []
        try:
            for index, step in enumerate(self.steps):
                self._earlier = tuple(self._exchanges)
                if not isinstance(step, MoveStep):
                    self._driver.follow(step)
                elif place_of(step) in case.detours:
                    self._take_detour(step, case.detours[place_of(step)], self._plain[index])
                elif not step.refusal:
                    self._play_whole(step, self._plain[index])
                elif self._exchanges and not is_combo(step):
                    self._play_illegal(step)
        except Failure as failure:
            return failure.with_traceback(None)
        except Departed:
            pass
        return None

    def also_fails_plainly(self, failure: Failure) -> bool:
        """Whether the like of the last move goes wrong with no steps. The main search has that."""
        step = failure.step
        if failure.kind is Kind.FIRST_STEP and step.refusal and can_be_finished(step):
            return not self._can_be_played_whole(step)
        return any(self._is_mishandled(step, tried) for tried in _without_steps(failure))

    def _play_up_to(self, end: MoveStep) -> None:
        for step in self.steps[: self.steps.index(end)]:
            if not step.refusal:
                self._driver.follow(step)

    def _can_be_played_whole(self, false_start: MoveStep) -> bool:
        """With a show that wins. The plain game has not tried that."""
        first_step, before = first_step_of(false_start), false_start.before
        show, *_ = first_step.winning_shows(before.round, false_start.seat)
        whole = move_step(before, Entry(first_step.with_show(show.start, show.count)))
        try:
            self._play_up_to(false_start)
            self._driver.follow(whole)
        except Departed:
            return False
        return True

    def _is_mishandled(self, instead_of: MoveStep, tried: Try) -> bool:
        try:
            self._play_up_to(instead_of)
            before = self._driver.state
            reply = self._driver.send(*tried)
        except (Departed, Trouble):
            return True
        if isinstance(reply, Rejection):
            return reply.state not in (None, before, _halfway(before))
        return not isinstance(reply, Unsupported)

    def _play_whole(self, step: MoveStep, after: State) -> None:
        if self._exchanges:
            self._demand(step, Try(step.seat, self._driver.as_sent(step)), Kind.LATER_MOVE, after)
            self._driver.agree(step.after.round)
        else:
            self._driver.follow(step)

    def _play_illegal(self, step: MoveStep) -> None:
        before = self._driver.state
        reply = self._send(step, Try(step.seat, self._driver.as_sent(step)), Kind.LATER_MOVE)
        if isinstance(reply, Accepted):
            raise self._failure(Symptom.ACCEPTED, step, before)
        if self._driver.state != before:
            raise self._failure(Symptom.WRONG_STATE, step, before)

    def _take_detour(self, step: MoveStep, detour: Detour, after: State) -> None:
        before = self._driver.state
        self._first_step = self._driver.first_step(step)
        is_halfway = self._begin(step, before)
        for tried in detour.halfway if is_halfway else ():
            if not is_halfway and not self._begin(step, before):
                return
            is_halfway = self._try(step, tried, before)

        if step.refusal is None:
            if not is_halfway:
                self._begin(step, before)
            self._demand(step, Try(step.seat, second_step(step)), Kind.WINNING_SHOW, after)
            self._driver.agree(step.after.round)
            self.passes["COMBO-1"] += 1
        elif is_halfway:
            self._go_back(step, before)
        for tried in detour.afterwards:
            self._cancel_late(step, tried)

    def _begin(self, step: MoveStep, before: State) -> bool:
        """Whether the engine is now halfway. It may refuse a first step that leads nowhere."""
        tried = Try(step.seat, self._first_step)
        if can_be_finished(step):
            self._demand(step, tried, Kind.FIRST_STEP, _halfway(before))
            return True
        reply = self._send(step, tried, Kind.FIRST_STEP)
        if isinstance(reply, Unsupported):
            return False
        if reply.state is None:
            raise Departed
        if isinstance(reply, Accepted) and step.seat != before["turn"]:
            raise self._failure(Symptom.ACCEPTED, step, before)
        is_halfway = isinstance(reply, Accepted) and reply.state == _halfway(before)
        if not is_halfway and reply.state != before:
            raise self._failure(Symptom.WRONG_STATE, step, before)
        return is_halfway

    def _try(self, step: MoveStep, tried: Try, before: State) -> bool:
        """Whether the engine is still halfway. Otherwise it is back where it was."""
        kind = kind_of(tried, step)
        reply = self._send(step, tried, kind)
        if isinstance(reply, Unsupported):
            return True
        if isinstance(reply, Accepted) and kind is not Kind.CANCEL:
            raise self._failure(Symptom.ACCEPTED, step, before)
        state = reply.state or self._find_out_where(step, tried, before)
        if state is None:
            return True  # If it is not, the winning show will fail.
        if state not in (before, _halfway(before)):
            raise self._failure(Symptom.WRONG_STATE, step, before)
        if kind is Kind.LOSING_SHOW and may_begin(step):
            self.passes["COMBO-3"] += 1
        return state != before

    def _find_out_where(self, step: MoveStep, tried: Try, before: State) -> State | None:
        """The rejection had no state. Only an engine that has gone back begins again."""
        kind = kind_of(tried, step)
        reply = self._send(step, Try(step.seat, self._first_step), kind)
        if isinstance(reply, Accepted) and reply.state == _halfway(before):
            self._send(step, tried, kind)
            self._driver.state = before
            return before
        return None if isinstance(reply, Unsupported) else reply.state

    def _go_back(self, step: MoveStep, before: State) -> None:
        """The record's own show loses, so it or a cancel may lead back."""
        # A cancel alone is clearer to blame. After an illegal first step, the show is the test.
        moves: list[ProtocolMove] = [second_step(step), Cancel()]
        for move in reversed(moves) if may_begin(step) else moves:
            if not self._try(step, Try(step.seat, move), before):
                return
        if not can_be_finished(step):
            raise self._failure(Symptom.TRAPPED, step, before)
        self.stayed_halfway = True
        raise Departed

    def _cancel_late(self, step: MoveStep, tried: Try) -> None:
        """Any answer but an error will do, as long as nothing changes."""
        before = self._driver.state
        self._send(step, tried, Kind.LATE_CANCEL)
        if self._driver.state != before:
            raise self._failure(Symptom.WRONG_STATE, step, before)

    def _demand(self, step: MoveStep, tried: Try, kind: Kind, expected: State) -> None:
        reply = self._send(step, tried, kind)
        if not isinstance(reply, Accepted):
            raise self._failure(Symptom.REFUSED, step, expected)
        if "table" in expected and reply.state.get("table") == expected["table"][::-1]:
            expected = {**expected, "table": reply.state["table"]}  # A set may lie either way.
        if reply.state != expected:
            raise self._failure(Symptom.WRONG_STATE, step, expected)

    def _send(self, step: MoveStep, tried: Try, kind: Kind) -> Accepted | Rejection | Unsupported:
        try:
            reply = self._driver.send(*tried)
        except Trouble as trouble:
            self._driver.note(trouble)
            if trouble.kind not in ("crash", "hang"):
                raise
            reply = EngineError(str(trouble))
        self._exchanges.append(Exchange(tried, kind, reply))
        if isinstance(reply, EngineError):
            raise self._failure(Symptom.CRASHED, step, {})
        return reply

    def _failure(self, symptom: Symptom, step: MoveStep, expected: State) -> Failure:
        log = self._driver.connection.link.log()
        exchanges = tuple(self._exchanges)
        return Failure(symptom, step, expected, exchanges, log, self._first_step, self._earlier)


def _halfway(before: State) -> State:
    return {"over": False, "turn": before["turn"], "halfway": True}


def _without_steps(failure: Failure) -> Iterator[Try]:
    """Illegal moves that make the same mistake at the position before the first step."""
    step, kind, (seat, move) = failure.step, failure.kind, failure.exchanges[-1].tried
    if kind is Kind.LATER_MOVE:
        yield from [Try(seat, move)] if step.refusal else ()
        return
    first_step = failure.first_step
    scout = Scout(first_step.end, first_step.flip, first_step.at)
    if step.refusal and is_illegal(step.before.round, scout, step.seat):
        yield Try(step.seat, scout)
    if kind in (Kind.OTHERS_MOVE, Kind.OTHERS_CANCEL):
        yield Try(seat, Scout("left", False, 0))
        if isinstance(move, Show):
            yield Try(seat, move)
    elif kind is Kind.LOSING_SHOW and isinstance(move, Show):
        yield Try(seat, first_step.with_show(move.start, move.count))
    elif kind is Kind.LOSING_SHOW and isinstance(move, GappedShow):
        if move.indices[-1] <= len(step.before.round.hands[seat]):
            yield Try(seat, move)
    elif kind is Kind.FIRST_STEP and not can_be_finished(step):
        show = second_step(step)
        yield Try(seat, first_step.with_show(show.start, show.count))
    elif kind is Kind.FLIP:
        yield Try(seat, move)
