"""Every position that play can reach in a round with few cards, from every deal of them.

Seat 0 starts and everyone keeps their hand: a flip would only give another of the deals.
"""

from itertools import combinations, islice, permutations, product

import pytest

from scout_rules import Card, Keep, apply, legal_moves, new_round
from scout_rules.testing import assert_position, invariants
from tests.naive import bridge, model

SIX_CARDS = list(combinations(range(1, 5), 2))
POSITIONS = {(2, 1): 19_488, (2, 2): 269_526}
"""By the sizes of two hands. Not derived by hand: a long test shows that the naive model agrees."""


def deals(pairs, sizes):
    """Every deal of hands of these sizes, in every order and with each card either way up."""
    for chosen in permutations(pairs, sum(sizes)):
        for cards in product(*[(Card(*pair), Card(*pair[::-1])) for pair in chosen]):
            cards = iter(cards)
            yield [tuple(islice(cards, size)) for size in sizes]


def opened(hands, reading="ends"):
    position = new_round(hands, short_hands=True, emptied_table=reading)
    for _ in hands:
        position = apply(position, Keep())
    return position


def checked_successors(position):
    assert_position(position)
    moves = legal_moves(position)
    assert bool(moves) != position.is_over, position
    for move in moves:
        after = apply(position, move)
        assert (after.reserve, after.out_of_play) == (position.reserve, position.out_of_play)
        invariants.hands_keep_their_order(position, move, after)
        invariants.nobody_scouts_their_own_set(position, move)
        yield after


@pytest.mark.clauses("END-1", "DUO-3", "DUO-4", "DUO-6")
@pytest.mark.parametrize("sizes", POSITIONS, ids=str)
def test_every_two_player_round_is_sound_and_ends(sizes):
    most_moves = {}

    def moves_left(at):
        key = at.hands, at.table, at.owner, at.turn, at.captured, at.chips, at.ending
        most = most_moves.get(key)
        assert most != "being explored", f"play comes round again to {at}"
        if most is None:
            most_moves[key] = "being explored"
            assert 0 <= min(at.chips) <= max(at.chips) <= 3
            lengths = [1 + moves_left(after) for after in checked_successors(at)]
            most = most_moves[key] = max(lengths, default=0)
        return most

    longest = max(moves_left(opened(hands)) for hands in deals(SIX_CARDS, sizes))
    # Six scouts, and a show for each card that is dealt or scouted, bar one that stays in a hand.
    assert longest <= 6 + (sum(sizes) + 6 - 1)
    assert len(most_moves) == POSITIONS[sizes]


@pytest.mark.long
@pytest.mark.clauses("SHOW-2", "DUO-5", "DUO-6", "DUO-7")
@pytest.mark.parametrize("sizes", POSITIONS, ids=str)
def test_every_two_player_position_agrees_with_the_naive_model(sizes):
    seen = set()

    def visit(position, state):
        bridge.assert_same_round(position, state)
        if position not in seen:
            seen.add(position)
            bridge.assert_same_moves(position, state)
            for move in legal_moves(position):
                visit(apply(position, move), model.play(state, bridge.plain_move(move)))

    for hands in deals(SIX_CARDS, sizes):
        state = model.new_round(bridge.plain_hands(hands))
        visit(opened(hands), model.play(model.play(state, {"type": "keep"}), {"type": "keep"}))
    assert len(seen) == POSITIONS[sizes]


@pytest.mark.long
@pytest.mark.clauses("CARD-3", "HAND-1", "END-2", "END-3")
@pytest.mark.parametrize("reading", ["ends", "continues"])
def test_every_three_player_position_is_sound(reading):
    """Five cards. Chips grow without end, so positions that differ only in points count as one."""

    def key(at):
        return at.hands, at.table, at.owner, at.turn, at.can_scout_and_show, at.ending

    # Whoever starts with one card goes out at once.
    dealt = [*deals(SIX_CARDS[:5], (2, 2, 1)), *deals(SIX_CARDS[:5], (2, 1, 2))]
    waiting = [opened(hands, reading) for hands in dealt]
    seen = set(map(key, waiting))
    while waiting:
        for after in checked_successors(waiting.pop()):
            if key(after) not in seen:
                seen.add(key(after))
                waiting.append(after)
    # Under `continues` a set must outlast two scouts, and three cards cannot be spared for one.
    endings = {"END-1", "END-2"} if reading == "ends" else {"END-1"}
    assert {ending for *_, ending in seen} == {None, *endings}
