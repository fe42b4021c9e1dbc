"""Engines in which a false start leaves something behind that no state reports at once."""

from tests.conformance.catalogue.plain import require
from tests.conformance.steps.engines import FewFields, TwoSteps, faulty


class RemembersACancel(TwoSteps):
    """For the rest of the turn."""

    def set_up(self, hands, flip):
        super().set_up(hands, flip)
        self.rest = None

    def cancel(self):
        self.rest = list(self.table)
        self.go_back()

    def pass_turn(self):
        self.rest = None
        super().pass_turn()


@faulty("COMBO-3")
class AfterACancelTheShorterSetIsToBeat(RemembersACancel):
    def check_show(self, move, hand, table):
        is_stale = self.rest is not None and move["type"] == "show" and not self.saved
        super().check_show(move, hand, self.rest if is_stale else table)


@faulty("COMBO-3")
class AfterACancelTheHandMayBeTurned(RemembersACancel):
    def check_flip(self):
        require(self.rest is not None, "too late")


@faulty("COMBO-3")
class AfterACancelThereIsNoPlainScout(RemembersACancel):
    def check_scout(self, move):
        require(self.rest is None or move["type"] != "scout", "you have scouted")
        super().check_scout(move)


@faulty("COMBO-3")
class ACancelGivesEveryChipBack(FewFields, TwoSteps):
    def cancel(self):
        self.go_back()
        self.combos = self.starting_combos()


@faulty("COMBO-3")
class ALosingShowCountsAsAScout(TwoSteps):
    def after_losing_show(self):
        self.saved["scouts"] += 1


@faulty("COMBO-3")
class ACancelForgetsWhoHasScouted(TwoSteps):
    def cancel(self):
        self.go_back()
        self.scouts = 0


@faulty("COMBO-3")
class ASecondCancelCostsTheChip(RemembersACancel):
    def cancel(self):
        is_second = self.rest is not None
        super().cancel()
        self.combos[self.turn] &= not is_second


@faulty("COMBO-3")
class AThirdLosingShowCostsTheTurn(TwoSteps):
    def begin(self, move):
        super().begin(move)
        self.losses = 0

    def after_losing_show(self):
        self.losses += 1
        if self.losses == 3:
            self.saved = None
            self.after_scout()
