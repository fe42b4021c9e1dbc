"""Sending a case to the engine, and judging each answer as spec/protocol.md says."""

from enum import Enum

from attrs import evolve, frozen

from scout_rules.conformance.opening.cases import LEAD, Case
from scout_rules.conformance.play.driver import Driver
from scout_rules.conformance.protocol.cards import Pairs, pairs, pairs_text
from scout_rules.conformance.protocol.errors import AdapterError, Exited
from scout_rules.conformance.protocol.replies import (
    Accepted,
    EngineError,
    PlayReply,
    Rejection,
    State,
    read_pairs,
    reply_text,
)
from scout_rules.conformance.protocol.requests import PlayRequest
from scout_rules.formats.record import Entry, RoundRecord
from scout_rules.formats.steps import DealStep, walk
from scout_rules.rules.moves import Flip, Keep, Scout, ScoutAndShow
from scout_rules.rules.turns import turned_over


class Symptom(Enum):
    """Each value is a part of a sign, which known-failures files store."""

    MISSING = "missing"
    REFUSED = "refused"
    EARLY_PLAY = "early-play"
    ENDED_EARLY = "ended-early"
    WRONG_HANDS = "wrong-hands"
    WRONG_STARTER = "wrong-starter"
    NO_START = "no-start"
    LATE_FLIP = "late-flip"
    CRASHED = "crashed"


@frozen(kw_only=True)
class OpeningFailure:
    case: Case
    """With only the tries that were sent. The last of them went wrong."""
    replies: tuple[PlayReply, ...]
    chosen: int
    """How many seats had made their choice."""
    symptom: Symptom
    expected: str
    actual: str
    log: tuple[str, ...]


class Judge:
    """For one play of one case."""

    def __init__(self, driver: Driver, case: Case) -> None:
        self._driver, self._session, self._case = driver, driver.session, case
        self._sent: list[PlayRequest] = []
        self._replies: list[PlayReply] = []
        self._waiting = list(case.order)
        self._flipped: set[int] = set()
        self._either_way: set[int] = set()
        """Seats that have sent a choice besides their first accepted one."""
        self._has_shown = False
        self._can_go_on = True

    def failure(self) -> OpeningFailure | None:
        """Raises `OutOfStep` if another fault is in the way, and `AdapterError`."""
        *earlier, deal = walk(self._case.record)
        assert isinstance(deal, DealStep)
        for step in earlier:
            if isinstance(step, DealStep):
                # What an opening leaves behind may be what spoils the next one.
                list(self._driver.open(step))
            else:
                self._driver.follow(step)
        try:
            state = self._session.deal(deal, opening=True)
        except AdapterError:
            self._play_plainly(())
            raise
        failure = self._judge_state(state)
        for tried in self._case.tries:
            if failure is None and self._is_defined(tried):
                failure = self._judge(tried, self._send(tried))
        if failure and (moves := self._control_moves(failure.symptom)) is not None:
            self._play_plainly(moves)
        return failure

    def _is_defined(self, tried: PlayRequest) -> bool:
        """An engine that takes choices in any order may be done before the tries are."""
        if self._waiting or not self._can_go_on:
            return self._can_go_on
        if self._has_shown:
            return tried.move == Flip()
        return tried == PlayRequest(self._case.order[0], LEAD)

    def _send(self, tried: PlayRequest) -> PlayReply:
        try:
            reply = self._session.play(tried.seat, tried.move)
        except Exited as crash:
            reply = EngineError(f"the adapter {crash.how}")
        self._sent.append(tried)
        self._replies.append(reply)
        return reply

    def _judge(self, tried: PlayRequest, reply: PlayReply) -> OpeningFailure | None:
        is_accepted = isinstance(reply, Accepted)
        answer = f"rejected: {reply.reason}" if isinstance(reply, Rejection) else reply_text(reply)
        if isinstance(reply, EngineError):
            return self._failed(Symptom.CRASHED, "an answer", answer)
        state = reply.state if isinstance(reply, Accepted | Rejection) else {}
        self._can_go_on = not (self._has_shown or state is None or state.get("over"))
        if self._has_shown:
            return self._failed(Symptom.LATE_FLIP, "rejected", answer) if is_accepted else None
        if not self._waiting:
            self._has_shown = is_accepted
            return None if is_accepted else self._failed(Symptom.NO_START, "accepted", answer)

        if not isinstance(tried.move, Keep | Flip):
            if is_accepted:
                return self._failed(Symptom.EARLY_PLAY, "rejected", answer)
        elif is_accepted and tried.seat in self._waiting:
            self._waiting.remove(tried.seat)
            if tried.move == Flip():
                self._flipped.add(tried.seat)
        elif tried.seat == self._waiting[0]:
            return self._failed(Symptom.REFUSED, "accepted", answer)
        else:
            # Even a rejected choice may have got as far as the engine's toggle.
            self._either_way.add(tried.seat)
        return self._judge_state(state) if state else None

    def _judge_state(self, state: State) -> OpeningFailure | None:
        waiting, starter = self._waiting, self._case.order[0]
        if waiting and not state.get("opening"):
            symptom = Symptom.ENDED_EARLY if self._sent else Symptom.MISSING
            return self._failed(symptom, f"seat {waiting[0]} has yet to choose", _stage(state))
        if not waiting and (state.get("opening") or "hands" not in state):
            return self._failed(Symptom.NO_START, "play begins", _stage(state))
        for seat, hand in enumerate(state["hands"]):
            allowed = self._allowed(seat)
            if read_pairs("a hand", hand) not in allowed:
                return self._failed(Symptom.WRONG_HANDS, _held(seat, allowed[0]), _held(seat, hand))
        if not waiting and state["turn"] != starter:
            return self._failed(Symptom.WRONG_STARTER, f"seat {starter}", f"seat {state['turn']}")
        return None

    def _allowed(self, seat: int) -> list[Pairs]:
        """The ways in which the seat may hold its hand now, the plainest first."""
        hand = self._case.record.rounds[-1].hands[seat]
        kept, turned = [pairs(hand)], [pairs(turned_over(hand)), pairs(turned_over(hand), True)]
        if seat in self._flipped:
            # An engine may keep the choices to itself until it has them all.
            return turned + kept if self._waiting or seat in self._either_way else turned
        return kept + turned if seat in self._either_way else kept

    def _failed(self, symptom: Symptom, expected: str, actual: str) -> OpeningFailure:
        return OpeningFailure(
            case=evolve(self._case, tries=tuple(self._sent)),
            replies=tuple(self._replies),
            chosen=len(self._case.order) - len(self._waiting),
            symptom=symptom,
            expected=expected,
            actual=actual,
            log=self._session.link.log(),
        )

    def _play_plainly(self, moves: tuple[Entry, ...]) -> None:
        """Raises `OutOfStep` if a plain deal goes as wrong. The search in play reports that."""
        record, can_flip = self._case.record, "flip" in self._session.features
        flip = tuple(sorted(self._flipped)) if can_flip else ()
        plain = RoundRecord(record.rounds[-1].hands, flip, moves)
        for step in walk(evolve(record, rounds=(*record.rounds[:-1], plain))):
            self._driver.follow(step)

    def _control_moves(self, symptom: Symptom) -> tuple[Entry, ...] | None:
        """What would show the same symptom after a plain deal. `None` if only an opening can."""
        if symptom in (Symptom.WRONG_HANDS, Symptom.WRONG_STARTER):
            return ()
        last = self._sent[-1] if self._sent else None
        if last and self._has_shown and "flip" in self._session.features:
            return Entry(LEAD), Entry(Flip(), last.seat, rejected=True)
        if last and last.move == LEAD and not self._waiting and not self._has_shown:
            return (Entry(LEAD),)
        if symptom is Symptom.CRASHED or (last and isinstance(last.move, Scout | ScoutAndShow)):
            # It may throw on every illegal move, or scout from any empty table.
            return (Entry(Scout("left", False, 0), rejected=True),)
        return None


def _stage(state: State) -> str:
    if state["over"]:
        return "the round is over"
    return "still in the opening" if state.get("opening") else f"seat {state['turn']} is on turn"


def _held(seat: int, hand: Pairs) -> str:
    return f"seat {seat} holds {pairs_text(hand)}"
