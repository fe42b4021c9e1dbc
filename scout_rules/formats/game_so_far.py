"""A game whose deals arrive one at a time, as they do in a record and in the protocol."""

from __future__ import annotations

from collections.abc import Collection

from attrs import frozen

from scout_rules.formats.record import Snapshot
from scout_rules.rules._checks.arguments import seat_of
from scout_rules.rules.cards import Deal
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.game import totals_of, winners_of
from scout_rules.rules.moves import Attempt, Flip, Keep
from scout_rules.rules.passage import set_up, starter_of
from scout_rules.rules.play import take_turn
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import check_deal, reserve_after
from scout_rules.rules.two_players import check_from_reserve


@frozen
class GameSoFar:
    first: int = 0
    emptied_table: EmptiedTable = "ends"
    short_hands: bool = False
    rounds: tuple[Round, ...] = ()
    """The latest position of each round that has been dealt."""

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def is_over(self) -> bool:
        return bool(self.rounds) and self.round.is_over and len(self.rounds) == self.round.players

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [position.scores for position in self.rounds if position.is_over]
        return totals_of(scores, self.round.players)

    def deal(self, hands: Deal, flip: Collection[int] = ()) -> GameSoFar:
        """The next round, with its opening choices made. Raises `InvalidPosition`."""
        players = len(hands)
        if self.rounds:
            self._check_next(players)
        check_deal(hands, self.short_hands)
        if self.rounds and self.round.reserve:
            check_from_reserve(hands, self.round.reserve)
        has_reserve = players == 2 and not self.rounds and not self.short_hands
        first = starter_of(seat_of("first", self.first, players), len(self.rounds), players)
        position = set_up(
            hands, first, self.emptied_table, reserve_after(hands) if has_reserve else ()
        )
        while position.opening:
            position = take_turn(position, Flip() if position.turn in flip else Keep())
        return self._with((*self.rounds, position))

    def _check_next(self, players: int) -> None:
        number, seats = len(self.rounds), self.round.players
        if not self.round.is_over:
            raise InvalidPosition("END-4", f"round {number} has not ended, so no deal may follow")
        if number == seats:
            raise InvalidPosition("GAME-1", f"the game is over after {number} rounds")
        if players != seats:
            raise InvalidPosition("GAME-1", f"the game has {seats} players, not {players}")

    def play(self, move: Attempt, seat: int | None = None) -> GameSoFar:
        return self._with((*self.rounds[:-1], take_turn(self.rounds[-1], move, seat)))

    def _with(self, rounds: tuple[Round, ...]) -> GameSoFar:
        return GameSoFar(self.first, self.emptied_table, self.short_hands, rounds)

    def snapshot(self) -> Snapshot:
        """The protocol's state, with every optional field."""
        position = self.round
        if position.is_over:
            return Snapshot(
                over=True,
                scores=position.scores,
                totals=self.totals,
                game_over=self.is_over,
                winners=winners_of(self.totals) if self.is_over else None,
            )
        return Snapshot(
            over=False,
            hands=position.hands,
            table=position.table,
            turn=position.turn,
            captured=tuple(map(len, position.captured)),
            chips=position.chips,
            can_scout_and_show=position.can_scout_and_show,
        )
