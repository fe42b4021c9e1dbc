"""Three things hold in any game that Hypothesis plays. See scout_rules/testing/machine.py.

Each test keeps the machine's invariant of its own name, and the rules that try it hardest.
`test_games.py` runs the whole machine, and `test_faults.py` shows that each invariant can fail.
"""

from scout_rules.testing import GameMachine
from tests.stateful.running import run_batch, with_only

MOVES = "choose", "show", "scout", "scout_and_show"


def test_all_45_cards_are_conserved(long):
    """Each is in just one place: a hand, the table, a captured pile, the reserve or the box."""
    machine = with_only(GameMachine, "all_45_cards_are_conserved", *MOVES, "deal_again")
    run_batch(machine, examples=300 if long else 6)


def test_listed_moves_are_the_legal_ones(long):
    """`legal_moves` has, and `apply` takes, just what the clauses allow, however rare the set."""
    tries = "try_illegal_moves", "play_duels"
    machine = with_only(GameMachine, "listed_moves_are_the_legal_ones", *MOVES, *tries)
    run_batch(machine, examples=300 if long else 5)


def test_totals_are_the_sums_of_the_scores(long):
    """And everyone with the highest total wins. Short hands make for many games, and for ties."""
    winners = set()

    class Scoring(GameMachine):
        short_hands = True

        def play(self, move):
            super().play(move)
            winners.add(len(self.game.winners))

    for Scoring.players in (2, 3, 4, 5):
        machine = with_only(Scoring, "totals_are_the_sums_of_the_scores", "show", "play_on")
        run_batch(machine, examples=50 if long else 2, steps=10)
    assert winners >= {2, 3, 4, 5}
