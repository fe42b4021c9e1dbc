"""A list of moves is judged by where they lead."""

from copy import deepcopy

from scout_rules.conformance import check
from tests.conformance.catalogue import Plain


class OneMoveForEachResult(Plain):
    players, features = (3,), ("moves", "short_hands")

    def moves(self):
        return list({self.result(move): move for move in super().moves()}.values())

    def result(self, move):
        after = Plain.__new__(Plain)
        vars(after).update(deepcopy({k: v for k, v in vars(self).items() if k != "random"}))
        after.play(self.turn, move)
        is_laid = move["type"] != "scout"
        table = min(after.table, after.table[::-1]) if is_laid else after.table
        return repr((move["type"], after.scores or (after.hands, table)))


class NoTurnedCardShownAlone(OneMoveForEachResult):
    def moves(self):
        def is_left_out(move):
            return move.get("flip") and move.get("count") == 1 and move["start"] == move["at"]

        return [move for move in super().moves() if not is_left_out(move)]


def test_one_of_several_moves_with_the_same_result_is_enough():
    assert check(OneMoveForEachResult(), seed=0, budget=400).conforms


def test_a_result_that_no_listed_move_leads_to_is_missed():
    findings = check(NoTurnedCardShownAlone(), seed=0, budget=400).findings
    assert {finding.actual for finding in findings} == {"not listed"}
