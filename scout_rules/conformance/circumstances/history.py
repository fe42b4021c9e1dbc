"""What has happened in a round. A position forgets it, but a faulty engine may not."""

from collections import Counter
from itertools import pairwise

from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.formats.record import Entry, RoundRecord
from scout_rules.formats.steps import Step
from scout_rules.rules.cards import Card
from scout_rules.rules.moves import Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.scout import split


class History:
    def __init__(self) -> None:
        self.combos_before: set[int] = set()
        self._start(None)

    def _start(self, position: Round | None) -> None:
        hands = position.hands if position else ()
        self.neighbours = {pair for hand in hands for pair in pairwise(hand)}
        self.moves = self.shown_size = 0
        self.scouted: set[Card] = set()
        self.owners: set[int] = set()
        self.last_mover: int | None = None
        self.refused_combos: set[int] = set()
        self.lasting: set[Circumstance] = set()
        """Circumstances of every later move in the round."""
        self.by_seat: list[Counter[Circumstance]] = [Counter() for _ in hands]
        """Circumstances of each player's score, with the points that are at stake in each."""

    def follow(self, step: Step) -> None:
        source = step.source
        if isinstance(source, RoundRecord):
            self._deal(step, source)
        elif step.refusal:
            self.lasting.add(Circumstance.AFTER_REFUSAL)
            if isinstance(source.move, ScoutAndShow):
                self.lasting.add(Circumstance.AFTER_REFUSED_COMBO)
                self.refused_combos.add(step.before.round.turn)
        else:
            self._move(source, step.before.round, step.after.round)

    def _deal(self, step: Step, source: RoundRecord) -> None:
        if step.refusal:
            return
        self._start(step.after.round)
        if source.flip:
            self.lasting.add(Circumstance.FLIPPED)
        if step.after.first:
            self.lasting.add(Circumstance.OTHER_FIRST)
        self.lasting.add(
            Circumstance.LATER_ROUND if step.before.rounds else Circumstance.FIRST_ROUND
        )
        if step.before.rounds:
            spent = enumerate(step.before.round.can_scout_and_show)
            self.combos_before |= {seat for seat, holds in spent if not holds}
            if len(source.hands) == 2:
                self.lasting.add(Circumstance.DUO_LATER_ROUND)

    def _move(self, entry: Entry, before: Round, after: Round) -> None:
        move, seat, table = entry.move, before.turn, before.table
        self.moves, self.last_mover = self.moves + 1, seat
        if isinstance(move, Scout | ScoutAndShow):
            card, table = split(table, move.end)
            self.scouted.add(card.turned if move.flip else card)
            self._scout(before, after, isinstance(move, ScoutAndShow))
        if isinstance(move, Show | ScoutAndShow):
            self._show(before, after, len(table), isinstance(move, ScoutAndShow))

    def _scout(self, before: Round, after: Round, is_combo: bool) -> None:
        mine, theirs = self.by_seat[before.turn], self.by_seat[before.owner or 0]
        mine[Circumstance.HAS_TAKEN] += 1
        if before.players == 2:
            mine[Circumstance.DUO_SCOUTED] += 1
            theirs[Circumstance.WAS_SCOUTED] += 1
            return
        mine[Circumstance.SCOUTED_OR_PAID] -= 1
        theirs[Circumstance.SCOUTED_OR_PAID] += 1
        if len(before.table) == 1:
            theirs[Circumstance.PAID_FOR_LAST_CARD] += 1
        if is_combo:
            theirs[Circumstance.PAID_BY_COMBO] += 1
        if after.ending == "END-2":
            mine.update([Circumstance.IN_LAST_SCOUT, Circumstance.MADE_LAST_SCOUT])
            theirs[Circumstance.IN_LAST_SCOUT] -= 1
            theirs[Circumstance.PAID_FOR_LAST_SCOUT] += 1

    def _show(self, before: Round, after: Round, captured: int, is_combo: bool) -> None:
        mine = self.by_seat[before.turn]
        if captured:
            mine[Circumstance.CAPTURED_OR_BEATEN] += captured
            self.by_seat[before.owner or 0][Circumstance.CAPTURED_OR_BEATEN] -= captured
            if after.ending == "END-1":
                mine[Circumstance.CAPTURED_GOING_OUT] += captured
        if is_combo and captured:
            mine[Circumstance.CAPTURED_BY_COMBO] += captured
        if captured < self.shown_size:
            mine[Circumstance.CAPTURED_REMNANT] += self.shown_size - captured
        if len(before.table) < self.shown_size:
            self.lasting.add(Circumstance.AFTER_SCOUTS)
        self.shown_size = len(after.table)
        self.owners.add(before.turn)
        self.lasting.discard(Circumstance.SET_BY_COMBO)
        if is_combo:
            self.lasting.add(Circumstance.SET_BY_COMBO)
        if len(self.owners) > 1:
            self.lasting.add(Circumstance.NEW_OWNER)
