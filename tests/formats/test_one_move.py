"""`move_text` and `parse_move`."""

import pytest
from hypothesis import given, settings

from scout_rules import (
    Flip,
    IllegalMove,
    Keep,
    Round,
    Scout,
    ScoutAndShow,
    Show,
    legal_moves,
    new_game,
    view,
)
from scout_rules.formats import FormatError, move_text, parse_cards, parse_move
from scout_rules.testing import games

HANDS = [parse_cards("5/1 3/2 8/2 3/6 2/1"), parse_cards("1/3"), parse_cards("6/1")]
POSITION = Round(HANDS, table=parse_cards("9/4 9/1"), owner=2)
either_state = pytest.mark.parametrize("state", [POSITION, view(POSITION, 0)], ids=type)


@settings(max_examples=25)
@given(games())
def test_a_listed_move_is_read_back_from_a_game_a_round_and_a_view(game):
    moves = legal_moves(game)
    assert len({move_text(game, move) for move in moves}) == len(moves)
    for move in moves[:: 1 + len(moves) // 12]:
        for state in (game, game.round, view(game, game.turn)):
            assert parse_move(state, move_text(state, move)) == move


def test_the_opening():
    game = new_game(players=3, seed=1)
    assert [move_text(game, move) for move in legal_moves(game)] == ["keep", "flip"]
    assert (parse_move(game, "Keep."), parse_move(game, " FLIP\n")) == (Keep(), Flip())
    with pytest.raises(FormatError, match='"keep" the hand'):
        parse_move(game, "yes")
    with pytest.raises(IllegalMove, match="HAND-2"):
        parse_move(game, "show 5")


@either_state
@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("scout 9/1 to 5", Scout("right", False, 5)),
        ("Scouts the left 9 (flipped) -> position 0.", Scout("left", True, 0)),
        ("scout 9 from the right to 2", Scout("right", False, 2)),
        ("S&S 9/4 to 1 turned, show 5-4-3", ScoutAndShow("left", True, 1, 0, 3)),
        ("scout & show: 9/4 to 1 turned, then 543", ScoutAndShow("left", True, 1, 0, 3)),
    ],
)
def test_a_move_as_typed(state, text, move):
    assert parse_move(state, text) == move


def test_a_lone_card_is_at_both_ends_and_is_given_as_it_is_listed():
    position = Round(HANDS, table=parse_cards("4/9"), owner=2)
    assert parse_move(view(position, 0), "scout right to 0") == Scout("left", False, 0)
    assert parse_move(position, "scout right to 0 and show 8") in legal_moves(position)
    assert parse_move(position, "scout to 0") == Scout("left", False, 0)
    assert move_text(position, Show(3, 1)) == "show 3 at 3"


@either_state
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("show 8", "SHOW-2: 8 does not beat 9 9"),
        ("show 7", "SET-2: the hand is 5/1 3/2 8/2 3/6 2/1, which does not hold 7"),
        ("show 3 3", "SET-2: .* does not hold 3 3 side by side"),
        ("show 5 3", "SET-3"),
        ("scout 7 to 0", "SCOUT-1: the table is 9/4 9/1, so 7 is not there"),
        ("scout left 9/1 to 0", "SCOUT-1: .* 9/1 is not at that end"),
        ("scout left to 6", "SCOUT-2"),
        ("pass", "TURN-2"),
        ("flip", "HAND-2"),
    ],
)
def test_an_illegal_move_names_its_clause(state, text, message):
    with pytest.raises(IllegalMove, match=message):
        parse_move(state, text)


@either_state
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("show 3", 'holds 3 more than once: add "at" and 1 or 3'),
        ("scout 9 to 0", 'say "left" or "right"'),
        ("scout to 0", 'say "left" or "right"'),
        ("scout left", "say where the card goes"),
        ("show 3-5", "could mean a run"),
        ("S&S 9 5 4 3", "write both halves"),
        ("shwo 5", 'did you mean "show"'),
        ("", 'starts with "show" or "scout"'),
        ("show " + "5 " * 5000, "the limit of 10,000"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unclear_text_says_what_to_write(state, text, message):
    with pytest.raises(FormatError, match=message):
        parse_move(state, text)


def test_a_view_that_is_not_on_turn_neither_moves_nor_names_the_wrong_cards():
    waiting = view(POSITION, 1)
    assert move_text(waiting, Show(0, 1)) == "show 1 card at 0"
    with pytest.raises(IllegalMove, match="TURN-1"):
        parse_move(waiting, "show 1")


@pytest.mark.parametrize("text", ["scout left to 0", "show 1"])
def test_an_onlooker_has_no_move(text):
    with pytest.raises(IllegalMove, match="TURN-1: an onlooker has no turn"):
        parse_move(view(POSITION, None), text)
