"""A greeted engine: what it may be sent, how much more, and how long its crashes are borne."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from scout_rules.conformance.adapter.link import Link
from scout_rules.conformance.adapter.mirror import Mirror
from scout_rules.conformance.protocol.errors import AdapterError, Malformed
from scout_rules.conformance.protocol.replies import (
    PlayReply,
    State,
    insist,
    read_hello,
    read_play,
    read_state,
)
from scout_rules.conformance.protocol.requests import (
    DealRequest,
    HelloRequest,
    Message,
    NextRequest,
    PlayRequest,
    ProtocolMove,
    Request,
)
from scout_rules.formats.steps import DealStep
from scout_rules.rules.cards import Deal
from scout_rules.rules.position import EmptiedTable

# A run puts up with 60 crashes, or 3 hangs. Each costs a restart of the adapter.
_PATIENCE = 60
_COSTS = {"start": _PATIENCE, "hang": 20, "crash": 1}
_REQUESTS_BETWEEN_PROGRESS = 50


class OutOfRequests(Exception):
    """It ends the innermost `Session.budget` block."""


class Session:
    def __init__(self, link: Link, emptied_table: EmptiedTable | None, budget: int) -> None:
        """Greet the engine. Raises `AdapterError`."""
        self.link = link
        self.hello = read_hello(link.ask(HelloRequest().data()))
        self.emptied_table: EmptiedTable = emptied_table or self.hello.emptied_table or "ends"
        self.features = set(self.hello.features)
        """Less any that turn out to be unsupported."""
        self.reported: set[str] = set()
        """The optional fields that the engine has been seen to report."""
        self.cannot_roll_back = False
        self.mirror = Mirror(0)
        """Of the round that was dealt last."""
        self._has_opened = False
        """That round was dealt with `opening`."""

        self.requests = 1
        self.whole_budget = self._limit = budget
        self.on_progress: Callable[[int], None] = lambda requests: None
        self.has_hung = False
        self._patience = _PATIENCE

    @property
    def left(self) -> int:
        """How many more requests the innermost budget allows."""
        return max(0, self._limit - self.requests)

    @property
    def has_given_up(self) -> bool:
        """The adapter has failed too often for a search to go on."""
        return self._patience <= 0

    @contextmanager
    def budget(self, requests: int) -> Iterator[None]:
        """End the block when it has sent so many requests, or all that an outer block has left."""
        outer = self._limit
        self._limit = min(outer, self.requests + requests)
        try:
            with suppress(OutOfRequests):
                yield
        finally:
            self._limit = outer

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """A crash that is brought about on purpose does not try the session's patience."""
        patience = self._patience
        try:
            yield
        finally:
            self._patience = patience

    def ask(self, request: Request) -> Message:
        """Raises `OutOfRequests` and `AdapterError`, as all that follows does."""
        if self.requests >= self._limit:
            raise OutOfRequests
        self.requests += 1
        if self.requests % _REQUESTS_BETWEEN_PROGRESS == 0:
            self.on_progress(self.requests)
        try:
            return self.link.ask(request.data())
        except AdapterError as error:
            self._patience -= _COSTS.get(error.kind, 0)
            self.has_hung |= error.kind in ("hang", "start")
            raise

    def deal(self, step: DealStep, hands: Deal | None = None, opening: bool = False) -> State:
        """Start the step's round: with its own hands, unless others are given.

        With `opening` it stops before anyone has chosen.
        """
        hands, flip = hands or step.source.hands, () if opening else step.source.flip
        if step.before.rounds:
            reply = insist(self.ask(NextRequest(hands, flip, opening)), "next")
        else:
            reply = insist(self.ask(DealRequest(hands, step.after.first, flip, opening)), "deal")
        state = read_state(reply, len(hands), "game" in self.features, "opening" in self.features)
        if state.get("opening") and not opening:
            raise Malformed('"opening"', "false after a deal that makes every choice", True)
        self.mirror, self._has_opened = Mirror(len(hands)), opening
        self.mirror.see_deal(step, state)
        return state

    def play(self, seat: int, move: ProtocolMove) -> PlayReply:
        """The move is sent as it is. `mirror.translate` makes one of the reference's fit."""
        reply, players = self.ask(PlayRequest(seat, move)), len(self.mirror.hands)
        return read_play(reply, players, "game" in self.features, self._has_opened)
