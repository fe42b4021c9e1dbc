"""The engine's side of the protocol, for engines that are written in Python."""

import json
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from typing import Any, BinaryIO, Protocol, TypeAlias

from scout_rules.conformance.protocol.requests import PROTOCOL

Hands: TypeAlias = list[list[list[int]]]
"""By seat, the cards from left to right, each `[up, down]`."""


class Rejected(Exception):
    """Raise this from `Engine.play` to refuse a move on purpose.

    Pass `rolled_back=False` if half of a Scout & Show has been made and cannot be taken back.
    """

    def __init__(self, reason: str = "", *, rolled_back: bool = True) -> None:
        super().__init__(reason)
        self.rolled_back = rolled_back


class Engine(Protocol):
    """What the checker needs of a Python engine. Moves and states are the protocol's JSON data.

    Four features need a method each: `moves()` returns the legal moves, `next(hands, flip)`
    starts the next round for `game`, `shuffle(players)` returns each round's hands for `dealer`,
    and `view(seat)` returns all that the seat is given for `views`. With `steps`, `play` takes
    Scout & Show both whole and in two steps. With `opening`, `deal` and `next` may be given the
    keyword `opening=True`, and `play` then takes each seat's choice.

    A `name` and a `readings` mapping are optional.
    Raise `NotImplementedError` for what the engine cannot express. Any other exception is
    reported as the engine's error.
    """

    @property
    def players(self) -> Sequence[int]:
        """The player counts that the engine plays."""

    @property
    def features(self) -> Sequence[str]:
        """The protocol's features that it has."""

    def deal(self, hands: Hands, first: int, flip: list[int]) -> None:
        """Start a new game with these hands, ready for the first show."""

    def play(self, seat: int, move: dict[str, Any]) -> None:
        """Make the move, or raise `Rejected`."""

    def state(self) -> Mapping[str, Any]:
        """The protocol's state."""


def answer(engine: Engine, request: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return _answer(engine, request)
    except NotImplementedError as error:
        return {"unsupported": str(error) or "not implemented"}
    except (Exception, SystemExit) as error:
        log = "".join(traceback.format_exception(error, limit=-4))
        return {"error": f"{type(error).__name__}: {error}", "log": log}


def _answer(engine: Any, request: Mapping[str, Any]) -> dict[str, Any]:
    def given(key: str) -> Any:
        if request.get(key) is None:
            raise ValueError(f'the request has no "{key}"')
        return request[key]

    flip = [] if request.get("flip") is None else request["flip"]
    opening = {"opening": True} if request.get("opening") is True else {}
    match given("op"):
        case "hello":
            return _hello(engine)
        case "deal":
            first = 0 if request.get("first") is None else request["first"]
            engine.deal(given("hands"), first, flip, **opening)
        case "next":
            engine.next(given("hands"), flip, **opening)
        case "play":
            try:
                engine.play(given("seat"), given("move"))
            except Exception as error:
                if not _is_refusal(error):
                    raise
                if not getattr(error, "rolled_back", True):
                    return {"rejected": str(error)}
                return {"rejected": str(error), "state": dict(engine.state())}
        case "moves":
            return {"moves": list(engine.moves())}
        case "shuffle":
            return {"rounds": list(engine.shuffle(given("players")))}
        case "view" if hasattr(engine, "view"):
            return {"view": engine.view(given("seat"))}
        case other:
            raise NotImplementedError(f"there is no op {other!r}")
    return {"state": dict(engine.state())}


def _is_refusal(error: Exception) -> bool:
    """By name, because the template cannot import `Rejected` and so has a class of its own."""
    return any(kind.__name__ == Rejected.__name__ for kind in type(error).__mro__)


def _hello(engine: Any) -> dict[str, Any]:
    readings = getattr(engine, "readings", None)
    return {
        "protocol": PROTOCOL,
        "name": getattr(engine, "name", type(engine).__name__),
        "players": list(engine.players),
        "features": list(engine.features),
        **({"readings": dict(readings)} if readings else {}),
    }


def as_json(reply: Mapping[str, Any]) -> str:
    try:
        return _encode(reply)
    except (TypeError, ValueError) as error:
        return json.dumps({"id": reply.get("id"), "error": f"the reply is not JSON data: {error}"})


def _from_numpy(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"it holds a {type(value).__name__}")
    return value.tolist()


_encode = json.JSONEncoder(separators=(",", ":"), default=_from_numpy).encode


def serve(
    engine: Engine, requests: BinaryIO | None = None, replies: BinaryIO | None = None
) -> None:
    """Speak the protocol until the input ends; by default on standard input and output."""
    replies = replies or sys.stdout.buffer
    # An engine's unfinished line of logging would otherwise run into a reply.
    with redirect_stdout(sys.stderr):
        for line in requests or sys.stdin.buffer:
            if line.strip():
                replies.write(as_json(_reply_to(engine, line)).encode() + b"\n")
                replies.flush()


def _reply_to(engine: Engine, line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"id": None, "error": f"the request is not JSON: {error}"}
    if not isinstance(request, dict):
        return {"id": None, "error": "the request is not a JSON object"}
    return {"id": request.get("id"), **answer(engine, request)}
