"""Where the adapter is the likely cause, the finding says which slip."""

import pytest

from scout_rules.conformance import Rejected, check
from tests.conformance.catalogue import Plain


class HolderStarts(Plain):
    def deal(self, hands, first, flip):
        holders = [seat for seat, hand in enumerate(hands) if [1, 2] in map(sorted, hand)]
        super().deal(hands, holders[0] if holders else first, flip)


class FirstIgnored(Plain):
    def deal(self, hands, first, flip):
        super().deal(hands, 0, flip)


class OnlyTheTurnSet(Plain):
    def deal(self, hands, first, flip):
        super().deal(hands, first, flip)
        self.starter = 0


class SeatsFromOne(Plain):
    def state(self):
        state = super().state()
        return state | {"turn": self.turn + 1}


class NumbersSorted(Plain):
    def state(self):
        return super().state() | {"hands": [[sorted(card) for card in hand] for hand in self.hands]}


class OwnDeal(Plain):
    def deal(self, hands, first, flip):
        super().deal(self.shuffle(len(hands))[0], first, flip)


class EndsSwapped(Plain):
    def place_taken(self, move):
        return -1 - super().place_taken(move)


class SilentRefusal(Plain):
    def play(self, seat, move):
        try:
            super().play(seat, move)
        except Rejected:
            return


class DealsAgainAtOnce(Plain):
    def finish(self, exempt):
        self.set_up(self.shuffle(self.count)[0], [])


class TotalsForScores(Plain):
    def state(self):
        state = super().state()
        return state | {"scores": self.totals} if state["over"] else state


class SpentForHeld(Plain):
    def state(self):
        return super().state() | {"can_scout_and_show": [not each for each in self.combos]}


class LaterFlipIgnored(Plain):
    def next(self, hands, flip):
        super().next(hands, [])


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("engine", "words"),
    [
        (HolderStarts, "the holder of 1/2"),
        (FirstIgnored, '"first" seems to be ignored'),
        slow(OnlyTheTurnSet, "the turn but not the start player"),
        slow(SeatsFromOne, "count from 1"),
        slow(NumbersSorted, "numbers in order"),
        slow(OwnDeal, "dealt its own cards"),
        slow(LaterFlipIgnored, 'After "next"'),
        slow(EndsSwapped, "seem to be swapped"),
        slow(SilentRefusal, 'must answer "rejected"'),
        slow(DealsAgainAtOnce, "dealt the next round at once"),
        slow(TotalsForScores, "the totals so far"),
        slow(SpentForHeld, "whether the chip is still held"),
    ],
)
def test_the_slip_is_named(engine, words):
    report = check(engine(), seed=0, players=[3], budget=1500)
    assert [words in finding.hint for finding in report.findings] == [True]


@pytest.mark.slow
def test_a_chip_that_is_reported_as_spent_is_one_slip_with_two_players_too():
    (finding,) = check(SpentForHeld(), seed=0, players=[2, 3], budget=2000).findings
    assert "whether the chip is still held" in finding.hint
