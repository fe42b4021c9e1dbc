"""The one passage from round to round, as a record or the protocol asks it."""

import pytest

from scout_rules import InvalidPosition, Keep, Show, deals_from_seed, new_round
from scout_rules.rules.passage import check_next_deal, is_game_over, next_round
from tests.rules.positions import after, hands, played, playout

THREE = hands("1/2 | 3/4 | 5/6")
GOING = played("1/2 | 3/4 | 5/6")
OVER = after(GOING, Show(0, 1))


@pytest.mark.clauses("GAME-1")
def test_a_game_is_over_when_each_player_has_had_a_round():
    games = [[], [OVER], [OVER] * 2, [OVER, OVER, GOING], [OVER] * 3]
    assert [is_game_over(rounds) for rounds in games] == [False, False, False, False, True]


@pytest.mark.clauses("GAME-2")
def test_the_start_passes_clockwise_from_the_first_seat():
    starters = [next_round([OVER] * done, THREE, 2, "ends", True).turn for done in range(3)]
    assert starters == [2, 0, 1]


@pytest.mark.parametrize(
    ("rounds", "deal", "refusal"),
    [
        ([OVER, GOING], THREE[:2], "END-4: round 2 has not ended, so no deal may follow"),
        ([OVER] * 3, THREE[:2], "GAME-1: the game is over after 3 rounds"),
        ([OVER], THREE[:2], "GAME-1: the game has 3 players, not 2"),
        ([OVER], hands("1/2 | 2/1 | 5/6"), "CARD-3: the card 1/2 is in two places"),
    ],
)
def test_a_deal_that_may_not_follow_is_refused(rounds, deal, refusal):
    with pytest.raises(InvalidPosition, match=f"^{refusal}$"):
        check_next_deal(rounds, deal, short_hands=True)


@pytest.mark.clauses("DUO-2")
def test_two_players_are_dealt_the_reserve_in_round_two():
    first, second = deals_from_seed(2, 0)
    *_, last = playout(after(new_round(first), Keep(), Keep()), seed=0)
    with pytest.raises(InvalidPosition, match=r"^DUO-2: round 2 is dealt from the reserve"):
        check_next_deal([last], first, short_hands=False)
    check_next_deal([last], second, short_hands=False)
    position = next_round([last], second, 0, "ends", short_hands=False)
    assert (len(last.reserve), position.reserve, len(position.out_of_play)) == (22, (), 1 + 22)
