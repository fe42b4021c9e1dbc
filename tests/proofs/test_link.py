"""The Z3 model and the engine agree on sampled rounds. This is a sample, not a proof."""

import random
from functools import cache

import pytest

from scout_rules import (
    Flip,
    Keep,
    Round,
    Scout,
    ScoutAndShow,
    Show,
    apply,
    deals_from_seed,
    legal_moves,
    new_round,
)
from tests.proofs.broken import BROKEN, AnyCardsMayBeShown, BeatenSetVanishes
from tests.proofs.link import Link
from tests.proofs.model import Rules

GAMES = [(players, reading) for players in (2, 3, 4, 5) for reading in ("ends", "continues")]
SEED = 5  # One whose rounds reach every ending.
# One differs in what is legal and one in the result. The others take longer to build and find.
QUICKLY_FOUND = (AnyCardsMayBeShown, BeatenSetVanishes)


@cache
def link(rules):
    return Link(rules())


def sampled_round(players, reading, seed, size):
    """Each position with the move made in it. Sorted hands hold sets, and short ones run out."""
    rng = random.Random(f"{players} {reading} {seed}")
    deal = deals_from_seed(players, rng.getrandbits(32))[0]
    hands = [sorted(hand, key=lambda card: card.up)[:size] for hand in deal]
    first = rng.randrange(players)
    position = new_round(hands, first=first, emptied_table=reading, short_hands=size is not None)
    while not position.is_over:
        by_kind = {}
        for move in legal_moves(position):
            by_kind.setdefault(type(move), []).append(move)
        weights = [{Flip: 1, ScoutAndShow: 2}.get(kind, 5) for kind in by_kind]
        moves = by_kind[rng.choices(list(by_kind), weights)[0]]
        move = max(rng.choices(moves, k=3), key=lambda move: getattr(move, "count", 0))
        yield position, move
        position = apply(position, move)
    yield position, None


def disagreements(rules, steps):
    """In the opening, only the first position's moves are compared: the others' are the same."""
    model, rng = link(rules), random.Random(0)
    for position, move in steps:
        if position.opening == position.players and not model.agrees_on_the_start(position):
            yield "start", position
        if move and not model.agrees_on_the_result(position, move):
            yield move, position
        if 0 < position.opening < position.players:
            continue
        at = rng.randrange(len(position.hands[position.turn]) + 2)
        scout = Scout("left" if len(position.table) < 2 or at % 2 else "right", at % 3 == 0, at)
        for kind, half in [(Keep, None), (Show, None), (Scout, None), (ScoutAndShow, scout)]:
            if not model.agrees_on_what_is_legal(position, kind, half):
                yield kind, position


@cache
def short_round(players, reading):
    return list(sampled_round(players, reading, SEED, size=3))


@pytest.mark.parametrize(("players", "reading"), GAMES)
def test_the_model_agrees_with_the_engine_on_short_hands(players, reading):
    assert next(disagreements(Rules, short_round(players, reading)), None) is None


@pytest.mark.long
@pytest.mark.parametrize(("players", "reading"), GAMES)
def test_the_model_agrees_with_the_engine_on_full_deals(players, reading):
    assert next(disagreements(Rules, sampled_round(players, reading, 1, None)), None) is None


def test_the_sample_has_every_kind_of_move_and_ending():
    steps = [step for game in GAMES for step in short_round(*game)]
    assert {type(move) for _, move in steps if move} == {Keep, Flip, Show, Scout, ScoutAndShow}
    assert {position.ending for position, _ in steps} == {None, "END-1", "END-2", "DUO-6"}


@pytest.mark.parametrize("reading", ["ends", "continues"])
def test_the_model_agrees_where_the_readings_part(reading):
    hands = [[(7, 2), (7, 3), (1, 9)], [(3, 1)], [(4, 1)]]
    position = new_round(hands, emptied_table=reading, short_hands=True)
    for move in [Keep(), Keep(), Keep(), Show(0, 2), Scout("left", False, 0)]:
        position = apply(position, move)
    assert link(Rules).agrees_on_the_result(position, Scout("left", True, 1))


@pytest.mark.parametrize("chips", [1, 2])
def test_the_model_agrees_on_being_stuck_after_a_scout(chips):
    hands, table = [[(1, 2)], [(3, 1), (5, 1)]], [(9, 1), (9, 2), (9, 3)]
    position = Round(hands, table=table, owner=0, turn=1, chips=[3, chips])
    assert link(Rules).agrees_on_the_result(position, Scout("right", False, 2))


@pytest.mark.parametrize(
    "rules",
    [
        rules if rules in QUICKLY_FOUND else pytest.param(rules, marks=pytest.mark.long)
        for rules in dict.fromkeys(rules for rules, _, _ in BROKEN)
    ],
)
def test_the_sample_tells_a_broken_model_from_the_engine(rules):
    steps = (step for game in GAMES for step in short_round(*game))
    assert next(disagreements(rules, steps), None) is not None
