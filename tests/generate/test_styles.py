"""Each style makes the kind of move that it is named for."""

from random import Random

import pytest

from scout_rules import Round, Scout, ScoutAndShow, Show
from scout_rules.generate.styles import choose_move

HANDS = [[(2, 9), (5, 1), (6, 1), (7, 1)], [(3, 1)], [(4, 1)]]


def chosen(style, table):
    position = Round(hands=HANDS, table=table, owner=2)
    return {choose_move(position, style, Random(seed)) for seed in range(60)}


@pytest.mark.parametrize("table", [[(4, 8)], [(9, 3), (9, 4)]])
def test_scouting_only_scouts_and_mixed_play_makes_every_kind_of_move(table):
    assert {type(move) for move in chosen("scouting", table)} == {Scout}
    assert {type(move) for move in chosen("mixed", table)} == {Show, Scout, ScoutAndShow}


def test_thrifty_play_shows_the_weakest_set_that_wins():
    assert chosen("thrifty", [(4, 8)]) == {Show(1, 1)}


def test_bold_play_shows_no_fewer_cards_than_the_longest_plain_show():
    assert min(move.count for move in chosen("bold", [(4, 8)])) == 3
