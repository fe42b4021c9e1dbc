from collections import Counter
from itertools import chain, permutations
from random import Random

import attrs
import pytest

from scout_rules import (
    Card,
    InvalidPosition,
    Round,
    beats,
    deck_for,
    new_game,
    sample_game,
    sample_round,
    view,
)
from scout_rules.analysis import sampling
from scout_rules.analysis.rare_hands import RareHands
from scout_rules.rules.cards import pile, without
from tests.rules.positions import cards, fits, hands, is_uniform, playout

ONE_TWO = Card(1, 2)


def rebuilt(game):
    """The same game by way of the constructors, which refuse what is unlawful."""
    finished = [attrs.evolve(last) for last in game.finished]
    return attrs.evolve(game, round=attrs.evolve(game.round), finished=finished)


def both_ways(unseen):
    return [way for card in unseen for way in (card, card.turned)]


def can_show(hand, table):
    spans = [(start, stop) for stop in range(len(hand) + 1) for start in range(stop)]
    return any(beats(hand[start:stop], table) for start, stop in spans)


def chipless(hand, table, stuck):
    """The view of seat 0, whose opponent is on turn without a chip."""
    position = Round(
        [cards("7/8"), cards(hand)],
        table=cards(table),
        owner=0,
        turn=1,
        chips=[3, 0],
        ending="DUO-6" if stuck else None,
    )
    return view(position, 0)


@pytest.mark.clauses("INFO-1", "INFO-2", "CARD-3")
@pytest.mark.parametrize(("players", "step"), [(2, 1), (3, 3), (4, 23), (5, 37)])
@pytest.mark.parametrize("one_two_starts", [False, True])
def test_a_sample_is_lawful_and_gives_the_same_view(players, step, one_two_starts):
    games = list(playout(new_game(players, 2, one_two_starts=one_two_starts), seed=2))
    assert games[0].one_two_starts == one_two_starts
    for seed, game in enumerate([*games[::step], games[-1]]):
        seat = seed % players
        guess = sample_game(view(game, seat), seed)
        assert view(guess, seat) == view(game, seat)
        assert rebuilt(guess) == guess
        for seen in (view(game, seat), view(game.round, seat)):
            assert view(attrs.evolve(sample_round(seen, seed)), seat) == view(game.round, seat)


@pytest.mark.parametrize("deal", ["1/2 5/6 | 3/4 7/8", "1/2 5/6 | 3/4 | 7/8"])
def test_a_game_of_short_hands_is_sampled_too(deal):
    deals = [hands(deal)] * len(hands(deal))
    for game in playout(new_game(deals=deals, short_hands=True, one_two_starts=True), seed=0):
        assert view(rebuilt(sample_game(view(game, 1), 0)), 1) == view(game, 1)


@pytest.mark.parametrize("sample", [sample_game, sample_round])
@pytest.mark.parametrize("players", [2, 4])
def test_the_seed_decides_the_sample(sample, players):
    seen = view(new_game(players, 0), 0)
    assert sample(seen, 1) == sample(seen, 1)
    assert len({sample(seen, seed) for seed in (-1, 0, 1, 2)}) == 4


@pytest.mark.parametrize("players", [2, 4])
def test_the_deals_to_come_are_fresh(players):
    seen = view(new_game(players, 0), 0)
    assert len({sample_game(seen, seed).deals for seed in range(5)}) == 5


def test_the_check_of_uniformity_can_fail():
    assert is_uniform(Counter(dict.fromkeys(range(60), 30)), outcomes=60)
    assert not is_uniform(Counter({n: 40 if n % 2 else 20 for n in range(60)}), outcomes=60)
    assert not is_uniform(Counter(dict.fromkeys(range(59), 30)), outcomes=60)


def test_every_unseen_card_is_as_likely_in_every_hidden_place():
    position = Round(
        hands("1/2 1/3 | 1/4 1/5 | 1/6"), table=cards("1/7"), owner=2, captured=hands("1/8 | |")
    )
    guesses = [sample_round(view(position, 0), seed) for seed in range(1500)]
    unseen = 36 - 3
    assert is_uniform(Counter(guess.hands[1][0] for guess in guesses), 2 * unseen)
    assert is_uniform(Counter(guess.hands[2][0] for guess in guesses), 2 * unseen)
    assert is_uniform(Counter(guess.captured[0] for guess in guesses), unseen)


@pytest.mark.clauses("DUO-6", "INFO-2")
@pytest.mark.parametrize("stuck", [False, True])
@pytest.mark.parametrize("plain_tries", [0, 200], ids=["drawn directly", "by rejection"])
def test_hands_that_agree_on_being_stuck_are_equally_likely(stuck, plain_tries, monkeypatch):
    monkeypatch.setattr(sampling, "_PLAIN_TRIES", plain_tries)
    seen = chipless("1/2 3/4" if stuck else "1/2 9/4", "8/1", stuck)
    unseen = both_ways(without(deck_for(2), seen.hand + seen.table))
    fitting = Counter(
        (left.up, right.up)
        for left, right in permutations(unseen, 2)
        if left != right.turned and can_show((left, right), seen.table) != stuck
    )
    guesses = [sample_round(seen, seed).hands[1] for seed in range(500)]
    assert all((left.up, right.up) in fitting for left, right in guesses)
    by_left = Counter(left for left, _ in fitting.elements())
    assert fits(Counter(left.up for left, _ in guesses), by_left)


@pytest.mark.parametrize("stuck", [False, True])
def test_a_direct_draw_is_uniform_over_whole_hands(stuck):
    unseen, table = cards("1/2 2/3 3/5 2/5"), cards("3/4 4/5")
    fitting = [
        hand
        for hand in permutations(both_ways(unseen), 3)
        if len(set(pile(hand))) == 3 and can_show(hand, table) != stuck
    ]
    rare, rng = RareHands(unseen, (None,) * 3, table, stuck), Random(0)
    drawn = Counter(filter(None, (rare.draw(rng) for _ in range(8000))))
    assert fits(drawn, dict.fromkeys(fitting, 1))


@pytest.mark.clauses("DUO-6", "INFO-2")
@pytest.mark.parametrize(
    ("hand", "table", "stuck"),
    [
        ("1/2 3/2 1/4 3/4 1/5 3/5 1/6 3/6 1/7 3/7", "3/10", True),
        ("2/1 2/3 2/4 2/5 2/6 2/7 2/8", "9/1 9/3 9/4 9/5 9/6 9/7", False),
    ],
)
def test_a_very_rare_hand_is_still_found(hand, table, stuck):
    seen = chipless(hand, table, stuck)
    guesses = {sample_round(seen, seed) for seed in range(3)}
    assert len(guesses) == 3
    for guess in guesses:
        assert view(guess, 0) == seen
        assert can_show(guess.hands[1], guess.table) != stuck


@pytest.mark.clauses("DUO-2")
def test_what_was_seen_in_round_one_is_not_in_round_two():
    game = next(game for game in playout(new_game(2, 0), seed=0) if game.finished)
    known = set(pile(game.finished[0].hands[0] + game.finished[0].table))
    assert len(known) > 3
    for seed in range(20):
        assert known.isdisjoint(pile(chain(*sample_round(view(game, 0), seed).hands)))


@pytest.mark.clauses("SETUP-6", "INFO-2")
def test_the_one_two_starter_holds_that_card_anywhere_in_the_hand():
    game = new_game(5, 0, one_two_starts=True)
    seen = view(game, (game.first + 1) % 5)
    guesses = [sample_round(seen, seed).hands[game.first] for seed in range(200)]
    assert all(ONE_TWO in pile(hand) for hand in guesses)
    places = Counter([pile([card]) for card in hand].index((ONE_TWO,)) for hand in guesses)
    assert is_uniform(places, outcomes=9)


@pytest.mark.clauses("SETUP-6")
def test_the_one_two_card_says_nothing_of_later_rounds():
    start = new_game(3, 0, one_two_starts=True)
    game = next(game for game in playout(start, seed=0) if game.finished)
    seat = next(seat for seat, hand in enumerate(game.round.hands) if ONE_TWO not in pile(hand))
    guesses = [sample_round(view(game, seat), seed) for seed in range(20)]
    holders = {s for guess in guesses for s in range(3) if ONE_TWO in pile(guess.hands[s])}
    assert holders == {0, 1, 2} - {seat}


def test_a_view_that_no_position_gives_is_refused(monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_TRIES", 300)
    seen = view(new_game(3, 0), 0)
    holder = new_game(3, 0, one_two_starts=True).first
    for changes, message in [
        ({"hand": seen.hand[1:]}, "hand_sizes must count the 11 cards"),
        ({"captured": (1, 0, 0)}, "CARD-3: the view hides 25 cards, .* only 24"),
        ({"hand": seen.hand[:1] * 12}, "CARD-3: the card .* is in two places"),
    ]:
        with pytest.raises(ValueError, match=f"^{message}"):
            attrs.evolve(seen, **changes)
    wrong_start = {"first": (holder + 1) % 3, "one_two_starts": True}
    with pytest.raises(InvalidPosition, match=r"^SETUP-6: no hidden hands were found"):
        sample_round(attrs.evolve(view(new_game(3, 0), holder), **wrong_start), 0)
    # Any two cards beat a lone 1: they are a pair of 1s, or one of them is higher.
    with pytest.raises(InvalidPosition, match=r"^DUO-6: no hidden hands were found"):
        attrs.evolve(chipless("1/2 1/3", "1/9", stuck=False), ending="DUO-6")


def test_sampling_needs_a_view_and_a_seed():
    game = new_game(3, 0)
    with pytest.raises(TypeError, match=r"^expected a View, not a Game: call view"):
        sample_round(game, 0)
    with pytest.raises(TypeError, match=r"^seed must be an integer, not None"):
        sample_game(view(game, 0), None)
    with pytest.raises(ValueError, match="a round on its own: use sample_round"):
        sample_game(view(game.round, 0), 0)
