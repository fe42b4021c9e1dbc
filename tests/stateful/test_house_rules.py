"""`GameMachine` fails on an engine that is wrong, even if it agrees with itself."""

from random import Random

import pytest

from scout_rules import IllegalMove, apply, new_game
from scout_rules.generate.styles import choose_move
from scout_rules.rules import sets
from scout_rules.testing import GameMachine, InvariantError
from scout_rules.testing.checked_game import moves_to_try
from tests.stateful.house_rules import HOUSE_RULES
from tests.stateful.running import failure_of, run_batch
from tools.runner import empty_the_caches

QUICK = {
    "forbids falling runs": "SET-3",
    "forbids Scout & Show without the scouted card": "COMBO-1",
    "allows a tie": "RANK-3",
    "allows a higher run on a match": "RANK-2",
    "allows a run out of order": "SET-3",
    "allows a second Scout & Show": "COMBO-2",
    "a scouted card is never turned": "SCOUT-2",
}


@pytest.mark.parametrize(("name", "clause"), QUICK.items())
def test_a_house_rule_is_found_with_its_clause(name, clause):
    assert clause in failure_of(HOUSE_RULES[name]).clauses


def lower_values_win(one, other):
    is_alike = len(one) == len(other) and sets.kind_of(one) == sets.kind_of(other)
    return is_alike and min(one) < min(other)


def run_beats_match(one, other):
    return len(one) == len(other) and sets.is_run(one) and sets.is_match(other)


@pytest.mark.parametrize(
    ("function", "wrong", "clause"),
    [
        ("has_higher_values", lower_values_win, "RANK-3"),
        ("is_match_against_run", run_beats_match, "RANK-2"),
    ],
)
def test_a_change_to_the_ranking_itself_is_found(function, wrong, clause, request, monkeypatch):
    request.addfinalizer(empty_the_caches)
    monkeypatch.setattr(sets, function, wrong)
    empty_the_caches()
    assert clause in failure_of(GameMachine).clauses


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(HOUSE_RULES.keys() - QUICK))
def test_every_house_rule_is_found(name):
    assert failure_of(HOUSE_RULES[name]).clauses


@pytest.mark.long
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_machine_as_it_comes_finds_every_house_rule(name):
    with pytest.raises(InvariantError):
        run_batch(HOUSE_RULES[name], 0, examples=100, steps=50)


@pytest.mark.slow
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_house_rules_agree_with_themselves(name):
    engine, rng = HOUSE_RULES[name](), Random(name)
    game = new_game(rng.randint(2, 5), seed=1)
    for _ in range(10):
        listed = engine.legal_moves(game)
        for seat, move in moves_to_try(game.round, rng):
            is_other_end = len(game.round.table) == 1 and getattr(move, "end", "") == "right"
            if seat == game.turn and not is_other_end:
                assert accepts(engine, game, move) == (move in listed), move
        game = apply(game, choose_move(game.round, "mixed", rng))


def accepts(engine, game, move):
    try:
        engine.apply(game, move)
    except IllegalMove:
        return False
    return True
