"""Servers with an opening of their own: lawful ones, and one for each fault and each leak.

As in a real adapter, a plain deal makes every choice through the server's own handler.
"""

from tests.conformance.catalogue.plain import require
from tests.conformance.views.servers import Server

LAWFUL, FAULTY, LEAKY = [], {}, {}


def lawful(server):
    LAWFUL.append(server)
    return server


def listed(table, *expected):
    def register(server):
        table[server] = expected
        return server

    return register


@lawful
class AnyOrder(Server):
    features = (*Server.features, "opening")

    def deal(self, hands, first, flip, opening=False):
        self.chosen = set()
        super().deal(hands, first, [])
        self.begin_round(flip, opening)

    def next(self, hands, flip, opening=False):
        super().next(hands, [])
        self.begin_round(flip, opening)

    def begin_round(self, flip, opening):
        self.open()
        for seat in [] if opening else self.order():
            self.choose(seat, seat in flip)

    def open(self):
        self.chosen = set()

    def order(self):
        return [(self.starter + place) % self.count for place in range(self.count)]

    def is_opening(self):
        return len(self.chosen) < self.count

    def may_choose(self, seat):
        return seat not in self.chosen

    def may_play(self):
        return not self.is_opening()

    def choose(self, seat, flips):
        require(self.may_choose(seat), "you cannot choose now")
        if flips:
            self.turn_over(seat)
        self.chosen.add(seat)
        self.events.append({"ready": seat})

    def turn_over(self, seat):
        self.hands[seat] = self.flipped(self.hands[seat])

    def play(self, seat, move):
        if move["type"] in ("keep", "flip"):
            return self.choose(seat, move["type"] == "flip")
        require(self.may_play(), "wait for the others")
        return super().play(seat, move)

    def state(self):
        if self.is_opening():
            return {"over": False, "opening": True, "hands": self.hands}
        return super().state()


@lawful
class InTurn(AnyOrder):
    def may_choose(self, seat):
        return self.is_opening() and seat == self.order()[len(self.chosen)]


@lawful
class ForWhoeverIsOnTurn(InTurn):
    """Like an environment for agents, it is never told who moves."""

    features = tuple(each for each in InTurn.features if each != "out_of_turn")

    def choose(self, seat, flips):
        require(self.is_opening(), "too late")
        super().choose(self.order()[len(self.chosen)], flips)


@lawful
class ChangeOfMind(AnyOrder):
    """Each further flip turns the hand again."""

    def may_choose(self, seat):
        return self.is_opening()


@lawful
class LastWordCounts(ChangeOfMind):
    def choose(self, seat, flips):
        if self.is_opening():
            self.hands[seat] = self.dealt_hands[seat]
        super().choose(seat, flips)


@lawful
class ToggleAtAnyTime(InTurn):
    """Only "ready" waits for the seat's turn, so a rejected choice has already turned the hand."""

    def choose(self, seat, flips):
        if flips and self.is_opening():
            self.turn_over(seat)
        super().choose(seat, False)


@lawful
class Reversing(ChangeOfMind):
    def flipped(self, hand):
        return super().flipped(hand)[::-1]


@lawful
class AllAtOnce(AnyOrder):
    """It turns no hand until it has every choice."""

    def open(self):
        self.chosen, self.flippers = set(), []

    def choose(self, seat, flips):
        super().choose(seat, False)
        self.flippers += [seat] * flips
        for each in [] if self.is_opening() else self.flippers:
            self.turn_over(each)


@lawful
class Fewest(AnyOrder):
    features = ("opening",)


@listed(FAULTY, "HAND-2", "opening/refused")
class FifthSeatCannotChoose(AnyOrder):
    def may_choose(self, seat):
        return seat < 4 and super().may_choose(seat)


@listed(FAULTY, "HAND-2", "opening/refused")
class StarterCannotFlip(AnyOrder):
    def choose(self, seat, flips):
        require(seat != self.starter or not flips, "not you")
        super().choose(seat, flips)


class Apart(AnyOrder):
    """Its plain deal goes round the handler, so that only the feature can see a fault there."""

    def begin_round(self, flip, opening):
        self.open()
        if not opening:
            self.chosen = set(range(self.count))
            for seat in flip:
                AnyOrder.turn_over(self, seat)


@listed(FAULTY, "HAND-2", "opening/wrong-hands")
class LastFlipIsLost(Apart):
    def turn_over(self, seat):
        if len(self.chosen) < self.count - 1:
            super().turn_over(seat)


@listed(FAULTY, "HAND-2", "opening/wrong-hands")
class TurnsTheStartersHand(Apart):
    def turn_over(self, seat):
        super().turn_over(self.turn)


@listed(FAULTY, "HAND-2", "opening/early-play")
class PlaysAtOnce(AnyOrder):
    def may_play(self):
        return True


@listed(FAULTY, "HAND-2", "opening/early-play")
class ChoosesOnTheirFirstTurn(Apart):
    def may_choose(self, seat):
        return seat == self.turn and super().may_choose(seat)

    def may_play(self):
        return self.turn in self.chosen


@listed(FAULTY, "HAND-2", "opening/early-play")
class AnyMoveCountsAsKeeping(Apart):
    def may_play(self):
        return True

    def play(self, seat, move):
        if move["type"] not in ("keep", "flip"):
            self.chosen.add(seat)
        super().play(seat, move)


@listed(FAULTY, "HAND-2", "opening/early-play")
class AnyShowEndsTheOpening(AnyOrder):
    def play(self, seat, move):
        if move["type"] == "show":
            self.chosen = set(range(self.count))
        super().play(seat, move)


@listed(FAULTY, "HAND-2", "opening/ended-early")
class CountsChoicesAndNotSeats(ChangeOfMind):
    def is_opening(self):
        return sum("ready" in event for event in self.events) < self.count


@listed(FAULTY, "TURN-1", "opening/wrong-starter")
class FirstToChooseStarts(AnyOrder):
    def choose(self, seat, flips):
        super().choose(seat, flips)
        self.turn = self.events[0]["ready"]


@listed(FAULTY, "GAME-2", "opening/wrong-starter/later")
class FirstStarterAlwaysStarts(Apart):
    def choose(self, seat, flips):
        super().choose(seat, flips)
        self.turn = (self.starter - self.rounds) % self.count


@listed(FAULTY, "HAND-2", "opening/missing")
class HasNoOpening(Apart):
    def begin_round(self, flip, opening):
        super().begin_round(flip, False)


@listed(FAULTY, "HAND-2", "opening/missing/later")
class ForgetsToOpenAgain(AnyOrder):
    def open(self):
        """Those who chose in round 1 are still down as having chosen."""


@listed(FAULTY, "HAND-2", "opening/no-start")
class NeverStartsWithFour(Apart):
    def choose(self, seat, flips):
        super().choose(seat, flips)
        self.is_waiting = self.count == 4

    def open(self):
        self.chosen, self.is_waiting = set(), False

    def may_play(self):
        return super().may_play() and not self.is_waiting


@listed(FAULTY, "HAND-2", "opening/late-flip")
class KeepersMayFlipLater(Apart):
    def open(self):
        self.chosen, self.keepers = set(), set()

    def choose(self, seat, flips):
        if not self.is_opening() and seat in self.keepers:
            return self.turn_over(seat)
        super().choose(seat, flips)
        return None if flips else self.keepers.add(seat)


@listed(FAULTY, "HAND-2", "opening/crashed")
class CrashesOnASecondChoice(AnyOrder):
    def may_choose(self, seat):
        assert seat not in self.chosen or not self.is_opening()
        return super().may_choose(seat)


@listed(LEAKY, "INFO-1", "$.dealt")
class SendsEveryHandDuringTheOpening(AnyOrder):
    def more(self, seat):
        return {"dealt": self.hands if self.is_opening() else None}


@listed(LEAKY, "INFO-1", "$.dealt")
class DoesSoInLaterRounds(AnyOrder):
    def more(self, seat):
        return {"dealt": self.hands if self.is_opening() and self.rounds else None}


@listed(LEAKY, "INFO-2", "$.turned")
class TellsChoicesToThoseStillChoosing(AnyOrder):
    def open(self):
        self.chosen, self.turned = set(), 0

    def turn_over(self, seat):
        super().turn_over(seat)
        self.turned += 1

    def more(self, seat):
        return {"turned": None if seat in self.chosen else self.turned}
