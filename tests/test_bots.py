import hashlib

import pytest

from scout_rules import Flip, Keep, Scout, ScoutAndShow, Show, apply, new_game, new_round, view
from scout_rules.bots import baseline
from tests.rules.positions import hands, played


def self_play(players, seed):
    game, moves = new_game(players, seed), []
    while not game.is_over:
        assert len(moves) < 1000, "the game does not end"
        moves.append(baseline(view(game, game.turn)))
        game = apply(game, moves[-1])
    return moves


@pytest.mark.parametrize(
    ("players", "digest"),
    [(2, "babe426783d0"), (3, "bac396843a79"), (4, "4b39dfefc8bc"), (5, "b728fc3f1aa6")],
)
def test_it_finishes_against_itself_with_the_moves_that_it_always_made(players, digest):
    """A link to a round on the try-it page holds only the player's moves, and replays the bots'."""
    moves = [move for seed in range(3) for move in self_play(players, seed)]
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("hand", "choice"), [("1/5 3/6 8/7", Flip()), ("5/1 6/3 7/8", Keep()), ("1/5 2/6", Keep())]
)
def test_it_turns_the_hand_over_only_for_fewer_sets(hand, choice):
    position = new_round(hands(f"{hand} | 9/1 | 9/2"), short_hands=True)
    assert baseline(view(position, 0)) == choice


@pytest.mark.parametrize(
    ("deal", "shown", "move"),
    [
        ("2/1 1/9 | 5/1 8/1 5/2 | 4/1", 1, Show(1, 1)),  # The 5s close up.
        ("9/4 9/1 1/2 | 5/1 3/1 8/2 | 4/1", 2, ScoutAndShow("left", True, 1, 0, 3)),
        ("9/4 9/1 1/2 | 5/1 3/1 8/2", 2, Scout("left", True, 1)),
    ],
)
def test_it_leaves_the_hand_with_the_fewest_sets(deal, shown, move):
    assert baseline(view(played(deal, Show(0, shown)), 1)) == move


def test_it_needs_the_view_of_the_player_on_turn():
    game = new_game(3, seed=1)
    with pytest.raises(TypeError, match="expected a View, not a Game"):
        baseline(game)
    for seat in (1, None):
        with pytest.raises(ValueError, match="not of a player on turn"):
            baseline(view(game, seat))
