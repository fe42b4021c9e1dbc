from itertools import product

import pytest

from scout_rules import (
    Flip,
    Keep,
    Round,
    Score,
    Scout,
    ScoutAndShow,
    Show,
    effects,
    new_game,
    new_round,
)
from scout_rules.analysis.narrator import listed, sparing_clause, worked_out
from scout_rules.formats import Narrator
from tests.rules.positions import LEFT, after, cards, hands, played


def told(state, move):
    found = effects(state, move, seen_by=state.turn)
    return [(effect.kind, str(effect), effect.cards) for effect in found]


@pytest.mark.clauses("HAND-2")
def test_the_opening_choices():
    position = new_round(hands("1/2 | 3/4 5/6"), first=1, short_hands=True)
    assert told(position, Keep()) == [("keep", "seat 1 keeps the hand as dealt (HAND-2)", ())]
    assert told(position, Flip()) == [
        ("flip", "seat 1 turns the hand over (HAND-2)", cards("4/3 6/5"))
    ]


@pytest.mark.clauses("SHOW-1")
def test_a_show_on_an_empty_table():
    assert told(played("1/2 3/4 | 5/6"), Show(1, 1)) == [
        ("show", "seat 0 shows 3 on an empty table (SHOW-1)", cards("3/4"))
    ]


@pytest.mark.clauses("SHOW-2", "SHOW-3")
@pytest.mark.parametrize(
    ("table", "why", "captured"),
    [
        ("9/1", "9 because it has more cards", "1 card"),
        ("9/1 8/1", "9 8 because a match beats a run", "2 cards"),
        ("4/1 4/2", "4 4 because it is higher", "2 cards"),
    ],
)
def test_a_show_says_why_it_wins(table, why, captured):
    position = Round(hands("5/1 5/2 1/2 | 6/7"), table=cards(table), owner=1)
    assert told(position, Show(0, 2)) == [
        ("show", f"seat 0 shows 5 5, which beats {why} (SHOW-2)", cards("5/1 5/2")),
        ("capture", f"seat 0 captures {captured} (SHOW-3)", cards(table)),
    ]


@pytest.mark.clauses("SCOUT-1", "SCOUT-3", "END-2")
def test_the_last_scout():
    position = played("7/2 7/3 7/4 1/9 | 3/1 | 4/1", Show(0, 3), LEFT)
    assert told(position, Scout("right", True, 1)) == [
        ("scout", "seat 2 scouts 7/4, turned to 4, to position 1 (SCOUT-1)", cards("7/4")),
        ("earn", "seat 0 gets a Scout chip (SCOUT-3)", ()),
        ("end", "seat 0 owns a set that nobody beat, so the round is over (END-2)", ()),
    ]


@pytest.mark.clauses("COMBO-1", "COMBO-2", "COMBO-3", "END-1")
def test_going_out_with_scout_and_show():
    position = played("6/2 7/3 1/9 | 5/1 | 4/1", Show(0, 2))
    assert told(position, ScoutAndShow("left", False, 1, 0, 2)) == [
        ("spend", "seat 1 spends the Scout & Show chip (COMBO-2)", ()),
        ("scout", "seat 1 scouts 6/2 to position 1 (SCOUT-1)", cards("6/2")),
        ("earn", "seat 0 gets a Scout chip (SCOUT-3)", ()),
        (
            "show",
            "seat 1 shows 5 6, which beats 7 because it has more cards (SHOW-2)",
            cards("5/1 6/2"),
        ),
        ("capture", "seat 1 captures 1 card (SHOW-3)", cards("7/3")),
        ("end", "seat 1 has no cards left, so the round is over (END-1)", ()),
    ]


@pytest.mark.clauses("DUO-3", "DUO-5", "DUO-6")
@pytest.mark.parametrize(
    ("chips", "kind", "last"),
    [
        (2, "again", "seat 0 moves again (DUO-5)"),
        (1, "end", "seat 0 can neither show nor scout, so the round is over (DUO-6)"),
    ],
)
def test_a_scout_with_two_players(chips, kind, last):
    position = Round(hands("1/2 | 3/4"), table=cards("9/1 9/2"), owner=1, chips=[chips, 3])
    assert told(position, LEFT)[1:] == [
        ("spend", "seat 0 pays a Scout chip to the supply (DUO-3)", ()),
        (kind, last, ()),
    ]


@pytest.mark.clauses("GAME-2", "GAME-4")
def test_a_game_goes_on_to_the_next_round_and_then_to_its_winners():
    game = after(new_game(deals=[hands("1/2 | 3/4")] * 2, short_hands=True), Keep())
    assert [effect.kind for effect in effects(game, Keep())] == ["choose"]
    game = after(game, Keep())
    assert told(game, Show(0, 1))[2:] == [("start", "seat 1 starts round 2 (GAME-2)", ())]
    game = after(game, Show(0, 1), Keep(), Keep())
    assert told(game, Show(0, 1))[2:] == [
        ("win", "seat 0 wins the game (GAME-4)", ()),
        ("win", "seat 1 wins the game (GAME-4)", ()),
    ]


def test_another_players_opening_choice_is_told_without_its_outcome():
    secret = "seat 0 chooses which way up to hold the hand (HAND-2)"
    for move, listener in product((Keep(), Flip()), ({"seen_by": 2}, {"seen_by": None}, {})):
        (effect,) = effects(new_game(3, 0), move, **listener)
        assert (effect.kind, str(effect), effect.cards) == ("choose", secret, ())


def test_only_a_player_can_watch():
    with pytest.raises(ValueError, match=r"^seen_by must be a seat from 0 to 2, not 3$"):
        effects(new_game(3, 0), Keep(), seen_by=3)


NAMES = ["Ann", "Bo", "Cy"]
NINES = played("9/4 9/1 1/2 | 5/1 3/2 | 4/1 6/1", Show(0, 2))


def sentences(narrator, move, position=NINES):
    return [*map(str, narrator.sentences(narrator.effects(position, move)))]


def test_verbs_agree_with_a_listener_who_is_called_you():
    narrator = Narrator(NAMES, 1, you=True, places=None)
    assert sentences(narrator, ScoutAndShow("left", True, 1, 0, 3)) == [
        "You spend the Scout & Show chip (COMBO-2), and scout 9/4, turned to 4 (SCOUT-1).",
        "Ann gets a Scout chip (SCOUT-3).",
        "You show 5 4 3, which beats 9 because it has more cards (SHOW-2), "
        "and capture 1 card (SHOW-3).",
        "You have no cards left, so the round is over (END-1).",
    ]
    assert sentences(Narrator(NAMES, 0, you=True), LEFT)[1] == "You get a Scout chip (SCOUT-3)."


@pytest.mark.clauses("INFO-1", "INFO-2")
@pytest.mark.parametrize(
    ("listener", "at", "words"),
    [
        (1, 0, ", turned to 1, into the hand at the left end"),
        (1, 1, ", turned to 1, into the hand between the 5 and the 3"),
        (1, 2, ", turned to 1, into the hand at the right end"),
        (0, 1, " into the hand as card 2 of 3"),
        (None, 1, " into the hand as card 2 of 3"),
    ],
)
def test_a_place_is_told_as_the_listener_sees_it(listener, at, words):
    told = sentences(Narrator(NAMES, listener, places="player"), Scout("right", True, at))
    assert told[0] == f"Bo scouts the right 9/1{words} (SCOUT-1)."


def test_an_unknown_way_to_tell_places_is_refused():
    with pytest.raises(ValueError, match="places must be"):
        Narrator(places="hand")


def test_a_log_has_each_effect_and_then_each_score():
    assert [*Narrator(NAMES, 1, you=True).log(NINES, ScoutAndShow("left", True, 1, 0, 3))][-4:] == [
        "You have no cards left, so the round is over.",
        "Ann scores 0.",
        "You score 1.",
        "Cy scores -2.",
    ]


def test_a_lone_card_has_no_end():
    lone = played("9/4 1/2 | 5/1 | 4/1", Show(0, 1))
    assert sentences(Narrator(places="player"), LEFT, lone)[0].startswith("Seat 1 scouts the 9/4 ")


@pytest.mark.parametrize(
    ("names", "error", "message"),
    [
        ("Ann", TypeError, "names must be a list or tuple, not 'Ann'"),
        ([1, 2, 3], TypeError, "names must be strings, not [1, 2, 3]"),
        (["Ann", "Bo"], ValueError, "there are 3 players, but 2 names"),
    ],
)
def test_names_that_do_not_fit_are_refused(names, error, message):
    with pytest.raises(error) as refusal:
        Narrator(names).effects(NINES, LEFT)
    assert str(refusal.value) == message


def test_a_score_is_worked_out_with_the_clause_that_spares_a_hand():
    assert worked_out(Score(4, 2, 3, exempt=False)) == "4 captured + 2 in chips - 3 in hand = 3"
    assert worked_out(Score(4, 2, 3, exempt=True)).endswith("- 0 for 3 in hand = 6")
    assert (sparing_clause(2), sparing_clause(3)) == ("DUO-7", "SCORE-4")


def test_names_are_listed():
    assert listed(NAMES) == "Ann, Bo and Cy"
