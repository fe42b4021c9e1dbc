"""The engine of report-6f78200.json. It has one fault in play, one in views and one in steps."""

from scout_rules.conformance import ReferenceEngine, Rejected


class Faulty(ReferenceEngine):
    features = ("short_hands", "out_of_turn", "views", "steps")

    def play(self, seat, move):
        if move.get("count", 0) > 5:
            raise Rejected("five cards at most")
        super().play(self.state()["turn"] if move["type"] == "cancel" else seat, move)

    def view(self, seat):
        return {"neighbour": self.state()["hands"][seat - 1][0]}
