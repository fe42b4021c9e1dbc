"""Refusals in full: the clause, and a sentence that names the cause."""

import pytest
from attrs import evolve

from scout_rules import (
    Card,
    Game,
    IllegalMove,
    Round,
    Scout,
    Show,
    apply,
    is_set,
    legal_moves,
    new_game,
    sample_game,
    view,
)
from scout_rules.rules.moves import GappedShow
from tests.rules.positions import cards, hands, played

DUO = hands("1/2 | 3/4")
THREE = hands("1/2 | 3/4 | 5/6")
SEVEN = cards("7/8")


def refusal_of(build, *arguments, **fields):
    with pytest.raises((ValueError, TypeError)) as refusal:
        build(*arguments, **fields)
    return str(refusal.value)


def test_the_repr_of_a_refusal_pastes_back():
    written = "IllegalMove('SHOW-2', 'too low', ('RANK-3',))"
    assert repr(IllegalMove("SHOW-2", "too low", ("RANK-3",))) == written


@pytest.mark.clauses("DUO-1", "DUO-4")
def test_two_players_with_chips_that_they_cannot_have():
    assert refusal_of(Round, DUO, chips=[4, 3]) == (
        "DUO-4: two players start with 3 Scout chips and never gain one"
    )
    assert refusal_of(Round, DUO, can_scout_and_show=[True, False]) == (
        "DUO-1: two players have no Scout & Show chip"
    )


@pytest.mark.clauses("GAME-1")
def test_a_game_that_stops_at_a_finished_round():
    over = played("1/2 | 3/4", Show(0, 1))
    assert refusal_of(Game, over, deals=[DUO], short_hands=True) == (
        "GAME-1: a round that is over rolls into the next, or ends the game"
    )


def test_the_indices_of_a_gapped_show_are_named():
    assert refusal_of(GappedShow, 3) == "indices must be a list or tuple, not 3"


def test_a_game_cannot_be_sampled_from_a_round():
    assert refusal_of(sample_game, view(Round(DUO), 0), 0) == (
        "this is the view of a round on its own: use sample_round"
    )


@pytest.mark.clauses("CARD-3", "DUO-2")
def test_the_reserve_counts_among_the_cards_that_a_view_hides():
    assert refusal_of(evolve, view(new_game(2, 0), 0), captured=(1, 0)) == (
        f"CARD-3: the view hides {11 + 22 + 1} cards, but the deck has only {44 - 11} others"
    )


@pytest.mark.clauses("COMBO-1")
def test_more_scout_and_shows_than_chips_paid():
    assert refusal_of(Round, THREE, chips=[1, 1, 0], can_scout_and_show=[False] * 3) == (
        "COMBO-1: every Scout & Show pays a Scout chip, and too few are held"
    )


@pytest.mark.parametrize(
    ("deal", "fields", "refusal"),
    [
        (DUO, {"reserve": SEVEN}, "DUO-2: a reserve is 22 cards, and only two players have one"),
        (THREE, {"table": SEVEN}, "SHOW-4: the active set has no owner"),
        (THREE, {"owner": 2}, "SCOUT-4: an empty table has no owner"),
        (
            THREE,
            {"owner": 0, "chips": [2, 0, 0], "ending": "END-2", "emptied_table": "continues"},
            "END-3: under this reading an emptied table ends no round",
        ),
        (
            DUO,
            {"table": SEVEN, "owner": 0},
            "TURN-1: the turn passes after a show, so the owner is not on turn",
        ),
        (
            THREE,
            {"opening": 1, "chips": [1, 0, 0]},
            "SETUP-5: nothing is shown, captured, earned or spent in the opening",
        ),
        (THREE, {"ending": "END-1"}, "END-1: this position does not end the round"),
        (
            hands("| 3/4 | 5/6"),
            {"table": SEVEN, "owner": 0, "turn": 2, "chips": [1, 0, 0], "ending": "END-1"},
            "END-1: the round ends at once, with the turn at the next seat",
        ),
    ],
)
def test_a_position_that_cannot_occur(deal, fields, refusal):
    assert refusal_of(Round, deal, **fields) == refusal


HUGE = 10**5000


@pytest.mark.parametrize(
    "attempt",
    [
        lambda position: apply(position, Show(HUGE, 1)),
        lambda position: apply(position, Scout("left", False, HUGE)),
        lambda position: apply(position, Show(0, 1), seat=HUGE),
        lambda position: apply(position, [HUGE]),
        lambda _: Show(-HUGE, 1),
        lambda _: Card(HUGE, 1),
        lambda _: is_set([HUGE]),
        lambda _: new_game(HUGE, 0),
        lambda _: Round([[HUGE], []]),
        lambda _: legal_moves(HUGE),
        lambda _: GappedShow([HUGE, 0]),
        lambda _: GappedShow([HUGE]),
    ],
)
def test_a_huge_number_gets_a_short_refusal(attempt):
    refusal = refusal_of(attempt, played("5/2 1/9 | 7/1 | 4/1", Show(0, 1)))
    assert "a number of more than 20 digits" in refusal
    assert len(refusal) < 120


def test_a_long_text_gets_a_short_refusal():
    assert len(refusal_of(Scout, "x" * 10**6, False, 0).partition("not ")[2]) == 80


def test_a_number_of_twenty_digits_is_written_out():
    assert refusal_of(Show, 1 - 10**20, 1).endswith("9" * 20)
    assert refusal_of(Show, -(10**20), 1).endswith("not a number of more than 20 digits")
