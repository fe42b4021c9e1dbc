import pytest

from scout_rules import Flip, IllegalMove, Keep, Scout, ScoutAndShow, Show, effects, new_game
from scout_rules.formats import move_log
from tests.rules.positions import played

NAMES = ["Ann", "Bo", "Cy"]
POSITION = played("9/4 9/1 1/2 | 5/1 3/1 8/2 | 4/1 6/1", Show(0, 2))


@pytest.mark.clauses("INFO-2")
@pytest.mark.parametrize("seat", [0, 2, None])
def test_only_the_scout_is_told_which_way_up_the_card_went(seat):
    public = ("Bo scouts 9/4 to position 1.", "Ann gets a Scout chip.")
    assert move_log(POSITION, Scout("left", True, 1), seat, NAMES) == public
    assert move_log(POSITION, Scout("left", False, 1), seat, NAMES) == public
    own = move_log(POSITION, Scout("left", True, 1), 1, NAMES)
    assert own[0] == "Bo scouts 9/4, turned to 4, to position 1."


@pytest.mark.clauses("INFO-2")
def test_only_the_player_is_told_their_opening_choice():
    game = new_game(3, seed=1)
    for choice in (Keep(), Flip()):
        assert move_log(game, choice, 1) == ("Seat 0 chooses which way up to hold the hand.",)
    assert move_log(game, Flip(), 0, NAMES) == ("Ann turns the hand over.",)
    assert move_log(game, Keep(), 0, NAMES) == ("Ann keeps the hand as dealt.",)


@pytest.mark.clauses("INFO-1", "INFO-2")
@pytest.mark.parametrize(
    ("state", "one", "other"),
    [
        (new_game(3, seed=1), Keep(), Flip()),
        (POSITION, Scout("right", False, 0), Scout("right", True, 0)),
        (
            played("2/4 2/1 1/3 | 5/1 3/6 8/2 | 4/1 6/1", Show(0, 2)),
            ScoutAndShow("left", False, 0, 3, 1),
            ScoutAndShow("left", True, 0, 3, 1),
        ),
    ],
)
def test_no_field_of_the_effects_that_another_seat_sees_holds_the_secret(state, one, other):
    assert effects(state, one, seen_by=2) == effects(state, other, seen_by=2)
    assert effects(state, one, seen_by=state.turn) != effects(state, other, seen_by=state.turn)


def test_the_end_of_a_round_tells_every_score():
    position = played("9/4 1/2 | 5/1 3/1 | 8/1", Show(0, 1), Scout("left", False, 0))
    assert move_log(position, Show(0, 1), None, NAMES)[1:] == (
        "Cy has no cards left, so the round is over.",
        "Ann scores 0.",  # a chip, less a card
        "Bo scores -3.",
        "Cy scores 0.",
    )


def test_a_name_cannot_start_a_line_of_its_own():
    (line,) = move_log(new_game(2, seed=1), Keep(), 0, ["Ann\nBo wins", "Bo"])
    assert line == "Ann\\nBo wins keeps the hand as dealt."


def test_bad_input_names_the_cause():
    with pytest.raises(IllegalMove, match="SHOW-2"):
        move_log(POSITION, Show(0, 1), 0)
    with pytest.raises(ValueError, match="seat must be a seat from 0 to 2, not 3"):
        move_log(POSITION, Scout("left", True, 1), 3)
    with pytest.raises(ValueError, match="3 players, but 2 names"):
        move_log(POSITION, Scout("left", True, 1), 0, NAMES[:2])
