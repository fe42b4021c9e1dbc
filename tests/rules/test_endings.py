import pytest

from scout_rules import Round, Scout, ScoutAndShow, Show, apply
from tests.rules.positions import LEFT, cards, hands, played

PAIR = "7/2 7/3 1/9 | 3/1 5/1 | 4/1 6/1"
NINES = "9/1 9/2 9/3 9/4 9/5 9/6 9/7 1/2 | 3/1 5/1"


@pytest.mark.clauses("END-1", "SHOW-3")
@pytest.mark.parametrize("deal", ["4/2 1/9 | 6/1", "4/2 1/9 | 6/1 | 3/1 7/1"])
def test_a_show_that_empties_the_hand_ends_the_round_and_still_captures(deal):
    assert not played(deal, Show(0, 1)).is_over
    position = played(deal, Show(0, 1), Show(0, 1))
    assert (position.is_over, position.ending) == (True, "END-1")
    assert position.captured[1] == cards("2/4")


@pytest.mark.clauses("END-2")
@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("reading", ["ends", "continues"])
def test_the_round_ends_when_all_the_others_have_scouted(players, reading):
    deal = " | ".join(["9/1 9/2 9/3 9/4 9/5 1/2", "1/3", "1/4", "1/5", "1/6"][:players])
    position = played(deal, Show(0, 5), *[LEFT] * (players - 2), emptied_table=reading)
    assert not position.is_over
    position = apply(position, LEFT)
    assert (position.ending, position.owner) == ("END-2", 0)
    assert (position.chips[0], len(position.hands[-1])) == (players - 1, 2)


@pytest.mark.clauses("END-2")
def test_a_show_starts_the_count_of_scouts_again():
    position = played("2/1 2/3 1/9 | 3/1 5/1 | 4/1 6/1", Show(0, 2), LEFT, Show(0, 1), LEFT)
    assert not position.is_over


@pytest.mark.clauses("END-3")
def test_the_last_scout_ends_the_round_even_if_it_empties_the_table():
    position = played(PAIR, Show(0, 2), LEFT, LEFT)
    assert (position.ending, position.table, position.scores) == ("END-2", (), (2, -3, -3))


@pytest.mark.clauses("END-3")
def test_under_the_other_reading_the_owner_leads_freely():
    position = played(PAIR, Show(0, 2), LEFT, LEFT, emptied_table="continues")
    assert (position.ending, position.owner, position.turn) == (None, None, 0)
    assert apply(position, Show(0, 1)).table == cards("1/9")


@pytest.mark.clauses("END-2", "SCOUT-4")
def test_a_table_that_is_emptied_early_ends_nothing():
    position = played(f"{PAIR} | 8/1", Show(0, 2), LEFT, LEFT)
    assert (position.ending, position.owner, position.turn) == (None, None, 3)


@pytest.mark.clauses("COMBO-4")
@pytest.mark.parametrize("shown", [2, 3])
def test_the_scout_of_scout_and_show_ends_nothing(shown):
    moves = Show(0, shown), LEFT, ScoutAndShow("left", False, 3, 0, 2)
    position = played("6/2 7/2 8/2 1/9 | 3/1 5/1 | 9/3 9/4 4/1", *moves)
    assert (position.ending, position.owner, position.turn) == (None, 2, 0)


@pytest.mark.clauses("COMBO-4", "END-1")
def test_scout_and_show_can_empty_the_hand():
    position = played("7/2 1/9 | 7/3 | 4/1", Show(0, 1), ScoutAndShow("left", False, 0, 0, 2))
    assert position.ending == "END-1"


@pytest.mark.clauses("DUO-6", "DUO-7")
def test_two_players_stop_when_the_last_chip_brings_no_show():
    position = played(NINES, Show(0, 7), LEFT, Scout("left", False, 2))
    assert not position.is_over
    position = apply(position, Scout("left", False, 4))
    assert (position.ending, position.scores) == ("DUO-6", (3, -5))


@pytest.mark.clauses("DUO-6")
@pytest.mark.parametrize(
    ("hand", "chips", "ending"), [("7/1", 0, "DUO-6"), ("7/1", 1, None), ("8/1", 0, None)]
)
def test_being_stuck_is_also_checked_after_a_show(hand, chips, ending):
    position = Round(hands(f"7/2 1/9 | {hand}"), chips=[0, chips])
    assert apply(position, Show(0, 1)).ending == ending


@pytest.mark.clauses("DUO-6", "END-1")
def test_going_out_comes_before_being_stuck():
    assert apply(Round(hands("7/2 | 1/3"), chips=[0, 0]), Show(0, 1)).ending == "END-1"


@pytest.mark.clauses("DUO-6", "SHOW-1")
def test_nobody_is_stuck_on_an_empty_table():
    position = Round(hands("1/2 | 1/3"), table=cards("9/1"), owner=1, chips=[1, 0])
    assert not apply(position, LEFT).is_over
