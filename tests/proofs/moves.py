"""Whole moves in the model: when each is legal, what follows, and which clause refuses it."""

import z3
from attrs import frozen
from z3 import And, BoolVal, If, Not, Or

from tests.proofs.logic import remembered
from tests.proofs.model import ANY, AT, COUNT, DUO, GOES_ON, START, Position


@frozen(eq=False)
class Outcome:
    legal: z3.BoolRef
    after: Position
    faults: list
    """Clauses, each with the condition under which the move breaks it, in the order of moves.md."""

    @remembered
    def is_refused_by(self, clause):
        """The move is illegal, and this is the first clause that it breaks."""
        first_is_it = BoolVal(False)
        for broken, condition in reversed(self.faults):
            first_is_it = If(condition, BoolVal(broken == clause), first_is_it)
        return And(Not(self.legal), first_is_it)

    @remembered
    def is_accepted(self):
        return And(self.legal, Not(Or([condition for _, condition in self.faults])))


OVER = ("END-4", ANY.ending != GOES_ON)
NO_CHIP_TO_PAY = ("DUO-3", And(DUO, ANY.chips(ANY.turn) == 0))
STILL_OPENING = ("HAND-2", ANY.opening > 0)
FAULTS_OF_A_SCOUT = [("SCOUT-1", ANY.table.size == 0), ("SCOUT-2", ANY.hand(ANY.turn).size < AT)]


def _faults_of_a_show(rules, now, no_cards, too_weak):
    hand = now.hand(now.turn)
    shown = hand.part(START, COUNT)
    return [
        ("SET-2", hand.size < START + COUNT),
        (no_cards, COUNT == 0),
        ("SET-3", Not(rules.is_set(shown))),
        (too_weak, Not(rules.stronger(shown, now.table))),
    ]


def opening_choice(rules):
    return Outcome(*rules.choose(ANY), [OVER, ("HAND-2", ANY.opening == 0)])


def show(rules):
    faults = _faults_of_a_show(rules, ANY, no_cards="TURN-2", too_weak="SHOW-2")
    return Outcome(*rules.show(ANY), [OVER, STILL_OPENING, *faults])


def scout(rules):
    return Outcome(*rules.scout(ANY), [OVER, NO_CHIP_TO_PAY, STILL_OPENING, *FAULTS_OF_A_SCOUT])


def scout_and_show(rules):
    may_scout, half_way = rules.scout_before_show(ANY)
    may_show, after = rules.show(half_way)
    faults = [
        OVER,
        ("DUO-1", DUO),
        ("COMBO-2", Not(ANY.can_scout_and_show(ANY.turn))),
        STILL_OPENING,
        *FAULTS_OF_A_SCOUT,
        *_faults_of_a_show(rules, half_way, no_cards="COMBO-3", too_weak="COMBO-3"),
    ]
    return Outcome(And(may_scout, may_show), after, faults)


def gapped_show(rules):
    return Outcome(BoolVal(False), ANY, [OVER, STILL_OPENING, ("SET-2", BoolVal(True))])


def middle_scout(rules):
    faults = [OVER, NO_CHIP_TO_PAY, STILL_OPENING, ("SCOUT-1", BoolVal(True))]
    return Outcome(BoolVal(False), ANY, faults)


def out_of_turn():
    """Any move by a seat that is not on turn."""
    return Outcome(BoolVal(False), ANY, [OVER, ("TURN-1", BoolVal(True))])
