"""Taking an engine through a record, for checks that look at something other than its rules.

Nothing is blamed here. Where the engine departs from the rules, the main search reports it.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from random import Random

from attrs import evolve

from scout_rules.conformance.adapter.connection import Connection, OutOfRequests
from scout_rules.conformance.adapter.mirror import Mirror
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.protocol.cards import Pairs, pairs
from scout_rules.conformance.protocol.replies import (
    Accepted,
    PlayReply,
    Rejection,
    State,
    insist,
    read_play,
    read_state,
)
from scout_rules.conformance.protocol.requests import (
    BeginScoutAndShow,
    DealRequest,
    NextRequest,
    PlayRequest,
    ProtocolMove,
)
from scout_rules.conformance.protocol.sendable import first_obstacle
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.findings.report import Problem
from scout_rules.formats.record import Record
from scout_rules.formats.steps import DealStep, MoveStep, Step
from scout_rules.generate.deals import random_deal
from scout_rules.rules.moves import Attempt, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.turns import turned_over
from scout_rules.rules.two_players import is_duo

_MOST_HANGS, _MOST_CRASHES = 2, 20
# A kind of move that has led the engine astray so often, and mostly does, is left out of new cases.
_ENOUGH_DEPARTURES = 3


class Departed(Exception):
    """The engine no longer stands where the rules do, so this case can go no further."""


class Driver:
    """Keeps the engine's hands in the record's order, so that both mean the same by a position."""

    def __init__(self, connection: Connection, players: int) -> None:
        """`players` is any count that the engine plays."""
        self.connection = connection
        self.state: State = {}
        self._players = players
        self._mirror = Mirror(players)
        self._table: Pairs = []
        self._troubles: Counter[str] = Counter()
        self._followed: Counter[object] = Counter()
        self._departed: Counter[object] = Counter()
        self.flip_reverses = False
        if "flip" in connection.features:
            with suppress(Departed, OutOfRequests):
                self.flip_reverses = self._does_flip_reverse()

    @property
    def has_given_up(self) -> bool:
        troubles = self._troubles
        return troubles["hang"] >= _MOST_HANGS or troubles["crash"] >= _MOST_CRASHES

    def note(self, trouble: Trouble) -> None:
        self._troubles["crash" if trouble.kind == "start" else trouble.kind] += 1

    def avoids(self, step: MoveStep) -> bool:
        kind = _kind_of(step)
        return self._departed[kind] >= max(_ENOUGH_DEPARTURES, self._followed[kind])

    def follow(self, step: Step) -> State:
        """Send a deal or a whole move, legal or not. Raises `Departed`."""
        if isinstance(step, DealStep):
            return self._deal(step)
        with self._counting(step):
            before = self.state
            reply = self.send(step.seat, self.as_sent(step))
            if step.refusal is None:
                return self._expect(reply, step.after.round)
            if not isinstance(reply, Rejection) or reply.state != before:
                raise Departed
            return before

    def begin(self, step: MoveStep) -> State:
        """Send the first step of a legal Scout & Show. Raises `Departed`."""
        with self._counting(step):
            reply = self.send(step.seat, self.first_step(step))
            if not isinstance(reply, Accepted) or not reply.state.get("halfway"):
                raise Departed
            return reply.state

    def finish(self, step: MoveStep) -> State:
        """Send its second step. Raises `Departed`."""
        with self._counting(step):
            return self._expect(self.send(step.seat, second_step(step)), step.after.round)

    def send(self, seat: int, move: ProtocolMove) -> PlayReply:
        """Raises `Trouble`."""
        message = self.connection.ask(PlayRequest(seat, move))
        reply = read_play(message, self._players, "game" in self.connection.features)
        if isinstance(reply, Accepted | Rejection) and reply.state is not None:
            self.state = _tidied(reply.state)
            return evolve(reply, state=self.state)
        return reply

    def as_sent(self, step: MoveStep) -> Attempt:
        """The move, with its end swapped if the engine has laid the set down reversed."""
        position = step.before.round
        self._mirror.table = self._table != pairs(position.table)
        return self._mirror.translate(step.move, step.seat, position)

    def first_step(self, step: MoveStep) -> BeginScoutAndShow:
        move = self.as_sent(step)
        assert isinstance(move, ScoutAndShow)
        return BeginScoutAndShow.of(move)

    def agree(self, position: Round) -> State:
        """The engine's state, if its cards and turn are those of this position."""
        state = self.state
        if state["over"] != position.is_over or state.get("halfway"):
            raise Departed
        if not position.is_over:
            table = pairs(position.table)
            has_hands = state["hands"] == [pairs(hand) for hand in position.hands]
            has_table = state["table"] in (table, table[::-1])
            if not has_hands or not has_table or state["turn"] != position.turn:
                raise Departed
            self._table = state["table"]
        return state

    def _expect(self, reply: PlayReply, position: Round) -> State:
        if not isinstance(reply, Accepted):
            raise Departed
        return self.agree(position)

    def _deal(self, step: DealStep) -> State:
        hands, flip = step.source.hands, step.source.flip
        if self.flip_reverses:
            hands = tuple(hand[::-1] if seat in flip else hand for seat, hand in enumerate(hands))
        self._players, self._mirror = len(hands), Mirror(len(hands))
        is_first = not step.before.rounds
        self._ask(
            DealRequest(hands, step.after.first, flip) if is_first else NextRequest(hands, flip)
        )
        return self.agree(step.after.round)

    def _does_flip_reverse(self) -> bool:
        hands = random_deal(self._players, "shuffled", Random(0))
        self._ask(DealRequest(hands, 0, (0,)))
        return bool(self.state.get("hands", [None])[0] == pairs(turned_over(hands[0])[::-1]))

    def _ask(self, request: DealRequest | NextRequest) -> None:
        try:
            reply = insist(self.connection.ask(request), "deal")
            has_game = "game" in self.connection.features
            self.state = _tidied(read_state(reply, self._players, has_game))
        except Trouble as trouble:
            self.note(trouble)
            raise Departed from None

    @contextmanager
    def _counting(self, step: MoveStep) -> Iterator[None]:
        try:
            yield
        except (Departed, Trouble) as cause:
            if isinstance(cause, Trouble):
                self.note(cause)
            self._departed[_kind_of(step)] += 1
            raise Departed from None
        self._followed[_kind_of(step)] += 1


def second_step(step: MoveStep) -> Show:
    assert isinstance(step.move, ScoutAndShow)
    return Show(step.move.start, step.move.count)


def _kind_of(step: MoveStep) -> object:
    clause = step.refusal.clause if step.refusal else None
    scouted = step.scout and (step.scout.end, step.scout.turned, bool(step.scout.rest))
    return is_duo(step.before.round.players), type(step.move), clause, scouted


def _tidied(state: State) -> State:
    """Some languages write an empty table as null, and winners come in any order."""
    if "table" in state and state["table"] is None:
        return {**state, "table": []}
    return {**state, "winners": sorted(state["winners"])} if "winners" in state else state


def unplayable(record: Record, connection: Connection, needs: Collection[str]) -> str | None:
    """Why this record cannot be sent as it stands to an engine that also `needs` these features."""
    if record.players not in connection.hello.players:
        return f"the engine does not play with {record.players} players"
    is_needed = {
        **dict.fromkeys(needs, True),
        "short_hands": record.short_hands,
        "first": record.first != 0,
        "flip": any(played.flip for played in record.rounds),
        "game": len(record.rounds) > 1,
    }
    for feature in is_needed:
        if is_needed[feature] and feature not in connection.features:
            return f'it needs the feature "{feature}"'
    return first_obstacle(record, connection.features)


def not_replayed(reason: str) -> Outcome:
    message = f"Nothing was checked: the record cannot be replayed, because {reason}."
    return Outcome(problems=[Problem(message)])
