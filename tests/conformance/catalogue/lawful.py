"""Engines that are unusual but right. None may ever be given a finding."""

from tests.conformance.catalogue.plain import Bare, Plain, Rejected


class Reversing(Plain):
    """The flip reverses the hand, and every set is laid down reversed."""

    def flipped(self, hand):
        return super().flipped(hand)[::-1]

    def laid(self, cards):
        return cards[::-1]


class Capricious(Plain):
    """It reverses a flipped hand or a set at random."""

    def flipped(self, hand):
        return super().flipped(hand)[:: self.random.choice((1, -1))]

    def laid(self, cards):
        return cards[:: self.random.choice((1, -1))]


class NoisyList(Plain):
    """Its list is shuffled, has duplicates and unknown fields, and has a lone card at both ends."""

    def moves(self):
        moves = super().moves()
        if len(self.table) == 1:
            moves += [move | {"end": "right"} for move in moves if "end" in move]
        moves += [move | {"note": None, "value": 1} for move in moves[:5]]
        return self.mix(moves + [{"type": "flip"}] * (not self.moves_made))


class ShortList(Plain):
    """Of the Scout & Shows that show the scouted card alone, it lists those at position 0."""

    def moves(self):
        def is_repeat(move):
            return move.get("count") == 1 and move.get("at") == move["start"] != 0

        return [move for move in super().moves() if not is_repeat(move)]


class TwoSteps(Plain):
    """It makes the scout of Scout & Show first, and cannot take it back."""

    def check_combo_show(self, move, hand, table):
        try:
            super().check_combo_show(move, hand, table)
        except Rejected as refusal:
            if "type" in move:
                self.scout(move)
            raise Rejected(str(refusal), rolled_back=False) from None


class Inexpressive(Plain):
    """It answers "unsupported" to every illegal move but a weak show, and to `shuffle`."""

    def play(self, seat, move):
        try:
            super().play(seat, move)
        except Rejected as refusal:
            if str(refusal) != "too weak":
                raise NotImplementedError from None
            raise

    def shuffle(self, players):
        raise NotImplementedError


class Continuing(Plain):
    """It follows the other reading of END-3, and says so."""

    def __init__(self):
        super().__init__()
        self.readings = {"emptied-table": "continues"}

    def is_unanswered(self):
        return self.table and super().is_unanswered()


class Sparse(Plain):
    """It has two player counts, deals one round, and writes null for what is empty or absent."""

    players = (2, 5)

    def shuffle(self, players):
        return super().shuffle(players)[:1]

    def state(self):
        state = super().state()
        return {
            "winners": None,
            "chips": None,
            **state,
            "table": state.get("table") or None,
            "x": 1,
        }


class Featureless(Bare, Plain):
    """It has no feature, and reports only the required fields."""


LAWFUL = [
    Plain,
    Reversing,
    Capricious,
    NoisyList,
    ShortList,
    TwoSteps,
    Inexpressive,
    Continuing,
    Sparse,
    Featureless,
]
