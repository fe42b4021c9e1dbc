import pytest

from scout_rules import Show, new_game, perft
from tests.rules.positions import hands, played


def test_sequences_are_counted_to_an_exact_depth():
    # Seat 0 has 2 singles. Seat 1 has 4 scouts against either, and goes out by beating the 1.
    # After a scout, seat 1 has 2 singles, and a run too if the card lies as a 4 or a 6.
    position = played("1/4 9/8 | 5/2")
    assert [perft(position, depth) for depth in range(4)] == [1, 2, 4 + 1 + 4, 8 * 2 + 2]


@pytest.mark.clauses("HAND-2")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_opening_choices_are_moves(players):
    assert perft(new_game(players, 0), players) == 2**players


def test_the_count_stops_with_the_round():
    game = new_game(deals=[hands("1/2 | 3/4")] * 2, short_hands=True)
    assert [perft(game, depth) for depth in (3, 4)] == [4, 0]
    assert [perft(played("1/2 | 3/4", Show(0, 1)), depth) for depth in (0, 1, 2)] == [1, 0, 0]


@pytest.mark.parametrize(("depth", "error"), [(-1, ValueError), (True, TypeError)])
def test_a_depth_is_a_natural_number(depth, error):
    with pytest.raises(error, match=r"^depth must be"):
        perft(new_game(3, 0), depth)


def test_a_depth_past_the_limit_is_refused_at_once():
    assert perft(played("1/2 | 3/4"), 500) == 0
    with pytest.raises(ValueError, match=r"^depth must be at most 500, not 501$"):
        perft(new_game(3, 0), 501)
