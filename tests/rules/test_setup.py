import hashlib
from collections import Counter
from itertools import chain

import pytest

from scout_rules import DECK, Card, InvalidPosition, deals_from_seed, deck_for, hand_size
from scout_rules.rules.cards import pile
from tests.rules.positions import cards, is_uniform

PLAYERS = [2, 3, 4, 5]


@pytest.mark.clauses("SETUP-2", "SETUP-3")
@pytest.mark.parametrize(
    ("players", "size", "out"),
    [
        (2, 11, "9/10"),
        (3, 12, "1/10 2/10 3/10 4/10 5/10 6/10 7/10 8/10 9/10"),
        (4, 11, "9/10"),
        (5, 9, ""),
    ],
)
def test_the_deck_and_the_hands_depend_on_the_players(players, size, out):
    assert deck_for(players) == tuple(card for card in DECK if card not in cards(out))
    assert hand_size(players) == size


@pytest.mark.clauses("SETUP-1")
@pytest.mark.parametrize("players", [-3, 0, 1, 6])
@pytest.mark.parametrize("function", [deck_for, hand_size, lambda n: deals_from_seed(n, 0)])
def test_the_game_is_for_two_to_five(function, players):
    with pytest.raises(InvalidPosition, match=f"SETUP-1: .* 2 to 5 players, not {players}"):
        function(players)


@pytest.mark.parametrize("wrong", [True, 3.0, "3", None])
def test_players_and_seeds_are_integers(wrong):
    with pytest.raises(TypeError, match="players must be an integer"):
        deals_from_seed(wrong, 0)
    with pytest.raises(TypeError, match="seed must be an integer"):
        deals_from_seed(3, wrong)


@pytest.mark.clauses("GAME-1", "SETUP-3", "CARD-3")
@pytest.mark.parametrize("players", [3, 4, 5])
def test_each_round_deals_the_whole_deck_afresh(players):
    deals = deals_from_seed(players, 7)
    assert len(set(deals)) == len(deals) == players
    for deal in deals:
        assert list(map(len, deal)) == [hand_size(players)] * players
        assert pile(chain(*deal)) == deck_for(players)


@pytest.mark.clauses("DUO-2")
def test_two_players_share_one_deck_between_their_rounds():
    first, second = deals_from_seed(2, 7)
    assert [len(hand) for hand in first + second] == [11] * 4
    assert pile(chain(*first, *second)) == deck_for(2)


def by_the_written_method(players, seed):
    left = []
    for number in range(1, players + 1):
        left = left or [(card.up, card.down) for card in deck_for(players)]
        chance = int(hashlib.sha512(b"scout:%d:%d" % (seed, number)).hexdigest(), 16)
        deal = [[] for _ in range(players)]
        for hand in deal:
            while len(hand) < hand_size(players):
                turned, chance = chance % 2, chance // 2
                place, chance = chance % len(left), chance // len(left)
                low, high = left.pop(place)
                hand.append(Card(high, low) if turned else Card(low, high))
        yield tuple(map(tuple, deal))


@pytest.mark.clauses("SETUP-4")
@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("seed", [0, 1, -1, 2**70])
def test_a_seed_is_dealt_by_the_written_method(players, seed):
    assert deals_from_seed(players, seed) == tuple(by_the_written_method(players, seed))


@pytest.mark.clauses("SETUP-4")
@pytest.mark.parametrize(
    ("players", "hand"),
    [
        (2, "9/5 8/3 4/8 10/1 6/1 10/4 1/7 3/7 8/9 6/8 1/4"),
        (3, "8/7 6/3 7/5 8/9 7/3 9/6 5/6 8/1 1/7 1/4 8/2 5/3"),
        (4, "9/5 8/3 4/8 10/1 6/1 10/4 1/7 3/7 8/9 6/8 1/4"),
        (5, "9/5 3/9 4/2 4/1 7/6 4/9 5/2 8/3 6/4"),
    ],
)
def test_a_seed_gives_the_same_deal_for_ever(players, hand):
    """These hands come from following the method in JavaScript."""
    assert deals_from_seed(players, 1)[0][0] == cards(hand)


@pytest.mark.clauses("SETUP-4")
def test_any_card_may_lie_first_or_last_and_either_way_up():
    deals = [deal for seed in range(400) for deal in deals_from_seed(5, seed)]
    assert is_uniform(Counter(deal[0][0] for deal in deals), outcomes=90)
    assert is_uniform(Counter(deal[-1][-1] for deal in deals), outcomes=90)
