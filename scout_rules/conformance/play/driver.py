"""Taking an engine through a record, for probes that look at something other than its rules.

Nothing is blamed here. Where the engine leaves the rules, the probe of play reports it.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.protocol.replies import Accepted, PlayReply, Rejection, State
from scout_rules.conformance.protocol.requests import BeginScoutAndShow, ProtocolMove
from scout_rules.conformance.protocol.two_steps import second_step_of
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import RoundRecord
from scout_rules.formats.steps import DealStep, MoveStep, Step, deal_step
from scout_rules.generate.deals import random_deal
from scout_rules.rules.moves import Attempt, Flip, Keep, ScoutAndShow
from scout_rules.rules.two_players import is_duo

# A kind of move that has led the engine astray so often, and mostly does, is left out of new cases.
_ENOUGH_TO_AVOID = 3


class OutOfStep(Exception):
    """The engine no longer stands where the rules do, so this case can go no further."""


class Driver:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.state: State = {}
        self.flip_reverses = None if "flip" in session.features else False
        """If so, a hand that will be turned over is dealt reversed. It then lies as in the record,
        so that twins are sent the same moves. `None` until the first deal."""
        self._followed: Counter[object] = Counter()
        self._lost: Counter[object] = Counter()

    def avoids(self, step: MoveStep) -> bool:
        if not self._lost:
            return False
        kind = _kind_of(step)
        return self._lost[kind] >= max(_ENOUGH_TO_AVOID, self._followed[kind])

    def follow(self, step: Step) -> State:
        """Send a deal or a whole move, legal or not. Raises `OutOfStep`."""
        if isinstance(step, DealStep):
            self._deal(step)
            return self.agree(step)
        with self._counting(step):
            before = self.state
            reply = self.send(step.seat, self.as_sent(step))
            if step.refusal is None:
                return self._expect(reply, step)
            if not isinstance(reply, Rejection) or reply.state != before:
                raise OutOfStep
            return before

    def open(self, step: DealStep) -> Iterator[int]:
        """Send a deal and then each choice. Yields how many have chosen, from none to all."""
        starter, players = step.after.round.turn, step.after.round.players
        self._deal(step, opening=True)
        for chosen in range(players):
            if not self.state.get("opening"):
                raise OutOfStep
            seat = self.state["turn"] = (starter + chosen) % players
            yield chosen
            try:
                reply = self.send(seat, Flip() if seat in step.source.flip else Keep())
            except AdapterError:
                raise OutOfStep from None
            if not isinstance(reply, Accepted):
                raise OutOfStep
        self.agree(step)
        yield players

    def begin(self, step: MoveStep) -> None:
        """Send the first step of a legal Scout & Show. Raises `OutOfStep`."""
        with self._counting(step):
            reply = self.send(step.seat, self.first_step(step))
            if not isinstance(reply, Accepted) or not reply.state.get("halfway"):
                raise OutOfStep

    def finish(self, step: MoveStep) -> None:
        """Send its second step. Raises `OutOfStep`."""
        with self._counting(step):
            self._expect(self.send(step.seat, second_step_of(step)), step)

    def send(self, seat: int, move: ProtocolMove) -> PlayReply:
        """Raises `AdapterError`."""
        reply = self.session.play(seat, move)
        if isinstance(reply, Accepted | Rejection) and reply.state is not None:
            self.state = _tidy(reply.state)
        return reply

    def as_sent(self, step: MoveStep) -> Attempt:
        """The move, with its end swapped if the engine has laid the set down reversed."""
        return self.session.mirror.translate(step.move, step.seat, step.before.round)

    def first_step(self, step: MoveStep) -> BeginScoutAndShow:
        move = self.as_sent(step)
        assert isinstance(move, ScoutAndShow)
        return BeginScoutAndShow.of(move)

    def agree(self, step: Step) -> State:
        """The engine's state, if its cards and turn are those after this step."""
        state, position, mirror = self.state, step.after.round, self.session.mirror
        is_midway = state.get("halfway") or state.get("opening")
        if state["over"] != position.is_over or is_midway or any(mirror.hands):
            raise OutOfStep
        if not position.is_over:
            if isinstance(step, MoveStep):
                mirror.see_move(step, state)
            if state["turn"] != position.turn or not mirror.has_cards(position, state):
                raise OutOfStep
        return state

    def _expect(self, reply: PlayReply, step: MoveStep) -> State:
        if not isinstance(reply, Accepted):
            raise OutOfStep
        return self.agree(step)

    def _deal(self, step: DealStep, opening: bool = False) -> None:
        hands, flip = step.source.hands, step.source.flip
        try:
            if self.flip_reverses is None:
                self.flip_reverses = self._does_flip_reverse(len(hands))
            if self.flip_reverses:
                hands = tuple(hand[::-1] if at in flip else hand for at, hand in enumerate(hands))
            self.state = _tidy(self.session.deal(step, hands, opening))
        except AdapterError:
            raise OutOfStep from None

    def _does_flip_reverse(self, players: int) -> bool:
        played = RoundRecord(random_deal(players, "shuffled", Random(0)), flip=(0,))
        try:
            self.session.deal(deal_step(GameSoFar(), played))
        except AdapterError:
            return False
        return self.session.mirror.hands[0]

    @contextmanager
    def _counting(self, step: MoveStep) -> Iterator[None]:
        try:
            yield
        except (OutOfStep, AdapterError):
            self._lost[_kind_of(step)] += 1
            raise OutOfStep from None
        self._followed[_kind_of(step)] += 1


def _kind_of(step: MoveStep) -> object:
    clause = step.refusal.clause if step.refusal else None
    scouted = step.scout and (step.scout.end, step.scout.turned, bool(step.scout.rest))
    return is_duo(step.before.round.players), type(step.move), clause, scouted


def _tidy(state: State) -> State:
    """In place. Some languages write an empty table as null, and winners come in any order."""
    if state.get("table", []) is None:
        state["table"] = []
    if "winners" in state:
        state["winners"].sort()
    return state
