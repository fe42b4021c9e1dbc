"""Whole games on the reference engine, under every invariant."""

import pytest

from scout_rules.testing import GameMachine
from scout_rules.testing.invariants import CLAUSES
from tests.stateful.running import SEATINGS, goals, run, run_batch, with_only
from tests.stateful.symmetries import SymmetricMachine

MOVES = {"quick": 500, "long": 50_000}
"""The least that is played for each player count and reading."""

# The functions of these two refuse cards and deals that cannot be, and no game offers them one.
CHECKED = {clause for clauses in CLAUSES.values() for clause in clauses} - {"CARD-1", "CARD-3"}


@pytest.mark.clauses(*sorted(CHECKED))
@pytest.mark.parametrize(("players", "reading"), SEATINGS)
def test_games_hold_every_invariant_and_reach_every_goal(players, reading, long):
    moves = MOVES["long" if long else "quick"]
    run(SymmetricMachine, players, reading, moves, goals(players, long), long)


def test_a_seeded_batch_leaves_later_ones_their_own_games():
    dealt = []

    class Noting(GameMachine):
        def start(self, game):
            super().start(game)
            dealt.append(game)

    machine = with_only(Noting, "choose")
    run_batch(machine, 0, examples=3, steps=1)
    seeded = dealt.copy()
    run_batch(machine, examples=3, steps=1)
    assert dealt[len(seeded) :] != seeded
