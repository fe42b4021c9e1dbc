"""Engines that take Scout & Show in two steps: lawful ones, and one for each thing to get wrong."""

from copy import deepcopy

from scout_rules.conformance import Rejected
from tests.conformance.catalogue.plain import Plain, require

SAVED = ("hands", "table", "chips", "combos", "scouts", "owner", "turn")
LAWFUL, FAULTY = [], {}


def lawful(engine):
    LAWFUL.append(engine)
    return engine


def faulty(clause):
    def register(engine):
        FAULTY[engine] = clause
        return engine

    return register


@lawful
class TwoSteps(Plain):
    """Scouts at once, and restores a copy on a cancel. A whole move takes a path of its own."""

    features = (*Plain.features, "steps")
    saved = None

    def set_up(self, hands, flip):
        super().set_up(hands, flip)
        self.saved = None

    def play(self, seat, move):
        if self.saved:
            self.play_halfway(seat, move)
        elif move["type"] == "begin_scout_and_show":
            self.check_begin(seat, move)
            self.begin(move)
        elif move["type"] == "cancel":
            self.cancel_late()
        else:
            super().play(seat, move)

    def check_begin(self, seat, move):
        self.check_seat(seat)
        self.check_combo_chip()
        self.check_scout(move)

    def begin(self, move):
        self.saved = deepcopy({key: getattr(self, key) for key in SAVED})
        self.spend_combo()
        self.scout(move)

    def play_halfway(self, seat, move):
        self.check_seat_halfway(seat, move)
        if move["type"] == "cancel":
            return self.cancel()
        require(move["type"] == "show", "show first")
        try:
            self.check_second_step(move)
        except Rejected:
            self.after_losing_show()
            raise
        return self.second_step(move)

    def check_seat_halfway(self, seat, move):
        self.check_seat(seat)

    def check_second_step(self, move):
        self.check_show(move, self.hands[self.turn], self.table)

    def second_step(self, move):
        self.saved = None
        self.show(move)
        self.after_show(move)

    def after_losing_show(self):
        pass

    def cancel(self):
        self.go_back()

    def cancel_late(self):
        raise Rejected("nothing to cancel")

    def go_back(self, but=()):
        vars(self).update({key: self.saved[key] for key in SAVED if key not in but})
        self.saved = None

    def state(self):
        return super().state() | {"halfway": bool(self.saved)}


class FewFields:
    optional_fields = ()


@lawful
class GoesBackOnALosingShow(TwoSteps):
    def after_losing_show(self):
        self.go_back()

    def cancel(self):
        raise Rejected("there is no cancel")


@lawful
class RefusesDeadEnds(TwoSteps):
    def check_begin(self, seat, move):
        super().check_begin(seat, move)
        hand, table = list(self.hands[seat]), list(self.table)
        self.move_card(move, table, hand)
        require(self.spans(hand, table), "no show could follow")

    def cancel(self):
        raise Rejected("there is no way back")


@lawful
class KeepsTheCardPending(TwoSteps):
    """It checks nothing but the seat until the show comes."""

    def check_begin(self, seat, move):
        self.check_seat(seat)

    def begin(self, move):
        self.saved = move

    def check_second_step(self, move):
        self.check_combo({**self.saved, **move})

    def second_step(self, move):
        whole, self.saved = {**self.saved, **move, "type": "scout_and_show"}, None
        self.play(self.turn, whole)

    def go_back(self):
        self.saved = None


@lawful
class GivesNoStateWithARejection(GoesBackOnALosingShow):
    def play_halfway(self, seat, move):
        try:
            super().play_halfway(seat, move)
        except Rejected as refusal:
            raise Rejected(str(refusal), rolled_back=False) from None


@lawful
class Mirrored(TwoSteps):
    def flipped(self, hand):
        return super().flipped(hand)[::-1]

    def laid(self, cards):
        return cards[::-1]

    def cancel_late(self):
        pass


@lawful
class LaysSetsEitherWay(TwoSteps):
    def laid(self, cards):
        return self.random.choice((cards, cards[::-1]))


@lawful
class WithNoOtherFeature(FewFields, TwoSteps):
    features = ("steps",)

    def check_seat(self, seat):
        pass


@faulty("COMBO-3")
class CancelKeepsTheCard(TwoSteps):
    def cancel(self):
        self.go_back(but=("hands", "table"))


@faulty("COMBO-3")
class CancelKeepsThePayment(TwoSteps):
    def cancel(self):
        self.go_back(but=("chips",))


@faulty("COMBO-3")
class CancelKeepsAnUnreportedPayment(FewFields, CancelKeepsThePayment):
    pass


@faulty("COMBO-3")
class CancelLosesAnUnreportedChip(FewFields, TwoSteps):
    def cancel(self):
        self.go_back(but=("combos",))


@faulty("COMBO-3")
class CancelCountsTowardsTheEnding(TwoSteps):
    def cancel(self):
        self.go_back()
        self.scouts += 1


@faulty("COMBO-3")
class CancelIsAScout(TwoSteps):
    def cancel(self):
        self.saved = None
        self.after_scout()


@faulty("COMBO-3")
class CancelPutsTheCardBackOnTheRight(TwoSteps):
    def cancel(self):
        rest = self.table
        self.go_back()
        self.table = rest + [card for card in self.table if card not in rest]


@faulty("COMBO-3")
class ALosingShowCostsTheTurn(TwoSteps):
    def after_losing_show(self):
        self.saved = None
        self.after_scout()


@faulty("COMBO-3")
class ALosingShowCostsTheTurnUnreported(ALosingShowCostsTheTurn):
    def after_losing_show(self):
        super().after_losing_show()
        raise Rejected("too weak", rolled_back=False)


@faulty("COMBO-3")
class Trapped(TwoSteps):
    def cancel(self):
        raise Rejected("there is no way back")


@faulty("COMBO-3")
class ScoutsAgain(TwoSteps):
    def play_halfway(self, seat, move):
        if move["type"] == "scout":
            Plain.play(self, seat, move)
        else:
            super().play_halfway(seat, move)


@faulty("COMBO-3")
class BeginsAgain(TwoSteps):
    def play_halfway(self, seat, move):
        if move["type"] == "begin_scout_and_show" and seat == self.turn:
            self.check_scout(move)
            self.scout(move)
        else:
            super().play_halfway(seat, move)


@faulty("COMBO-3")
class AnEqualSetWins(TwoSteps):
    def check_second_step(self, move):
        cards = [self.hands[self.turn][at] for at in self.picked(move, self.hands[self.turn])]
        require(self.is_set(cards), "no set")
        require(not self.table or self.strength(cards) >= self.strength(self.table), "too weak")


@faulty("COMBO-3")
class MustBeatTheOldTable(TwoSteps):
    def check_second_step(self, move):
        self.check_show(move, self.hands[self.turn], self.saved["table"])


@faulty("COMBO-3")
class CrashesOnCancel(TwoSteps):
    def cancel(self):
        raise KeyError("pending")


@faulty("COMBO-3")
class CrashesOnALateCancel(TwoSteps):
    def cancel_late(self):
        self.go_back()


@faulty("COMBO-3")
class ALateCancelUndoesTheMove(TwoSteps):
    last = None

    def set_up(self, hands, flip):
        super().set_up(hands, flip)
        self.last = None

    def second_step(self, move):
        self.last = self.saved
        super().second_step(move)

    def cancel_late(self):
        require(self.last, "nothing to cancel")
        self.saved = deepcopy(self.last)
        self.go_back()


@faulty("TURN-1")
class AnyoneMayCancel(TwoSteps):
    def check_seat_halfway(self, seat, move):
        require(move["type"] == "cancel" or seat == self.turn, "not your turn")


@faulty("TURN-1")
class AnyoneMayFinish(TwoSteps):
    def check_seat_halfway(self, seat, move):
        require(move["type"] == "show" or seat == self.turn, "not your turn")


@faulty("TURN-1")
class AnyoneMayBegin(TwoSteps):
    def check_begin(self, seat, move):
        super().check_begin(self.turn, move)


@faulty("HAND-2")
class FlipsHalfway(TwoSteps):
    def play_halfway(self, seat, move):
        if move["type"] == "flip":
            self.hands[seat] = self.flipped(self.hands[seat])
        else:
            super().play_halfway(seat, move)


@faulty("COMBO-2")
class BeginsWithASpentChip(TwoSteps):
    def check_begin(self, seat, move):
        self.check_seat(seat)
        require(not self.duo, "no Scout & Show")
        self.check_scout(move)


@faulty("COMBO-2")
class StepsSpendNoChip(TwoSteps):
    def second_step(self, move):
        self.combos[self.turn] = True
        super().second_step(move)


@faulty("COMBO-2")
class StepsSpendNoUnreportedChip(FewFields, StepsSpendNoChip):
    pass


@faulty("COMBO-1")
class StepsPayNobody(TwoSteps):
    def second_step(self, move):
        self.chips = self.saved["chips"]
        super().second_step(move)


@faulty("COMBO-1")
class NeverSaysHalfway(TwoSteps):
    def state(self):
        return Plain.state(self)


@faulty("COMBO-4")
class TheFirstStepEndsTheRound(TwoSteps):
    def begin(self, move):
        super().begin(move)
        if self.scouts == self.count - 2:
            self.saved = None
            self.finish(self.owner)


@faulty("COMBO-4")
class NobodyGoesOutInSteps(TwoSteps):
    def second_step(self, move):
        self.saved = None
        self.show(move)
        self.pass_turn()


@faulty("DUO-1")
class TwoPlayersMayBegin(TwoSteps):
    def check_begin(self, seat, move):
        self.check_seat(seat)
        require(self.duo or self.combos[seat], "no Scout & Show")
        self.check_scout(move)
