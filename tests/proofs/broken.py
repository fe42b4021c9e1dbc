"""Rules with one mistake each. A proof that still went through with its mistake would be empty."""

from z3 import BoolVal, If, IntVal

from tests.proofs import theorems
from tests.proofs.logic import updated
from tests.proofs.model import DUO, PLAYERS, Rules


class PlayGoesOnWithNoCards(Rules):
    def goes_out(self, hand):
        return BoolVal(False)


class OwnerScoutsTheirOwnSet(Rules):
    def all_scouted(self, now):
        return now.scouts == PLAYERS


class BeatenSetVanishes(Rules):
    def capture(self, pile, table):
        return pile


class ScoutedCardStaysOnTheTable(Rules):
    def rest(self, table):
        return table


class AnyCardsMayBeShown(Rules):
    def is_set(self, row):
        return row.size >= 1


class ScoutLeavesAGap(Rules):
    def rest(self, table):
        return table.before(IntVal(1)) + table.onwards(2)


class ScouterIsPaid(Rules):
    def pay(self, now):
        return updated(now.chips, now.turn, now.chips(now.turn) + If(DUO, -1, 1))


class ScoutAndShowIsNotSpent(Rules):
    def spend(self, now):
        return now.can_scout_and_show


class BeingStuckEndsNothing(Rules):
    def stuck(self, now):
        return BoolVal(False)


class TwoPlayersScoutForFree(Rules):
    def pay(self, now):
        return updated(now.chips, now.owner, now.chips(now.owner) + If(DUO, 0, 1))


class NobodyIsExempt(Rules):
    def penalty(self, now, seat):
        return now.hand(seat).size


# The mistake, the theorem that it must break, and the obligation at which.
BROKEN = [
    (PlayGoesOnWithNoCards, theorems.well_formed, "show"),
    (OwnerScoutsTheirOwnSet, theorems.well_formed, "scout"),
    (BeatenSetVanishes, theorems.cards_are_conserved, "show"),
    (ScoutedCardStaysOnTheTable, theorems.cards_are_conserved, "scout"),
    (AnyCardsMayBeShown, theorems.table_is_a_set, "show"),
    (ScoutLeavesAGap, theorems.table_is_a_set, "scout"),
    (ScouterIsPaid, theorems.chips_balance, "scout"),
    (ScoutAndShowIsNotSpent, theorems.chips_balance, "scout_before_show"),
    (BeingStuckEndsNothing, theorems.no_deadlock, "show"),
    (TwoPlayersScoutForFree, theorems.two_player_round_ends, "scout"),
    (TwoPlayersScoutForFree, theorems.two_player_hand_grows_by_three, "scout"),
    (NobodyIsExempt, theorems.scores_add_up, "the scores"),
    (BeatenSetVanishes, theorems.scores_add_up, "show"),
]
