"""What a caller gets by leaving an argument out."""

from scout_rules import Game, deals_from_seed, new_round


def test_a_game_built_by_hand_has_full_hands_and_a_chosen_starter():
    opening, *later = deals_from_seed(3, 0)
    game = Game(new_round(opening), deals=later)
    assert (game.first, game.one_two_starts, game.short_hands) == (0, False, False)
