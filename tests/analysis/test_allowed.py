"""The moves of a position, grouped for a player."""

import random

import pytest

from scout_rules import Card, ScoutAndShow, Show, apply, legal_moves, new_game
from scout_rules.analysis.allowed import allowed_actions
from scout_rules.analysis.partial_position import PartialPosition, partial_position
from scout_rules.formats import FormatError
from scout_rules.formats.one_move import read_named_cards


def actions(hand, table="", **settings):
    position = partial_position(read_named_cards(hand), read_named_cards(table), **settings)
    return allowed_actions(position)


def listed(action):
    return {group.lead: [choice.text for choice in group.choices] for group in action.groups}


def test_the_three_actions_of_5_3_2_against_9_9():
    show, scout, both = actions("5 3 2", "9/4 9/7")
    assert (listed(show), show.remark) == ({}, "No set among these cards beats 9 9 (SHOW-2).")
    assert listed(scout)["Scout"] == [
        "the left 9/4",
        "the left 9/4, turned to 4",
        "the right 9/7",
        "the right 9/7, turned to 7",
    ]
    assert {lead: set(sets) for lead, sets in listed(both).items()} == {
        "Scout the left 9/4, turned to 4, and show it in": {
            *["5 4 3 2", "5 4 3", "4 3 2", "5 4", "4 5", "4 3", "3 4"]
        },
        "Scout the left 9/4, keep it in your hand, and show": {"3 2"},
        "Scout the right 9/7, keep it in your hand, and show": {"3 2"},
    }


def test_a_number_that_was_made_up_is_never_used():
    _, scout, both = actions("5 3", "9 9")
    assert listed(scout) == {"Scout": ["the left 9", "the right 9"]}
    assert not both.groups
    assert "give both its numbers" in both.remark


def test_sets_that_read_alike_say_where_they_lie():
    assert listed(actions("7 7 7 1", "6 7")[0])["Show"] == [
        "7 7 7",
        "7 7 (with your 1st and 2nd cards)",
        "7 7 (with your 2nd and 3rd cards)",
    ]
    assert listed(actions("1 2 3 9 1 2 3 4 1 2 3 9", "8")[0])["Show"][-2:] == [
        "9 (with your 4th card)",
        "9 (with your 12th card)",
    ]


@pytest.mark.parametrize(
    ("typed", "cards"), [("532", (5, 3, 2)), ("99", (9, 9)), ("8910", (8, 9, 10)), ("10", (10,))]
)
def test_values_may_be_typed_without_spaces(typed, cards):
    assert read_named_cards(typed) == cards


@pytest.mark.parametrize(
    ("table", "settings", "refused", "clause"),
    [
        ("", {}, "Scout", "SCOUT-1"),
        ("", {}, "Scout & Show", "SCOUT-1"),
        ("2", {"spent": True}, "Scout & Show", "COMBO-2"),
        ("9/2 9/3 9/5 9/6", {}, "Scout & Show", "COMBO-3"),
        ("2", {"players": 2}, "Scout & Show", "DUO-1"),
        ("2", {"players": 2, "chips": 0}, "Scout", "DUO-3"),
        ("8", {"players": 2, "chips": 0}, "Any move", "DUO-6"),
    ],
)
def test_an_action_that_is_not_allowed_names_its_clause(table, settings, refused, clause):
    action = next(each for each in actions("7", table, **settings) if each.name == refused)
    assert not action.groups
    assert f"({clause})" in action.remark


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_set_that_can_be_shown_is_listed_and_every_choice_is_legal(players):
    rng, position = random.Random(players), new_game(players, seed=1).round
    for _ in range(players + 6):
        moves = legal_moves(position)
        if not position.opening and not position.is_over:
            groups = [g for each in allowed_actions(PartialPosition(position)) for g in each.groups]
            choices = [choice.move for group in groups for choice in group.choices]
            assert all(move in moves for move in choices)
            assert shown_by(position, choices) == shown_by(position, moves)
            position = apply(position, rng.choice(choices))
        elif moves:
            position = apply(position, rng.choice(moves))


def shown_by(position, moves):
    shows = [move for move in moves if isinstance(move, Show | ScoutAndShow)]
    return {(getattr(move, "end", None), frozenset(apply(position, move).table)) for move in shows}


@pytest.mark.parametrize(
    "text", ["5 3/1 10", "5,3/1,10", "5-3/1-10", " 5  3 / 1 10 ", "\uff15\u3000\uff13\uff0f1 10"]
)
def test_cards_are_read_as_people_type_them(text):
    assert read_named_cards(text) == (5, Card(3, 1), 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12", "put a space between cards"),
        ("0", "a value from 1 to 10"),
        ("7/7", "there is no card 7/7"),
        ("1 " * 46, "the deck has 45"),
        ("1 " * 100_000, "longer than the limit"),
    ],
    ids=range(5),
)
def test_what_is_no_card_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_named_cards(text)
