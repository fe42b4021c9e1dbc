"""What the checker may ask of an engine. spec/protocol.md defines each request."""

from typing import Any, Literal, TypeAlias, get_args

from attrs import asdict, frozen

from scout_rules.conformance.protocol.cards import pairs
from scout_rules.formats.json.structure import move_data, read_loose_move
from scout_rules.formats.steps import parts_of
from scout_rules.generate.near_misses import is_illegal
from scout_rules.rules.cards import Deal
from scout_rules.rules.legal import winning_shows
from scout_rules.rules.moves import Attempt, Scout, ScoutAndShow, Show
from scout_rules.rules.position import End
from scout_rules.rules.round import Round

PROTOCOL = 1

Message: TypeAlias = dict[str, Any]
"""A request or a reply as JSON data."""

Feature: TypeAlias = Literal[
    "moves",
    "game",
    "dealer",
    "first",
    "flip",
    "short_hands",
    "gapped_show",
    "middle_scout",
    "out_of_turn",
    "views",
    "steps",
    "opening",
]
FEATURES: tuple[Feature, ...] = get_args(Feature)


@frozen
class BeginScoutAndShow:
    """The first step of a Scout & Show that is taken in two. The second is a `Show`."""

    end: End
    flip: bool
    at: int

    @classmethod
    def of(cls, move: Scout | ScoutAndShow) -> "BeginScoutAndShow":
        return cls(move.end, move.flip, move.at)

    def with_show(self, start: int, count: int) -> ScoutAndShow:
        return ScoutAndShow(self.end, self.flip, self.at, start, count)

    def winning_shows(self, position: Round, seat: int) -> tuple[Show, ...]:
        """Those that would complete a legal move. There are none if this step is illegal."""
        scout, _ = parts_of(
            Scout(self.end, self.flip, self.at), position.hands[seat], position.table
        )
        shows = winning_shows(scout.hand, scout.rest) if scout else ()
        if shows and is_illegal(position, self.with_show(shows[0].start, shows[0].count), seat):
            return ()
        return shows


@frozen
class Cancel:
    """The player gives up a Scout & Show after its first step."""


ProtocolMove: TypeAlias = Attempt | BeginScoutAndShow | Cancel


def write_move(move: ProtocolMove) -> Message:
    if isinstance(move, BeginScoutAndShow):
        return {"type": "begin_scout_and_show", **asdict(move)}
    return {"type": "cancel"} if isinstance(move, Cancel) else move_data(move)


def read_move(data: Any) -> ProtocolMove:
    """Raises `FormatError`."""
    match data:
        case {"type": "cancel"}:
            return Cancel()
        case {"type": "begin_scout_and_show", "end": end, "flip": flip, "at": at}:
            return BeginScoutAndShow.of(Scout(end, flip, at))
    return read_loose_move(data)


@frozen
class HelloRequest:
    def data(self) -> Message:
        return {"op": "hello", "protocol": PROTOCOL}


@frozen
class DealRequest:
    hands: Deal
    first: int
    flip: tuple[int, ...]
    opening: bool = False
    """Stop before anyone has chosen."""

    def data(self) -> Message:
        return {"op": "deal", **_round_data(self), "first": self.first}


@frozen
class NextRequest:
    hands: Deal
    flip: tuple[int, ...]
    opening: bool = False

    def data(self) -> Message:
        return {"op": "next", **_round_data(self)}


def _round_data(request: DealRequest | NextRequest) -> Message:
    data = {"hands": [pairs(hand) for hand in request.hands], "flip": list(request.flip)}
    return {**data, "opening": True} if request.opening else data


@frozen
class PlayRequest:
    seat: int
    move: ProtocolMove

    def data(self) -> Message:
        return {"op": "play", "seat": self.seat, "move": write_move(self.move)}


@frozen
class MovesRequest:
    def data(self) -> Message:
        return {"op": "moves"}


@frozen
class ShuffleRequest:
    players: int

    def data(self) -> Message:
        return {"op": "shuffle", "players": self.players}


@frozen
class ViewRequest:
    seat: int

    def data(self) -> Message:
        return {"op": "view", "seat": self.seat}


Request: TypeAlias = (
    HelloRequest
    | DealRequest
    | NextRequest
    | PlayRequest
    | MovesRequest
    | ShuffleRequest
    | ViewRequest
)
