"""The arithmetic behind the promise of fewer than one false alarm in a million runs."""

from math import comb, log

import pytest

from scout_rules import deck_for
from scout_rules.conformance.dealer.fairness import FALSE_ALARM, _surprise, bias_in, tallies
from tests.conformance.catalogue import Plain


def fair_games(players, count):
    dealer = Plain()
    return [
        tuple(tuple(tuple(map(tuple, hand)) for hand in deal) for deal in dealer.shuffle(players))
        for _ in range(count)
    ]


def faces(players):
    return [(card.up, card.down) for card in deck_for(players)]


def test_a_run_makes_too_few_tests_to_reach_one_in_a_million():
    made = sum(len([*tallies(fair_games(players, 20), faces(players))]) for players in (2, 3, 4, 5))
    assert 5000 < made < 10_000
    assert made * FALSE_ALARM < 1e-6


@pytest.mark.parametrize(
    ("trials", "chance"), [(40, 1 / 2), (300, 1 / 2), (300, 1 / 44), (900, 1 / 3)]
)
def test_the_exact_chance_of_one_false_alarm_is_within_the_bound(trials, chance):
    alarms = [
        each for each in range(trials + 1) if _surprise(each, trials, chance) > log(2 / FALSE_ALARM)
    ]
    exact = sum(
        comb(trials, each) * chance**each * (1 - chance) ** (trials - each) for each in alarms
    )
    assert 0 < exact < FALSE_ALARM


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_fair_dealer_that_now_and_then_repeats_itself_is_not_accused(players):
    games = fair_games(players, 280)
    assert bias_in(games + games[:1] * 20, faces(players)) is None
