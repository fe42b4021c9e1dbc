"""No hand exceeds the figures in spec/facts.md. Two players' bound is in tests/proofs/."""

import random
from itertools import pairwise

import pytest

from scout_rules import Keep, Scout, Show, apply, deals_from_seed, legal_moves, new_round
from tests.facts.counts import Counts, about_to_hold, can_hold, steps_to
from tests.facts.witnesses import LARGEST_HANDS, READINGS, positions

SEARCHED = [row for row in LARGEST_HANDS if row[0] > 2]


def counts_of(position):
    scouts = (position.turn - position.owner - 1) % position.players if position.table else 0
    return Counts(tuple(map(len, position.hands)), len(position.table), scouts, position.turn)


def assert_the_search_follows(played, reading):
    for before, after in pairwise(played):
        combined = before.can_scout_and_show != after.can_scout_and_show
        if not after.is_over:
            assert (counts_of(before), combined) in steps_to(counts_of(after), reading)


@pytest.mark.parametrize(("players", "reading", "size", "name"), SEARCHED)
def test_no_deal_leads_to_a_larger_hand(players, reading, size, name):
    """Hands grow by one card at a time, so this rules out all larger hands as well."""
    assert not can_hold(size + 1, players, reading)


@pytest.mark.parametrize(("players", "reading", "size", "name"), SEARCHED)
def test_the_search_does_not_rule_out_a_hand_that_is_reached(players, reading, size, name):
    played = positions(name, reading)
    assert_the_search_follows(played, reading)
    hands, table, scouts, turn = counts_of(played[-2])
    assert Counts(hands[turn:] + hands[:turn], table, scouts, 0) in about_to_hold(size, players)


@pytest.mark.parametrize(("size", "reading"), [(24, "ends"), (34, "continues")])
def test_the_search_can_arrive_at_a_deal(size, reading):
    assert can_hold(size, 3, reading)


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_search_allows_every_move_of_sampled_rounds(players, reading):
    for seed in range(40):
        rng = random.Random(seed)
        position = new_round(deals_from_seed(players, seed)[0], emptied_table=reading)
        while position.opening:
            position = apply(position, Keep())
        played = [position]
        while not position.is_over:
            # Most listed moves are Scout & Show, so the kind is chosen first.
            moves, kind = legal_moves(position), rng.choice([Show, Show, Scout, Scout, None])
            plain = [move for move in moves[:120] if type(move) is kind]
            position = apply(position, rng.choice(plain or moves))
            played.append(position)
        assert_the_search_follows(played, reading)
