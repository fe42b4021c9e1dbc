"""Whole games on the reference engine, under every invariant."""

import pytest

from scout_rules.testing import GameMachine
from scout_rules.testing.invariants import CLAUSES
from tests.stateful.running import SEATINGS, goals, run, run_batch

MOVES = {"quick": 1_000, "long": 50_000}
"""The least that is played for each player count and reading."""

# The functions of these two refuse cards and deals that cannot be, and no game offers them one.
CHECKED = {clause for clauses in CLAUSES.values() for clause in clauses} - {"CARD-1", "CARD-3"}


@pytest.mark.clauses(*sorted(CHECKED))
@pytest.mark.parametrize(("players", "reading"), SEATINGS)
def test_games_hold_every_invariant_and_reach_every_goal(players, reading, long):
    moves = MOVES["long" if long else "quick"]
    run(GameMachine, players, reading, moves, goals(players, long), long)


def test_a_seeded_batch_leaves_later_ones_their_own_games():
    dealt = []

    class Noting(GameMachine):
        _probe_the_game = _probe_an_aimed_position = lambda self: None

        def start(self, game):
            super().start(game)
            dealt.append(game)

    run_batch(Noting, 0)
    seeded = len(dealt)
    run_batch(Noting)
    assert dealt[seeded] != dealt[0]
