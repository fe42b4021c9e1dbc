"""Translating for an engine whose flip reverses the hand, or that lays a set down reversed."""

from attrs import evolve

from scout_rules.conformance.protocol.cards import Pairs, pairs
from scout_rules.conformance.protocol.replies import State, read_pairs
from scout_rules.formats.steps import DealStep, MoveStep
from scout_rules.rules.cards import Cards
from scout_rules.rules.moves import Attempt, GappedShow, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.position import End
from scout_rules.rules.round import Round


class Mirror:
    """Which hands, and whether the table, the engine holds the other way round."""

    def __init__(self, players: int) -> None:
        self.hands = [False] * players
        self.table = False
        self._written: dict[int, tuple[Cards, Pairs]] = {}

    def see_deal(self, step: DealStep, state: State) -> None:
        for seat in step.source.flip if "hands" in state else ():
            hand = step.after.round.hands[seat]
            self.hands[seat] = len(hand) > 1 and state["hands"][seat] == pairs(hand, True)

    def see_move(self, step: MoveStep, state: State) -> None:
        if step.show:
            self.table = state["table"] == pairs(step.after.round.table, True)

    def has_cards(self, position: Round, state: State) -> bool:
        """Whether the state's hands and table are those of the position."""
        for seat, hand in enumerate(position.hands):
            # A move changes one hand, so the others need not be written out again.
            if seat not in self._written or self._written[seat][0] is not hand:
                self._written[seat] = hand, pairs(hand, self.hands[seat])
            if state["hands"][seat] != self._written[seat][1]:
                return False
        return bool(_table_of(state, position) == pairs(position.table, self.table))

    def undone(self, position: Round, state: State) -> State:
        """The state with its cards in the reference's order. Raises `Malformed`."""
        if state["over"]:
            return state
        table = read_pairs('"table"', _table_of(state, position))
        hands = [
            read_pairs("a hand", hand)[::-1] if is_reversed else read_pairs("a hand", hand)
            for hand, is_reversed in zip(state["hands"], self.hands, strict=True)
        ]
        return {**state, "hands": hands, "table": table[::-1] if self.table else table}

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


def _table_of(state: State, position: Round) -> object:
    """Some languages write an empty list as null."""
    return [] if state["table"] is None and not position.table else state["table"]
