"""What an engine may answer. Only the shape is checked here: the rules say what is right."""

import json
from typing import Any, TypeAlias

from attrs import frozen

from scout_rules.conformance.protocol.cards import Pairs
from scout_rules.conformance.protocol.errors import Malformed, Unanswered
from scout_rules.conformance.protocol.requests import PROTOCOL, Message
from scout_rules.formats.errors import FormatError, excerpt
from scout_rules.formats.json.structure import read_readings
from scout_rules.rules.position import EmptiedTable

COUNTERS = ("captured", "chips", "can_scout_and_show")

State: TypeAlias = dict[str, Any]
"""The fields of the protocol's state that an engine gave, and that count at that moment."""


@frozen
class Hello:
    name: str
    players: tuple[int, ...]
    features: tuple[str, ...]
    emptied_table: EmptiedTable | None


@frozen
class Accepted:
    state: State


@frozen
class Rejection:
    reason: str
    state: State | None
    """`None` if the engine cannot take back half of a Scout & Show."""


@frozen
class Unsupported:
    reason: str


@frozen
class EngineError:
    reason: str


@frozen
class MovesReply:
    moves: list[Any]
    """As JSON data, which is compared faster than it is read."""


@frozen
class ShuffleReply:
    rounds: list[list[Pairs]]
    """For each round, the hands by seat."""


@frozen
class ViewReply:
    view: Any
    """Any JSON data."""


PlayReply: TypeAlias = Accepted | Rejection | Unsupported | EngineError


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


parse_reply = json.JSONDecoder(parse_float=_number).decode
"""JSON has one kind of number, so `2.0` is the integer 2."""


def engine_text(value: object) -> str:
    return excerpt(value if isinstance(value, str) else json.dumps(value), 200)


def reply_text(reply: PlayReply) -> str:
    if isinstance(reply, Accepted | Rejection):
        verdict = "accepted" if isinstance(reply, Accepted) else "rejected"
        if reply.state is None:
            return f"{verdict}, with no state"
        return f"{verdict}, and halfway" if reply.state.get("halfway") else verdict
    verdict = "unsupported" if isinstance(reply, Unsupported) else "error"
    return f"{verdict}: {reply.reason.rstrip('.')}"


def complaint(reply: Message, *keys: str) -> tuple[str, str] | None:
    """Which of `error`, `unsupported` and `rejected` the reply has, and its text."""
    for key in keys or ("error", "unsupported", "rejected"):
        if reply.get(key) is not None and reply[key] is not False:
            return key, engine_text(reply[key])
    return None


def insist(reply: Message, op: str) -> Message:
    if found := complaint(reply):
        raise Unanswered(op, *found)
    return reply


def read_hello(reply: Message) -> Hello:
    insist(reply, "hello")
    if type(reply.get("protocol")) is not int or reply["protocol"] != PROTOCOL:
        raise Malformed('"protocol"', f"{PROTOCOL}, this checker's version", reply.get("protocol"))
    features = [] if reply.get("features") is None else reply["features"]
    _list_of(int, "players", reply.get("players"))
    _list_of(str, "features", features)
    readings = reply.get("readings")
    try:
        known = (
            {"emptied-table": readings.get("emptied-table")} if type(readings) is dict else readings
        )
        reading = None if readings is None else read_readings(known)
    except FormatError:
        raise Malformed('"readings"', 'like {"emptied-table": "continues"}', readings) from None
    name = engine_text(reply.get("name") or "the engine")
    return Hello(name, tuple(reply["players"]), tuple(features), reading)


def read_play(reply: Message, players: int, has_game: bool, in_opening: bool = False) -> PlayReply:
    match complaint(reply):
        case "error", reason:
            return EngineError(reason)
        case "unsupported", reason:
            return Unsupported(reason)
        case "rejected", reason if reply.get("state") is None:
            return Rejection(reason, None)
        case "rejected", reason:
            return Rejection(reason, read_state(reply, players, has_game, in_opening))
    return Accepted(read_state(reply, players, has_game, in_opening))


def read_moves(reply: Message) -> MovesReply | Unsupported:
    if found := complaint(reply, "unsupported"):
        return Unsupported(found[1])
    moves = insist(reply, "moves").get("moves")
    if type(moves) is not list:
        raise Malformed('"moves"', "a list", moves)
    return MovesReply(moves)


def read_shuffle(reply: Message, players: int) -> ShuffleReply | Unsupported:
    if found := complaint(reply, "unsupported"):
        return Unsupported(found[1])
    rounds = insist(reply, "shuffle").get("rounds")
    if type(rounds) is not list or not rounds:
        raise Malformed('"rounds"', "a list of one or more deals", rounds)
    for hands in rounds:
        if type(hands) is not list or len(hands) != players:
            raise Malformed('a deal in "rounds"', f"a list of {players} hands", hands)
    return ShuffleReply([[read_pairs("a hand", hand) for hand in hands] for hands in rounds])


def read_view(reply: Message) -> ViewReply | Unsupported:
    if found := complaint(reply, "unsupported"):
        return Unsupported(found[1])
    if "view" not in insist(reply, "view"):
        raise Malformed('"view"', "all that the seat is given", None)
    return ViewReply(reply["view"])


def read_state(reply: Message, players: int, has_game: bool, in_opening: bool = False) -> State:
    """The fields that count. Cards are checked later, if they differ from those expected.

    The field `opening` counts only `in_opening`: in a round that was dealt with that key.
    """
    state = reply.get("state")
    if type(state) is not dict:
        raise Malformed('"state"', "an object", state)
    if type(state.get("over")) is not bool:
        raise Malformed('"over"', "true or false", state.get("over"))
    if state["over"]:
        return _read_ending(state, players, has_game)
    hands, turn = state.get("hands"), state.get("turn")
    if type(turn) is int and state.get("halfway") is True:
        return {"over": False, "turn": turn, "halfway": True}
    if type(hands) is not list or len(hands) != players:
        raise Malformed('"hands"', f"a list of {players} hands", hands)
    if in_opening and state.get("opening") is True:
        return {"over": False, "hands": hands, "opening": True}
    if type(turn) is not int:
        raise Malformed('"turn"', "an integer", turn)
    read = {"over": False, "hands": hands, "table": state.get("table"), "turn": turn}
    for key in COUNTERS:
        if state.get(key) is not None:
            kind = bool if key == "can_scout_and_show" else int
            read[key] = _list_of(kind, key, state[key], players)
    return read


def _read_ending(state: Message, players: int, has_game: bool) -> State:
    read = {"over": True, "scores": _list_of(int, "scores", state.get("scores"), players)}
    if has_game:
        read["totals"] = _list_of(int, "totals", state.get("totals"), players)
        read["game_over"] = state.get("game_over")
        if type(read["game_over"]) is not bool:
            raise Malformed('"game_over"', "true or false", read["game_over"])
        if read["game_over"] and state.get("winners") is not None:
            read["winners"] = _list_of(int, "winners", state["winners"])
    return read


def _list_of(kind: type, key: str, found: Any, length: int | None = None) -> Any:
    if (
        type(found) is not list
        or not {kind}.issuperset(map(type, found))
        or length not in (None, len(found))
    ):
        noun = {int: "integers", bool: "booleans", str: "strings"}[kind]
        raise Malformed(f'"{key}"', f"a list of {length} {noun}".replace("None ", ""), found)
    return found


def read_pairs(what: str, found: Any) -> Pairs:
    if type(found) is not list:
        raise Malformed(what, "a list of cards", found)
    for card in found:
        if not (type(card) is list and len(card) == 2 and type(card[0]) is type(card[1]) is int):
            raise Malformed(f"a card in {what}", "a pair of integers, [up, down]", card)
    return found
