"""Each fast form gives what the plain definition gives."""

from itertools import combinations, product
from random import Random

import attrs
import pytest

from scout_rules import DECK, Card, Game, Round, Scout, Show, new_game
from scout_rules.rules._fast import move_lists, shapes
from scout_rules.rules._fast.piles import piled_on
from scout_rules.rules._fast.successor import amended, round_setter, successor
from scout_rules.rules.cards import NUMBERS, pile, values_of
from scout_rules.rules.scout import inserted
from scout_rules.rules.sets import active_values, all_sets, makes_set, may_show, neighbours
from scout_rules.rules.unchecked import changed, trusted
from tests.rules.positions import cards, hands, playout

MATCHES = [(value,) * size for value in NUMBERS for size in range(1, 10)]
RISING = [tuple(range(low, high + 1)) for low, high in combinations(NUMBERS, 2)]
SETS = [*MATCHES, *RISING, *(run[::-1] for run in RISING)]


def showing(values):
    """Only the values count here, so a card may stand twice."""
    return tuple(Card(value, 1 if value != 1 else 2) for value in values)


def plain_shows(hand, table):
    return tuple(
        Show(start, count)
        for start in range(len(hand))
        for count in range(1, len(hand) - start + 1)
        if may_show(values_of(neighbours(hand, start, count)), active_values(table))
    )


def test_the_shapes_are_all_the_sets():
    assert sorted(all_sets()) == sorted(SETS)


def test_every_step_of_the_automaton_finds_the_longest_set():
    """With the next test, this covers hands of every length, as a set has no part that is none."""
    known = [(), *all_sets()]
    preceded_by = shapes.contest_against(()).preceded_by
    for (shape, values), value in product(enumerate(known), NUMBERS):
        row = (value, *values)
        if row != (value,) * 10:  # Only nine cards carry a number.
            longest = max(size for size in range(1, len(row) + 1) if makes_set(row[:size]))
            assert known[preceded_by[shape][value]] == row[:longest]


def test_every_shape_on_every_table_gives_the_shows_that_may_be_made():
    for active in [(), *SETS]:
        contest = shapes.contest_against(showing(active))
        for shape, values in enumerate([(), *all_sets()]):
            counts = [n for n in range(1, len(values) + 1) if may_show(values[:n], active)]
            assert contest.wins[shape] == len(counts)
            if counts:
                assert [show.count for show in contest.shows[shape][7]] == counts
            else:
                assert not contest.shows[shape]


@pytest.mark.parametrize("active", [(), (2,), (4,), (2, 1), (1, 1), (2, 3, 4), (3, 3, 3)])
def test_every_small_hand_has_the_plain_shows_with_or_without_a_scouted_card(active):
    table, card = showing(active), Card(2, 4)
    for size in range(5):
        for hand in map(showing, product((1, 2, 3, 4), repeat=size)):
            expected = plain_shows(hand, table)
            assert shapes.winning_shows(hand, table) == expected
            assert shapes.can_show(hand, table) == bool(expected)
            assert shapes.wins_after_insertion(hand, card, table) == [
                len(shapes.winning_shows(inserted(hand, card, Scout("left", flip, at)), table))
                for flip in (False, True)
                for at in range(size + 1)
            ]


def test_the_tables_of_scouts_have_every_place_in_every_hand():
    for size, two_ends in product(range(len(DECK)), (False, True)):
        ends = ("left", "right") if two_ends else ("left",)
        expected = tuple(Scout(*each) for each in product(ends, (False, True), range(size + 1)))
        table = move_lists.SCOUTS_OF_LONGER_SET if two_ends else move_lists.SCOUTS_OF_LONE_CARD
        assert table[size] == expected


def test_a_card_is_piled_in_its_place_between_any_two():
    for (low, high), card in product(combinations(DECK, 2), DECK):
        assert piled_on((low, high), (card.turned,)) == pile([low, high, card])


def test_several_cards_are_piled_as_if_sorted_afresh():
    rng = Random(0)
    for size in range(len(DECK)):
        drawn = tuple(rng.choice([card, card.turned]) for card in rng.sample(DECK, len(DECK)))
        assert piled_on(pile(drawn[:size]), drawn[size:]) == DECK


def test_what_is_stored_beside_the_fields_follows_from_them():
    assert all(
        card.turned == Card(card.down, card.up) == card.turned.turned.turned for card in DECK
    )
    for players in (2, 3, 4, 5):
        assert {game.round.players for game in playout(new_game(players, 0), 0)} == {players}
    two = Round(hands("1/2 | 3/4"))
    assert changed(two, hands=hands("1/2 | 3/4 | 5/6")).players == 3


def test_unchecked_construction_gives_what_evolve_gives():
    before = Round(hands("1/2 1/3 | 3/4 | 5/6"), emptied_table="continues")
    fields = {"hands": hands("1/3 | 3/4 | 5/6"), "table": cards("1/2"), "owner": 0, "turn": 1}
    fields |= {"chips": (1, 2, 0)}
    after = attrs.evolve(before, **fields)
    assert changed(before, **fields) == after
    assert (
        successor(before, after.hands[0], after.table, 0, after.captured, after.chips, 1) == after
    )
    more = {"turn": 2, "can_scout_and_show": (False, True, True)}
    for changes in ({}, more):
        assert amended(after, **changes) == attrs.evolve(after, **changes)
    assert trusted(Round, **attrs.asdict(before, recurse=False)) == before

    last = Round(hands("| 3/4"), table=cards("1/2"), owner=0, turn=1, ending="END-1")
    assert amended(changed(last, ending=None), ending="END-1") == amended(last) == last

    game, later = list(playout(new_game(3, 0, one_two_starts=True), 0))[:2]
    assert round_setter(Game)(game, later.round) == attrs.evolve(game, round=later.round)
