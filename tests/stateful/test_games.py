"""Whole games on the reference engine, under every invariant."""

import pytest

from scout_rules.testing import GameMachine
from scout_rules.testing.invariants import CLAUSES
from tests.stateful.running import SEATINGS, goals, run

MOVES = {"quick": 1_000, "long": 50_000}
"""The least that is played for each player count and reading."""

# The functions of these two refuse cards and deals that cannot be, and no game offers them one.
CHECKED = {clause for clauses in CLAUSES.values() for clause in clauses} - {"CARD-1", "CARD-3"}


@pytest.mark.clauses(*sorted(CHECKED))
@pytest.mark.parametrize(("players", "reading"), SEATINGS)
def test_games_hold_every_invariant_and_reach_every_goal(players, reading, long):
    moves = MOVES["long" if long else "quick"]
    run(GameMachine, players, reading, moves, goals(players, long), long)
