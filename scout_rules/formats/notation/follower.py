"""Following a record as it is read or written, to know which cards a move's words refer to."""

from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.notation.moves import Sight
from scout_rules.formats.record import Entry, RoundRecord
from scout_rules.formats.steps import step_of


class Follower:
    def __init__(self, sitting: GameSoFar) -> None:
        self._sitting = sitting
        self._sure = True

    def follow(self, source: RoundRecord | Entry) -> None:
        if self._sure:
            step = step_of(self._sitting, source)
            self._sitting = step.after
            self._sure = step.is_as_marked

    def sight(self, seat: int | None) -> Sight:
        if not self._sure or not self._sitting.rounds:
            return Sight()
        position = self._sitting.round
        mover = seat if seat is not None and seat < position.players else position.turn
        # A move out of turn or after the end is illegal whichever cards it means.
        sure = mover == position.turn and not position.is_over
        return Sight(position.hands[mover], position.table, sure)
