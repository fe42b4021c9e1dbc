"""Corners of sampling the cards that a player cannot see."""

from random import Random

import attrs
import pytest

from scout_rules import (
    InvalidPosition,
    Keep,
    Round,
    ScoutAndShow,
    Show,
    apply,
    new_game,
    sample_game,
    sample_round,
    view,
)
from scout_rules.analysis import sampling
from scout_rules.analysis.rare_hands import RareHands
from tests.analysis.watching import watch
from tests.rules.positions import LEFT, after, cards, hands, played, playout


def test_one_winning_card_is_enough_wherever_it_lies():
    # Cards are drawn from the right, so the 9 that beats the 8 is two cards behind by the end.
    rare, rng = RareHands(cards("9/1 3/5 7/4"), (None,) * 3, cards("8/2"), stuck=False), Random(0)
    drawn = filter(None, (rare.draw(rng) for _ in range(1000)))
    assert cards("3/5 7/4 9/1") in set(drawn)


@pytest.mark.clauses("END-1", "INFO-2")
def test_going_out_says_nothing_of_whether_the_other_player_could_show():
    position = Round(
        [(), cards("1/2")], table=cards("5/6"), owner=0, turn=1, chips=[3, 0], ending="END-1"
    )
    guesses = [sample_round(view(position, 0), seed).hands[1][0] for seed in range(30)]
    assert {card.up > 5 for card in guesses} == {True, False}


def test_a_hand_may_exist_that_wins_only_with_all_its_cards():
    unseen, table = cards("5/1 5/2"), cards("9/1")
    assert RareHands(unseen, (None, None), table, stuck=False).may_exist()
    assert not RareHands(unseen, (None,), table, stuck=False).may_exist()


def test_the_search_for_a_rare_hand_gives_up_at_its_limit(monkeypatch):
    # Under a lone 3, only 1s and 3s by turns make no stronger set.
    deal = hands("7/8 | 1/2 3/2 1/4 3/4 1/5 3/5 1/6 3/6")
    stuck = Round(deal, table=cards("3/10"), owner=0, turn=1, chips=[3, 0], ending="DUO-6")
    monkeypatch.setattr(sampling, "_MOST_TRIES", 3)
    with pytest.raises(InvalidPosition, match=r"^DUO-6: no hidden hands .* what was seen$"):
        sample_round(view(stuck, 0), 0)


def test_the_starter_who_holds_the_one_two_card_can_sample_the_game():
    game = new_game(deals=[hands("3/4 | 1/2")] * 2, short_hands=True, one_two_starts=True)
    assert view(sample_game(view(game, 1), 0), 1) == view(game, 1)


SHOWN = played("5/2 1/9 | 7/1 3/1 | 4/1", Show(0, 1))


@pytest.mark.parametrize("move", [LEFT, ScoutAndShow("left", False, 0, 1, 1)])
def test_a_history_may_begin_with_a_scout(move):
    end, steps = watch(SHOWN, [move], seat=0)
    guess = sample_round(view(end, 0), 0, history=steps)
    assert view(guess, 0) == view(end, 0)
    assert guess.hands[1][0] in cards("5/2 2/5")


def test_a_history_of_rounds_on_their_own_may_run_through_a_whole_game():
    game, steps = new_game(deals=[hands("1/2 | 3/4 | 5/6")] * 3, short_hands=True), []
    for move in [Keep(), Keep(), Keep(), Show(0, 1)] * 3:
        steps += watch(game.round, [move], seat=0)[1]
        game = apply(game, move)
    latest = view(game.round, 0)
    assert view(sample_round(latest, 0, history=steps), 0) == latest


@pytest.mark.parametrize("missing", ["scouted", "end", "at"])
def test_a_scout_with_a_part_missing_is_refused(missing):
    end, (show, scout) = watch(played("5/2 1/9 | 7/1 | 4/1"), [Show(0, 1), LEFT], seat=0)
    with pytest.raises(InvalidPosition, match="step 1 cannot follow step 0"):
        sample_round(view(end, 0), 0, history=[show, attrs.evolve(scout, **{missing: None})])


def test_a_history_cannot_deny_that_a_player_went_out():
    _, (first, last) = watch(played("5/2 1/9 | 7/1 | 4/1"), [Show(0, 1), Show(0, 1)], seat=0)
    going = attrs.evolve(last.view, hand_sizes=(1, 1, 1), ending=None)
    with pytest.raises(InvalidPosition, match=r"^INFO-2: .* give another hand_sizes, ending$"):
        sample_round(going, 0, history=[first, attrs.evolve(last, view=going)])


def test_a_wrong_argument_is_told_what_to_do():
    end, steps = watch(SHOWN, [LEFT], seat=0)
    with pytest.raises(TypeError, match=r"^history must be a list or tuple"):
        sample_round(view(end, 0), 0, history=set(steps))
    with pytest.raises(InvalidPosition, match=r"\. Is a step missing, or is it from another game"):
        sample_round(view(SHOWN, 0), 0, history=steps)
    with pytest.raises(ValueError, match=r"^this is the view of a round on its own: use"):
        sample_game(view(end, 0), 0)


def started_by_one_two():
    """Seat 1 was dealt the 1/2 card, and so is on turn."""
    deal = hands("3/4 | 5/6 1/2 | 7/8")
    return new_game(deals=[deal] * 3, short_hands=True, one_two_starts=True)


def test_the_search_for_the_one_two_card_ends_only_at_its_limit(monkeypatch):
    shown = view(after(started_by_one_two(), Keep(), Keep(), Keep(), Show(0, 1)), 0)
    monkeypatch.setattr(sampling, "_PLAIN_TRIES", 1)
    assert view(sample_game(shown, 0), 0) == shown
    monkeypatch.setattr(sampling, "_MOST_TRIES", 1)
    with pytest.raises(InvalidPosition, match=r"^SETUP-6: no hidden hands"):
        sample_game(shown, 0)


def test_a_starter_who_can_see_no_one_two_card_in_their_hand_is_refused_at_once(monkeypatch):
    claimed = attrs.evolve(view(started_by_one_two(), 0), first=0, turn=0)
    monkeypatch.setattr(sampling, "_fill", lambda *_: pytest.fail("a guess was made"))
    with pytest.raises(InvalidPosition, match=r"^SETUP-6: no hidden hands"):
        sample_game(claimed, 0)


def test_the_two_rounds_of_two_players_must_fit_in_one_deck():
    second = view(next(game for game in playout(new_game(2, 1), seed=1) if game.finished), 0)
    (first,) = second.finished
    assert any(first.captured)
    with pytest.raises(InvalidPosition, match=r"^CARD-3: the card .* is in two places$"):
        sample_game(attrs.evolve(second, hand=first.table[:1] + second.hand[1:]), 0)
    unseen = 44 - len(first.hand + first.table + second.hand)
    message = f"^CARD-3: the view hides {unseen + 1} cards, but the deck has only {unseen} others$"
    with pytest.raises(InvalidPosition, match=message):
        sample_game(attrs.evolve(second, hand_sizes=(11, 12)), 0)


def test_a_captured_card_is_not_also_out_of_play():
    guess = sample_round(view(apply(SHOWN, Show(0, 1)), 0), 0)
    assert attrs.evolve(guess) == guess
