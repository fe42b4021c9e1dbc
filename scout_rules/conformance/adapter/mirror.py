"""Translating for an engine whose flip reverses the hand, or that lays a set down reversed."""

from attrs import evolve

from scout_rules.rules.moves import Attempt, GappedShow, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.position import End
from scout_rules.rules.round import Round


class Mirror:
    """Which hands, and whether the table, the engine holds the other way round."""

    def __init__(self, players: int) -> None:
        self.hands = [False] * players
        self.table = False

    def translate(self, move: Attempt, seat: int, position: Round) -> Attempt:
        """The same move as the other side sees it. A position outside the hand stays outside."""
        size, table = len(position.hands[seat]), len(position.table)
        if isinstance(move, Scout | ScoutAndShow):
            end: End = "left" if table < 2 or (move.end == "left") != self.table else "right"
            move = move if end == move.end else evolve(move, end=end)
        if isinstance(move, MiddleScout) and self.table and move.index < table:
            move = evolve(move, index=table - 1 - move.index)
        if not self.hands[seat]:
            return move
        if isinstance(move, Scout | ScoutAndShow | MiddleScout):
            move = evolve(move, at=size - move.at) if move.at <= size else move
            size += 1
        if isinstance(move, Show | ScoutAndShow) and move.start + move.count <= size:
            move = evolve(move, start=size - move.start - move.count)
        if isinstance(move, GappedShow) and move.indices[-1] < size:
            move = GappedShow([size - 1 - index for index in reversed(move.indices)])
        return move
