"""What the strategies give is lawful, or illegal, by the naive reading of the rules."""

from itertools import chain
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from scout_rules import Game, IllegalMove, Round, apply, legal_moves, new_round, testing
from scout_rules.formats import parse_cards
from scout_rules.generate.near_misses import near_misses

QUICK = settings(max_examples=40)


@QUICK
@given(testing.cards(3))
def test_three_players_draw_no_ten(card):
    assert card.up != card.down
    assert max(card.up, card.down) < 10


@QUICK
@given(testing.deals())
def test_a_deal_is_full_and_has_each_card_once(hands):
    assert {*map(len, hands)} == {{2: 11, 3: 12, 4: 11, 5: 9}[len(hands)]}
    faces = [frozenset((card.up, card.down)) for card in chain(*hands)]
    assert len(set(faces)) == len(faces)
    assert new_round(hands).hands == hands


@QUICK
@given(testing.positions() | testing.games(), st.data())
def test_moves_are_accepted_and_illegal_moves_refused(state, data):
    if not state.is_over:
        assert data.draw(testing.moves(state)) in legal_moves(state)
    seat, move = data.draw(testing.illegal_moves(state))
    with pytest.raises(IllegalMove):
        apply(state, move, seat)


def test_most_games_are_in_play_and_some_are_in_an_opening_over_or_begun_by_the_one_two():
    drawn = []

    @settings(max_examples=60, derandomize=True)
    @given(testing.games(2))
    def collect(game):
        drawn.append(game)

    collect()
    assert sum(not (game.is_over or game.round.opening) for game in drawn) > len(drawn) * 0.6
    assert any(game.round.opening for game in drawn)
    assert any(game.winners for game in drawn)
    assert any(game.one_two_starts for game in drawn)


@pytest.mark.parametrize("strategy", [testing.positions(3), testing.games(2), testing.deals(2)])
def test_a_failing_example_is_printed_as_short_code_that_builds_it(strategy):
    drawn = []

    @settings(phases=[Phase.generate])
    @given(strategy)
    def fails(value):
        drawn.append(value)
        raise AssertionError

    with pytest.raises(AssertionError) as failure:
        fails()
    printed = failure.value.__notes__[0].partition(": ")[2]
    names = {"fails": dict, "Game": Game, "Round": Round, "parse_cards": parse_cards}
    assert eval(printed, names) == {"value": drawn[-1]}
    assert "Card(" not in printed
    assert len(printed.splitlines()) < 30


def test_near_misses_break_every_clause_that_can_refuse_a_turn():
    seen, rng = set(), Random(0)

    # Even in a long run: so few fresh positions may all miss a rare refusal.
    @settings(max_examples=60, derandomize=True)
    @given(testing.positions())
    def collect(position):
        for seat, move in near_misses(position, rng):
            with pytest.raises(IllegalMove) as refusal:
                apply(position, move, seat)
            seen.add(refusal.value.clause)

    collect()
    refusing = "TURN-1 DUO-1 DUO-3 COMBO-2 HAND-2 SCOUT-1 SCOUT-2 SET-2 TURN-2 SET-3 SHOW-2 COMBO-3"
    assert seen == set(refusing.split())
