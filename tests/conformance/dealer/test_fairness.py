"""The argument for fewer than one false alarm in a million runs, step by step."""

from collections import Counter, defaultdict
from itertools import permutations, product

import pytest

from scout_rules.conformance.dealer import fairness
from scout_rules.conformance.dealer.fairness import CLUES, ODDS, Deal, deals_to_win
from scout_rules.rules.setup import PLAYER_COUNTS


def every_deal(deck, dealt):
    return [
        Deal(order[:dealt], ways_up, order[dealt:])
        for order in permutations(range(deck))
        for ways_up in product((False, True), repeat=dealt)
    ]


def test_a_run_has_too_few_gamblers_to_reach_one_in_a_million():
    assert len(CLUES) * len(PLAYER_COUNTS) / ODDS < 1e-6


@pytest.mark.parametrize("dealt", [2, 4])
@pytest.mark.parametrize("clue", CLUES, ids=lambda clue: clue.draws.__name__)
def test_whatever_came_before_a_draw_a_fair_dealer_gives_each_outcome_equally_often(clue, dealt):
    last = Deal((2, 0, 1), (True, False, True))
    outcomes = defaultdict(Counter)
    for deal in every_deal(4, dealt):
        earlier = ()
        for given, outcome, possible in clue.draws(deal, last):
            outcomes[earlier, given, frozenset(possible)][outcome] += 1
            earlier += ((given, outcome),)
    assert outcomes
    for (_, _, possible), times in outcomes.items():
        assert times.keys() == possible
        assert len(set(times.values())) == 1


@pytest.mark.parametrize("clue", CLUES, ids=lambda clue: clue.draws.__name__)
def test_the_exact_chance_of_a_win_against_a_fair_dealer_is_within_the_odds(clue, monkeypatch):
    monkeypatch.setattr(fairness, "ODDS", 2)
    monkeypatch.setattr(fairness, "_CAUTION", 1)
    deals = [each for each in every_deal(3, 3) if each.is_low_up == (True,) * 3]
    if clue.about == "way_up":
        deals = [each for each in every_deal(2, 2) if each.cards == (0, 1)]
    runs = list(product(deals, repeat=4))
    wins = sum(deals_to_win(clue, run) is not None for run in runs)
    assert 0 < wins / len(runs) <= 1 / 2
