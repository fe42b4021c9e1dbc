"""A game whose deals arrive one at a time, as they do in a record and in the protocol.

It states no rule: `rules/passage.py` takes it from round to round, as it does a `Game`.
"""

from __future__ import annotations

from collections.abc import Collection

from attrs import define, evolve

from scout_rules._arguments import seat_of
from scout_rules.formats.record import Snapshot
from scout_rules.rules.cards import Deal
from scout_rules.rules.game import totals_of, winners_of
from scout_rules.rules.moves import Attempt, Flip, Keep
from scout_rules.rules.passage import check_next_deal, is_game_over, next_round
from scout_rules.rules.play import take_turn
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round


@define
class GameSoFar:
    """Nothing changes one. It is not frozen only because one is built for every move."""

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
        return is_game_over(self.rounds)

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [position.scores for position in self.rounds if position.is_over]
        return totals_of(scores, self.round.players)

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over."""
        return winners_of(self.totals) if self.is_over else ()

    def deal(self, hands: Deal, flip: Collection[int] = ()) -> GameSoFar:
        """The next round, with its opening choices made. Raises `InvalidPosition`."""
        check_next_deal(self.rounds, hands, self.short_hands)
        first = seat_of("first", self.first, len(hands))
        position = next_round(self.rounds, hands, first, self.emptied_table, self.short_hands)
        while position.opening:
            position = take_turn(position, Flip() if position.turn in flip else Keep())
        return evolve(self, rounds=(*self.rounds, position))

    def play(self, move: Attempt, seat: int | None = None) -> GameSoFar:
        return self.at(take_turn(self.round, move, seat))

    def at(self, position: Round) -> GameSoFar:
        """The same game, with its latest round at this position."""
        rounds = (*self.rounds[:-1], position)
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
                winners=self.winners or None,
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
