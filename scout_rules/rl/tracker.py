"""What the players remember of a round, kept ready in the form that an observation has."""

from itertools import chain

from scout_rules.rl.observations import gone_part, scouted_part
from scout_rules.rules.cards import FACE_DOWN, PLACE_IN_DECK, Card
from scout_rules.rules.moves import Move, Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.scout import split

_NOTHING_SCOUTED = scouted_part(())


class Tracker:
    """The parts `scouted` and `gone` of an observation, by seat."""

    def __init__(self, players: int) -> None:
        self.scouted = [_NOTHING_SCOUTED] * players
        self.gone = [gone_part(()) for _ in range(players)]

    def watch(self, before: Round, move: Move) -> None:
        """Each position in a hand takes two bytes, and the row keeps its length."""
        seat, table = before.turn, before.table
        row = self.scouted[seat]
        if type(move) is Scout or type(move) is ScoutAndShow:
            card, table = split(table, move.end)
            low_up, at = FACE_DOWN[card], 2 * move.at
            row = row[:at] + bytes([low_up.up, low_up.down]) + row[at:-2]
        if type(move) is Show or type(move) is ScoutAndShow:
            start, length = 2 * move.start, 2 * move.count
            row = row[:start] + row[start + length :] + bytes(length)
            for card in table:
                for gone in self.gone:
                    gone[PLACE_IN_DECK[card]] = 1
        self.scouted[seat] = row

    def after(self, last: Round) -> "Tracker":
        """For the next round. If that is dealt from the reserve, all that a seat saw is gone."""
        following = Tracker(last.players)
        if last.reserve:
            numbers = [number for number in b"".join(self.scouted) if number]
            scouted = list(map(Card, numbers[::2], numbers[1::2]))
            for seat, hand in enumerate(last.hands):
                in_sight = gone_part(chain(hand, last.table, scouted))
                following.gone[seat] = bytearray(map(max, self.gone[seat], in_sight))
        return following
