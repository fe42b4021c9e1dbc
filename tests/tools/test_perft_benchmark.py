import pytest

from scout_rules import Keep, new_game, perft
from tests.rules.positions import after
from tools.benchmarks.perft import naive_perft, published

ROWS = pytest.mark.parametrize(("players", "seed", "counts"), list(published()))


def test_counts_are_published_for_every_number_of_players():
    assert {players for players, _, counts in published() if len(counts) >= 3} == {2, 3, 4, 5}


@ROWS
def test_the_engine_gives_the_published_counts(players, seed, counts):
    game = after(new_game(players, seed), *[Keep()] * players)
    assert [perft(game, depth + 1) for depth in range(len(counts))] == counts


@ROWS
def test_the_naive_model_gives_the_quicker_ones(players, seed, counts):
    assert [naive_perft(players, seed, depth) for depth in range(1, len(counts))] == counts[:-1]
