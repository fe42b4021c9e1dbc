"""The reference engine as an `Engine`, with every feature and field."""

from collections.abc import Mapping
from random import Random
from typing import Any

from attrs import asdict, evolve

from scout_rules._arguments import one_of, ordered, seat_of
from scout_rules.conformance.protocol.cards import pairs
from scout_rules.conformance.protocol.engine import Hands, Rejected
from scout_rules.conformance.protocol.requests import (
    FEATURES,
    BeginScoutAndShow,
    Cancel,
    ProtocolMove,
    read_move,
    write_move,
)
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.json.stored import to_data
from scout_rules.rules.cards import Deal
from scout_rules.rules.cards_like import as_hands
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Show
from scout_rules.rules.position import READINGS, EmptiedTable
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import PLAYER_COUNTS, hand_size
from scout_rules.rules.views import view


class ReferenceEngine:
    """What `scout-rules serve` runs. Subclass it to try the checker on a fault of your own.

    It has every feature, and so has a subclass unless it sets its own `features`.
    """

    name = "scout_rules reference"
    players: tuple[int, ...] = PLAYER_COUNTS
    features: tuple[str, ...] = FEATURES

    def __init__(self, emptied_table: EmptiedTable = "ends") -> None:
        self._game = GameSoFar(emptied_table=one_of("emptied_table", emptied_table, READINGS))
        self._first_step: BeginScoutAndShow | None = None
        self._random = Random()
        self.readings = {"emptied-table": emptied_table}

    def deal(self, hands: Hands, first: int, flip: list[int], opening: bool = False) -> None:
        deal = as_hands(hands)
        short_hands = any(len(hand) != hand_size(len(deal)) for hand in deal)
        new = GameSoFar(first, self._game.emptied_table, short_hands)
        self._game, self._first_step = _next_round(new, deal, flip, opening), None

    def next(self, hands: Hands, flip: list[int], opening: bool = False) -> None:
        self._game = _next_round(self._dealt(), as_hands(hands), flip, opening)

    def play(self, seat: int, move: dict[str, Any]) -> None:
        game, attempt = self._dealt(), read_move(move)
        try:
            if self._first_step is not None:
                self._play_halfway(self._first_step, seat, attempt)
            elif isinstance(attempt, BeginScoutAndShow):
                if not attempt.winning_shows(game.round, seat):
                    raise Rejected("no show could complete this Scout & Show")
                self._first_step = attempt
            elif isinstance(attempt, Cancel):
                raise Rejected("there is no Scout & Show to cancel")
            else:
                self._game = game.play(attempt, seat)
        except IllegalMove as refusal:
            raise Rejected(str(refusal)) from None

    def state(self) -> Mapping[str, Any]:
        snapshot = self._dealt().snapshot()
        state = asdict(snapshot, recurse=False, filter=lambda _, value: value is not None)
        if not snapshot.over:
            state |= {"hands": [*map(pairs, state["hands"])], "table": pairs(state["table"])}
        if self._game.round.opening:
            return {**state, "opening": True}
        return {**state, "halfway": True} if self._first_step else state

    def moves(self) -> list[dict[str, Any]]:
        return list(map(write_move, legal_moves(self._dealt().round)))

    def shuffle(self, players: int) -> list[Hands]:
        deals = deals_from_seed(players, self._random.getrandbits(128))
        return [[*map(pairs, hands)] for hands in deals]

    def view(self, seat: int) -> Any:
        """The seat's `View` of the round, as JSON data."""
        return to_data(view(self._dealt().round, seat))

    def _play_halfway(self, first_step: BeginScoutAndShow, seat: int, move: ProtocolMove) -> None:
        """The card stays on the table until the show wins, so there is nothing to take back."""
        if isinstance(move, Show):
            self._game = self._game.play(first_step.with_show(move.start, move.count), seat)
        elif not isinstance(move, Cancel) or seat != self._game.round.turn:
            raise Rejected("a Scout & Show has begun: its player must show, or cancel")
        self._first_step = None

    def _dealt(self) -> GameSoFar:
        if not self._game.rounds:
            raise ValueError('there is no game yet: send "deal" first')
        return self._game


def _next_round(game: GameSoFar, deal: Deal, flip: list[int], opening: bool) -> GameSoFar:
    game = game.deal(deal, [seat_of("flip", seat, len(deal)) for seat in ordered("flip", flip)])
    # Everyone has kept their hand, which changes nothing but how many have yet to choose.
    return game.at(evolve(game.round, opening=len(deal))) if opening else game
