"""The reference engine as an `Engine`, with every feature and field."""

from collections.abc import Mapping
from random import Random
from typing import Any

from attrs import asdict

from scout_rules.conformance.protocol.cards import hands_of, pairs
from scout_rules.conformance.protocol.engine import Hands, Rejected
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.json.structure import move_data, read_loose_move
from scout_rules.rules._checks.arguments import one_of, ordered, seat_of
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.position import READINGS, EmptiedTable
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import PLAYER_COUNTS, hand_size

FEATURES = (
    *("moves", "game", "dealer", "first", "flip", "short_hands"),
    *("gapped_show", "middle_scout", "out_of_turn"),
)


class ReferenceEngine:
    """What `scout-rules serve` runs. Subclass it to try the checker on a fault of your own."""

    name = "scout_rules reference"
    players: tuple[int, ...] = PLAYER_COUNTS
    features: tuple[str, ...] = FEATURES

    def __init__(self, emptied_table: EmptiedTable = "ends") -> None:
        self._sitting = GameSoFar(emptied_table=one_of("emptied_table", emptied_table, READINGS))
        self._random = Random()
        self.readings = {"emptied-table": emptied_table}

    def deal(self, hands: Hands, first: int, flip: list[int]) -> None:
        deal = hands_of(hands)
        short_hands = any(len(hand) != hand_size(len(deal)) for hand in deal)
        new = GameSoFar(first, self._sitting.emptied_table, short_hands)
        self._sitting = new.deal(deal, _seats(flip, len(deal)))

    def next(self, hands: Hands, flip: list[int]) -> None:
        self._sitting = self._dealt().deal(hands_of(hands), _seats(flip, len(hands)))

    def play(self, seat: int, move: dict[str, Any]) -> None:
        try:
            self._sitting = self._dealt().play(read_loose_move(move), seat)
        except IllegalMove as refusal:
            raise Rejected(str(refusal)) from None

    def state(self) -> Mapping[str, Any]:
        snapshot = self._dealt().snapshot()
        state = asdict(snapshot, recurse=False, filter=lambda _, value: value is not None)
        if not snapshot.over:
            state |= {"hands": [*map(pairs, state["hands"])], "table": pairs(state["table"])}
        return state

    def moves(self) -> list[dict[str, Any]]:
        return list(map(move_data, legal_moves(self._dealt().round)))

    def shuffle(self, players: int) -> list[Hands]:
        deals = deals_from_seed(players, self._random.getrandbits(128))
        return [[*map(pairs, hands)] for hands in deals]

    def _dealt(self) -> GameSoFar:
        if not self._sitting.rounds:
            raise ValueError('there is no game yet: send "deal" first')
        return self._sitting


def _seats(flip: list[int], players: int) -> list[int]:
    return [seat_of("flip", seat, players) for seat in ordered("flip", flip)]
