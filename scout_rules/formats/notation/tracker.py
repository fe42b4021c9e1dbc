"""Keeping up with a record as it is read or written, to know which cards a move names."""

from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.notation.moves import HandAndTable
from scout_rules.formats.record import Entry, RoundRecord
from scout_rules.formats.steps import step_of


class PositionTracker:
    """It gives up at the first step on which the record and the rules disagree."""

    def __init__(self, game: GameSoFar) -> None:
        self._game = game
        self._is_lost = False

    def follow(self, source: RoundRecord | Entry) -> None:
        if not self._is_lost:
            step = step_of(self._game, source)
            self._game = step.after
            self._is_lost = not step.is_as_marked

    def cards_for(self, seat: int | None) -> HandAndTable:
        if self._is_lost or not self._game.rounds:
            return HandAndTable()
        position = self._game.round
        mover = seat if seat is not None and seat < position.players else position.turn
        # A move out of turn or after the end is illegal whichever cards it means.
        may_move = mover == position.turn and not position.is_over
        return HandAndTable(position.hands[mover], position.table, are_known=may_move)
