import pytest

from scout_rules import DECK, Round, Score, view
from tests.rules.positions import cards, hands

FIVE = "1/2 1/3 1/4 1/5 1/6"


@pytest.mark.clauses("SCORE-1", "SCORE-2", "SCORE-3", "SCORE-5")
def test_captures_and_chips_count_for_and_the_hand_against():
    position = Round(
        hands(f"{FIVE} | | 1/7"),
        table=cards("9/1 9/2"),
        owner=1,
        turn=2,
        captured=hands("2/3 2/4 | 3/4 3/5 3/6 |"),
        chips=[1, 2, 0],
        can_scout_and_show=[False, True, True],
        ending="END-1",
    )
    assert position.scores == (2 + 1 - 5, 3 + 2, -1)
    assert position.breakdown[:2] == (Score(2, 1, 5, exempt=False), Score(3, 2, 0, exempt=False))


@pytest.mark.clauses("SCORE-4")
def test_the_unanswered_owner_alone_loses_nothing_for_the_hand():
    position = Round(
        hands(f"1/7 | {FIVE} | 1/8 1/9"),
        table=cards("9/2"),
        owner=1,
        turn=1,
        captured=hands("| 2/3 2/4 |"),
        chips=[0, 5, 0],
        ending="END-2",
    )
    assert position.scores == view(position, 0).scores == (-1, 2 + 5, -2)
    assert [score.penalty for score in position.breakdown] == [1, 0, 2]
    assert position.breakdown[1] == Score(captured=2, chips=5, in_hand=5, exempt=True)


@pytest.mark.clauses("DUO-7")
def test_two_players_score_the_chips_that_they_did_not_spend():
    fields = {"table": cards("9/2 9/3"), "owner": 0, "turn": 1}
    assert Round(hands(f"{FIVE} | 1/7"), chips=[2, 0], ending="DUO-6", **fields).scores == (2, -1)
    assert Round(hands("| 1/7"), chips=[1, 3], ending="END-1", **fields).scores == (1, 2)


@pytest.mark.clauses("CARD-4")
def test_the_box_does_not_limit_a_score():
    position = Round(
        [(), *([card] for card in DECK[:4])],
        table=DECK[4:5],
        owner=0,
        turn=1,
        captured=[DECK[5:], (), (), (), ()],
        chips=[100, 0, 0, 0, 0],
        ending="END-1",
    )
    assert position.scores[0] == 40 + 100


def test_a_round_in_play_has_no_scores():
    position = Round(hands("1/2 | 1/3"))
    for state, name in [
        (position, "scores"),
        (position, "breakdown"),
        (view(position, 0), "scores"),
    ]:
        with pytest.raises(ValueError, match=r"^the round is not over, so it has no scores yet$"):
            getattr(state, name)
