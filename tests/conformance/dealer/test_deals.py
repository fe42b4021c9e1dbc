"""What the dealer's test makes of an engine's replies to `shuffle`."""

from collections import Counter
from random import Random

import pytest

from scout_rules.conformance.dealer.deals import Dealer
from scout_rules.conformance.protocol.replies import ShuffleReply, Unsupported
from tests.conformance.catalogue import Plain, called, combined

DEFAULT = 2250
"""The dealer's share of the default budget."""
SLIGHT = (
    "the deck is sorted by coin tosses",
    "a card never swaps with itself",
    "a card swaps with any place",
)


def dealt(engine, counts=(2, 3, 4, 5), requests=400, seed=0, rounds=None):
    dealer, engine = Dealer(counts, requests), engine()
    engine.random = Random(seed)
    for players in dealer.wanted():
        dealer.add(players, ShuffleReply(engine.shuffle(players)[:rounds]))
    return dealer


def findings(*arguments, **options):
    return dealt(*arguments, **options).outcome().findings


def names(finding):
    return {sign.partition("@")[0] for sign in finding.signs}


@pytest.mark.parametrize("text", SLIGHT)
@pytest.mark.parametrize(
    ("counts", "seed"),
    [((5,), 0), *(pytest.param(c, 1, marks=pytest.mark.slow) for c in [(2,), (3,), (2, 3, 4, 5)])],
)
def test_the_common_bad_shuffles_are_found_with_one_round_to_a_request(text, counts, seed):
    (finding,) = findings(combined(called(text)), counts, DEFAULT, seed, rounds=1)
    assert (finding.clause, names(finding)) == ("SETUP-4", {"dealer/SETUP-4/order"})


@pytest.mark.parametrize("rounds", [1, None])
def test_a_fair_dealer_passes(rounds):
    outcome = dealt(Plain, rounds=rounds).outcome()
    assert outcome.findings == []
    assert all(outcome.passes["SETUP-4", players] for players in (2, 3, 4, 5))
    assert bool(outcome.passes["DUO-2", 2]) == (rounds is None)


def test_a_fair_dealer_with_few_seeds_repeats_itself_and_is_not_accused():
    class FewSeeds(Plain):
        def mix(self, cards):
            return Random(self.seed).sample(cards, len(cards))

        def orient(self, cards):
            coin = Random(-self.seed - 1)
            return [card[:: coin.choice((1, -1))] for card in cards]

        def shuffle(self, players):
            self.seed = self.random.randrange(2000)
            return super().shuffle(players)[:1]

    dealer = dealt(FewSeeds, [4])
    assert dealer.deals[4] < 400
    assert dealer.outcome().findings == []


def test_it_keeps_to_its_requests_and_stops_at_a_count_that_is_unsupported():
    dealer, asked = Dealer((2, 3, 4, 5), 120), Counter()
    for players in dealer.wanted():
        asked[players] += 1
        reply = ShuffleReply(Plain().shuffle(players)[:1])
        dealer.add(players, Unsupported("no") if players == 3 else reply)
    assert asked == {2: 10, 3: 1, 4: 10, 5: 90}


def test_the_order_and_the_way_up_are_two_faults():
    two = called("the shuffle makes only 20 swaps", "the low number is always up")
    assert [*map(names, findings(combined(two), [3], 100))] == [
        {"dealer/SETUP-4/order"},
        {"dealer/SETUP-4/way_up"},
    ]


@pytest.mark.parametrize(
    ("text", "example"),
    [
        ("the low number is always up", "deals, a card lay high number up 0 times"),
        ("the first card is never turned", "deals, card 1 lay high number up 0 times"),
    ],
)
def test_the_example_of_a_bias_is_the_plainest_that_shows_it(text, example):
    (finding,) = findings(combined(called(text)), [5], 400)
    assert example in finding.message


def test_an_example_of_a_bias_says_if_its_places_are_not_the_engines():
    cut, doubles = called("the deck is only cut", "the deck has doubles")
    assert "For example, in " in findings(combined([cut]), [3], 60)[-1].message
    assert "false cards left out, in " in findings(combined([cut, doubles]), [3], 60)[-1].message


def test_two_wrong_decks_are_both_described():
    class Wrong(Plain):
        def deck(self, players):
            return super().deck(4 if players == 5 else players)

        def hand_size(self, players):
            return 22 if players == 2 else super().hand_size(players)

    of_two, of_five = findings(Wrong, rounds=1)
    assert of_two.message.endswith("for 2 players, a hand had 22 cards, not 11.")
    assert of_five.message.endswith("5 players, a hand had 8 cards, not 9; 9/10 was never dealt.")


def test_one_deck_for_all_is_one_fault_with_signs_for_each_count():
    class OneDeck(Plain):
        def deck(self, players):
            return super().deck(5)

    (finding,) = findings(OneDeck)
    assert (finding.clause, finding.players) == ("SETUP-2", (2, 3, 4))
    assert {"dealer/SETUP-2/3/boxed-1-10", "dealer/SETUP-2/4/boxed-9-10"} < names(finding)


def test_a_flood_of_nonsense_is_one_finding():
    class Nonsense(Plain):
        def shuffle(self, players):
            return [[[self.random.sample(range(11, 10**9), 2) for _ in range(20)]] * players]

    assert [each.clause for each in findings(Nonsense, [4], 50)] == ["CARD-1"]
