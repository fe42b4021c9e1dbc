"""The engine does what the model does. The cases are many tests, for xdist to share."""

import pytest

from tests.proofs import refinement

CARDS_IN_DECK, LONGEST_SET = 45, 10
PLAYER_COUNTS = (2, 3, 4, 5)
SEATINGS = [(players, turn) for players in PLAYER_COUNTS for turn in range(players)]
each_player_count = pytest.mark.parametrize("players", PLAYER_COUNTS)


@pytest.mark.clauses("HAND-1", "HAND-2", "TURN-1", "TURN-2", "SET-2")
@pytest.mark.clauses("SHOW-1", "SHOW-2", "SHOW-3", "SHOW-4", "RANK-4")
@pytest.mark.clauses("SCOUT-1", "SCOUT-2", "SCOUT-3", "SCOUT-4")
@pytest.mark.clauses("COMBO-1", "COMBO-2", "COMBO-3", "COMBO-4")
@pytest.mark.clauses("END-1", "END-2", "END-3", "END-4", "GAME-1", "GAME-2")
@pytest.mark.clauses("DUO-1", "DUO-3", "DUO-4", "DUO-5", "DUO-6")
@pytest.mark.parametrize("kind", refinement.OUTCOMES, ids=lambda kind: kind.__name__)
@pytest.mark.parametrize(("players", "turn"), SEATINGS)
def test_moves_agree(players, turn, kind):
    assert refinement.moves_agree(players, kind, turn) > 0


@pytest.mark.clauses("SETUP-5", "DUO-1", "DUO-2")
@each_player_count
def test_first_round_agrees(players):
    assert refinement.first_round_agrees(players) > 0


@pytest.mark.clauses("SCORE-1", "SCORE-2", "SCORE-3", "SCORE-4", "SCORE-5", "DUO-7")
@each_player_count
def test_scores_agree(players):
    assert refinement.scores_agree(players) > 0


@pytest.mark.clauses("GAME-3", "GAME-4")
@each_player_count
def test_winners_agree(players):
    assert refinement.winners_agree(players) > 0


@pytest.mark.clauses("INFO-1", "INFO-2")
@each_player_count
def test_views_agree(players):
    assert refinement.views_agree(players) > 0


@pytest.mark.clauses("SET-1", "SET-3")
@pytest.mark.parametrize("size", range(CARDS_IN_DECK + 1))
def test_sets_agree(size):
    assert refinement.sets_agree(size) > 0


@pytest.mark.clauses("RANK-1", "RANK-2", "RANK-3")
@pytest.mark.parametrize("size", range(1, LONGEST_SET + 1))
def test_ranks_agree(size):
    for other_size in range(LONGEST_SET + 1):
        assert refinement.ranks_agree(size, other_size) > 0
