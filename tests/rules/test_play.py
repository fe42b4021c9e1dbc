import pytest

from scout_rules import Flip, Keep, Round, Scout, ScoutAndShow, Show, apply, new_round
from scout_rules.rules.cards import spoken
from tests.rules.positions import LEFT, RIGHT, after, cards, hands, played, valued

RUN = "6/2 7/2 8/2 1/9 | 3/1 5/1 | 4/1 6/1"


@pytest.mark.clauses("HAND-2")
def test_turning_a_hand_over_keeps_its_order():
    deal = hands("7/2 7/4 1/3 2/6 4/3 9/2 5/2 8/4 5/9 | 1/2 | 1/4")
    position = apply(new_round(deal, short_hands=True), Flip())
    assert spoken(position.hands[0]) == "2 4 3 6 3 2 2 4 9"
    assert position.hands[1:] == deal[1:]


@pytest.mark.clauses("HAND-2", "TURN-1")
def test_each_player_chooses_once_beginning_with_the_starter():
    position = new_round(hands("1/2 | 3/4 | 5/6"), first=2, short_hands=True)
    for seat, move in [(2, Flip()), (0, Keep()), (1, Flip())]:
        position = apply(position, move, seat)
    assert position == Round(hands("1/2 | 4/3 | 6/5"), turn=2)


@pytest.mark.clauses("SHOW-1", "SHOW-4", "HAND-1", "TURN-1")
def test_a_show_lays_the_cards_down_as_they_were_and_the_hand_closes_up():
    position = played("8/2 2/5 1/4 8/3 | 3/1 | 4/2", Show(1, 2))
    assert position == Round(hands("8/2 8/3 | 3/1 | 4/2"), table=cards("2/5 1/4"), owner=0, turn=1)


@pytest.mark.clauses("SHOW-2", "SHOW-3", "SHOW-4")
def test_a_show_captures_the_beaten_set():
    shows = [Show(0, 1)] * 4 + [Show(0, 2), Show(0, 2)]
    position = played("1/9 4/9 1/2 | 2/9 1/3 1/4 1/5 | 3/9 2/3 2/4 2/5", *shows)
    assert position.captured == hands("3/9 | 1/9 4/9 | 1/3 1/4 2/9")
    assert (position.table, position.owner, position.turn) == (cards("2/3 2/4"), 2, 0)


@pytest.mark.clauses("SCOUT-1", "SCOUT-2", "SCOUT-3", "SCOUT-4", "HAND-1")
@pytest.mark.parametrize(
    ("move", "hand", "table"),
    [
        (Scout("left", False, 0), "6/2 3/1 5/1", "7/2 8/2"),
        (Scout("left", True, 1), "3/1 2/6 5/1", "7/2 8/2"),
        (Scout("right", False, 2), "3/1 5/1 8/2", "6/2 7/2"),
        (Scout("right", True, 0), "2/8 3/1 5/1", "6/2 7/2"),
    ],
)
def test_a_scout_moves_an_end_card_into_the_hand_and_pays_the_owner(move, hand, table):
    assert played(RUN, Show(0, 3), move) == Round(
        hands(f"1/9 | {hand} | 4/1 6/1"), table=cards(table), owner=0, turn=2, chips=[1, 0, 0]
    )


@pytest.mark.clauses("SCOUT-3", "SCOUT-4", "TURN-2")
@pytest.mark.parametrize("move", [LEFT, RIGHT])
def test_the_last_card_may_be_scouted_from_either_end_by_a_player_who_could_show(move):
    position = played("1/2 1/3 | 9/2 | 4/5", Show(0, 1), move)
    assert position == Round(hands("1/3 | 1/2 9/2 | 4/5"), turn=2, chips=[1, 0, 0])


@pytest.mark.clauses("RANK-4")
def test_what_is_left_of_a_set_is_ranked_as_it_lies():
    position = played("5/2 5/3 1/9 | 3/1 | 6/1 7/1", Show(0, 2), LEFT, Show(0, 1))
    assert (position.table, position.captured[2]) == (cards("6/1"), cards("3/5"))


@pytest.mark.clauses("COMBO-1", "COMBO-2", "COMBO-3")
def test_scout_and_show_pays_the_owner_and_beats_only_what_is_left():
    move = ScoutAndShow("left", False, 2, 0, 1)
    assert played("5/2 5/3 1/9 | 6/1 3/1 | 2/1 7/1", Show(0, 2), move) == Round(
        hands("1/9 | 3/1 5/2 | 2/1 7/1"),
        table=cards("6/1"),
        owner=1,
        turn=2,
        captured=hands("| 3/5 |"),
        chips=[1, 0, 0],
        can_scout_and_show=[True, False, True],
    )


@pytest.mark.clauses("COMBO-1", "SCOUT-2")
def test_the_scouted_card_may_complete_the_set():
    move = ScoutAndShow("left", True, 1, 0, 4)
    position = played("9/4 9/1 1/2 | 5/1 3/1 2/6 8/1 | 7/1", Show(0, 2), move)
    assert position.table == cards("5/1 4/9 3/1 2/6")


@pytest.mark.clauses("COMBO-1", "SHOW-1")
def test_scouting_the_last_card_leaves_any_show_and_no_capture():
    position = played("9/2 1/3 | 1/4 | 5/6", Show(0, 1), ScoutAndShow("left", False, 0, 1, 1))
    assert (position.table, position.captured) == (cards("1/4"), ((), (), ()))


@pytest.mark.clauses("DUO-3", "DUO-4", "DUO-5")
def test_with_two_players_a_scout_costs_a_chip_and_keeps_the_turn():
    position = played("7/2 7/3 1/9 | 3/1 5/1", Show(0, 2), LEFT)
    assert (position.chips, position.turn, position.owner) == ((3, 2), 1, 0)
    position = apply(position, LEFT)
    assert (position.chips, position.turn, position.owner) == ((3, 1), 1, None)
    assert apply(position, Show(0, 1)).turn == 0


@pytest.mark.clauses("SET-3", "SCOUT-2")
def test_sets_and_hands_have_no_size_limit():
    long_hand = cards(" ".join(f"{up}/{down}" for up in (1, 2, 3, 4) for down in (5, 6, 7, 8)))
    position = Round(
        [valued("1 2 3 4 5 6 7 8 9 10") + cards("1/2"), long_hand, *hands("2/3|3/4|1/4")]
    )
    position = after(position, Show(0, 10), Scout("left", False, 16))
    assert (len(position.table), len(position.hands[1])) == (9, 17)


@pytest.mark.clauses("END-4", "CARD-4", "SCOUT-3")
def test_a_round_can_go_on_for_ever_and_the_chips_never_run_out():
    position = played("1/2 3/4 | 5/6 7/8 | 2/3 4/5", *[Show(0, 1), LEFT] * 150)
    assert (position.is_over, position.chips) == (False, (50, 50, 50))
