"""Servers whose leak is wrapped in noise, or follows one rare kind of move."""

from scout_rules.conformance import Rejected
from tests.conformance.steps.engines import RefusesDeadEnds
from tests.conformance.views.servers import InSteps, Server, lawful, leaky


@lawful
class AnnouncesFalseStarts(InSteps, RefusesDeadEnds):
    def cancel(self):
        self.go_back()
        self.events.append("cancelled")

    def after_losing_show(self):
        self.events.append("refused")


@leaky("INFO-1", ".backs[")
class IdsThatHoldTheCard(Server):
    def about(self, player, seat):
        return {"backs": [f"card_{max(card)}_{self.token()}" for card in self.hands[player]]}


@leaky("INFO-1", ".backs[")
class IdsThatEndInTheCard(Server):
    def about(self, player, seat):
        return {"backs": [f"{self.token()}{max(card):x}" for card in self.hands[player]]}


@leaky("INFO-1", "$.odds")
class ANumberWithJitter(Server):
    def more(self, seat):
        return {"odds": max(self.following(seat)[0]) + self.random.random() / 100}


@leaky("INFO-1", ".restored")
class AfterACancel(InSteps):
    def cancel(self):
        super().cancel()
        self.events.append({"restored": [max(card) for card in self.hands[self.turn]]})


@leaky("INFO-1", ".first")
class AfterALosingShowHalfway(InSteps):
    def after_losing_show(self):
        self.events.append({"first": max(self.saved["hands"][self.turn][0])})


@leaky("INFO-1", ".shows")
class AfterAMoveOutOfTurn(Server):
    def check_seat(self, seat):
        if seat != self.turn:
            self.events.append({"shows": len(self.spans(self.hands[self.turn], self.table))})
            raise Rejected("not your turn")


@leaky("INFO-1", "$.hint")
class OnceAPlayerHasNoChipInRoundTwo(Server):
    def more(self, seat):
        is_told = self.duo and self.rounds and 0 in self.chips
        return {"hint": max(self.following(seat)[0])} if is_told else {}


@leaky("INFO-2", "$.log[")
class AnEventForEachTurnedHand(Server):
    """Each moves all the later events."""

    def set_up(self, hands, flip):
        super().set_up(hands, flip)
        self.events += [{"seat": seat, "turned": {"whole": True}} for seat in flip]


@leaky("INFO-1", "$.danger")
class OneBitOfALastCardLateInARound(Server):
    def more(self, seat):
        last = [hand[0] for hand in self.hands if len(hand) == 1 and self.moves_made > 8]
        return {"danger": [max(card) >= 8 for card in last]}


@leaky("INFO-1", "$.peek")
class FromRoundThreeInAnEngineWithALimit(Server):
    def is_set(self, cards):
        return len(cards) <= 5 and super().is_set(cards)

    def more(self, seat):
        return {"peek": max(self.hands[0][-1])} if self.rounds >= 2 and seat == 4 else {}
