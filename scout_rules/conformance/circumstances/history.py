"""What has happened in a round. A position forgets it, but a faulty engine may not."""

from itertools import chain, pairwise

from scout_rules.formats.steps import DealStep, MoveStep
from scout_rules.rules.cards import Card
from scout_rules.rules.moves import ScoutAndShow


class History:
    def __init__(self, deal: DealStep, earlier: "History | None" = None) -> None:
        self.deal = deal
        self.players = deal.after.round.players
        self.as_dealt = set(chain(*deal.source.hands))
        """Each card the way up that it was dealt, before the opening choices."""
        self.neighbours = {pair for hand in deal.after.round.hands for pair in pairwise(hand)}
        self.combos_before: set[int] = earlier.combos_before | earlier.combos if earlier else set()
        """The seats that used Scout & Show in earlier rounds."""

        self.moves: list[MoveStep] = []
        """The legal ones."""
        self.scouted: set[Card] = set()
        """Each the way up that it went into the hand."""
        self.scouters: set[int] = set()
        self.scouted_owners: set[int] = set()
        self.owners: set[int] = set()
        self.combos: set[int] = set()
        self.shown_size = 0
        """Of the active set, before any scout."""
        self.is_set_by_combo = self.has_beaten_remnant = False

        self.has_refusal = False
        self.refused_combos: set[int] = set()

    def follow(self, step: MoveStep) -> None:
        is_combo = isinstance(step.move, ScoutAndShow)
        if step.refusal:
            self.has_refusal = True
            if is_combo:
                self.refused_combos.add(step.seat)
            return
        self.moves.append(step)
        before = step.before.round
        if step.scout and before.owner is not None:
            self.scouted.add(step.scout.taken)
            self.scouters.add(step.seat)
            self.scouted_owners.add(before.owner)
        if step.show:
            self.has_beaten_remnant |= len(before.table) < self.shown_size
            self.shown_size, self.is_set_by_combo = len(step.show.cards), is_combo
            self.owners.add(step.seat)
        if is_combo:
            self.combos.add(step.seat)
