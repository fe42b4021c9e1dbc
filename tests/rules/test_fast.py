"""Each fast form gives what the plain definition gives."""

from itertools import combinations, islice, product
from random import Random

import attrs
import pytest

from scout_rules import DECK, Card, Round, Scout, legal_moves, new_game
from scout_rules.rules._fast import shapes
from scout_rules.rules._fast.piles import piled_on
from scout_rules.rules._fast.stored import one_of_each
from scout_rules.rules._fast.successor import successor, with_round
from scout_rules.rules.cards import NUMBERS, pile
from scout_rules.rules.legal import allowed_moves
from scout_rules.rules.scout import inserted, scouts
from scout_rules.rules.sets import all_sets, makes_set, may_show, shows
from scout_rules.rules.unchecked import changed, trusted
from tests.rules.positions import cards, hands, playout

MATCHES = [(value,) * size for value in NUMBERS for size in range(1, 10)]
RISING = [tuple(range(low, high + 1)) for low, high in combinations(NUMBERS, 2)]
SETS = [*MATCHES, *RISING, *(run[::-1] for run in RISING)]


def showing(values):
    """Only the values count here, so a card may stand twice."""
    return tuple(Card(value, 1 if value != 1 else 2) for value in values)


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
            expected = tuple(shows(hand, table))
            assert shapes.winning_shows(hand, table) == expected
            assert shapes.can_show(hand, table) == bool(expected)
            assert shapes.wins_after_insertion(hand, card, table) == [
                len(shapes.winning_shows(inserted(hand, card, Scout("left", flip, at)), table))
                for flip in (False, True)
                for at in range(size + 1)
            ]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_listed_moves_are_those_of_the_definition(players):
    for game in islice(playout(new_game(players, players), seed=players), 60):
        for position in (game.round, *game.finished[-1:]):
            hand = position.hands[position.turn]
            assert tuple(legal_moves(position)) == tuple(allowed_moves(position, hand))


def test_the_scouts_have_every_place_in_every_hand():
    for size, two_ends in product(range(len(DECK)), (False, True)):
        ends = ("left", "right") if two_ends else ("left",)
        expected = tuple(Scout(*each) for each in product(ends, (False, True), range(size + 1)))
        assert scouts(size, two_ends) == expected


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
    hand, table = after.hands[0], after.table
    assert successor(before, hand=hand, table=table, owner=0, turn=1, chips=(1, 2, 0)) == after
    more = {"turn": 2, "can_scout_and_show": (False, True, True), "captured": hands("| | 7/8")}
    for changes in ({}, more, {"table": (), "owner": None}, {"opening": 1}, {"ending": "END-1"}):
        assert successor(after, **changes) == changed(after, **changes)
    assert trusted(Round, **attrs.asdict(before, recurse=False)) == before

    game, later = list(playout(new_game(3, 0, one_two_starts=True), 0))[:2]
    assert with_round(game, later.round) == attrs.evolve(game, round=later.round)


def test_a_class_that_is_new_to_it_is_built_unchecked_and_stays_frozen():
    @attrs.frozen
    class Pair:
        up: int = attrs.field(validator=attrs.validators.gt(5))
        down: int

    pair = changed(trusted(Pair, up=1, down=2), down=3)
    assert (type(pair), pair.up, pair.down) == (Pair, 1, 3)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        pair.up = 9


def test_each_card_that_is_made_knows_the_other_way_up():
    made = one_of_each(Card, [(1, 2), (2, 1)])
    assert [(str(card), str(card.turned)) for card in made.values()] == [
        ("1/2", "2/1"),
        ("2/1", "1/2"),
    ]
