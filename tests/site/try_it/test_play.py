"""The tab that plays a round against bots."""

import random
from importlib import import_module

import pytest
from attrs import evolve

from scout_rules import Round, Scout, apply, deals_from_seed, new_game
from scout_rules.formats import parse_cards, read_record, replay

pytestmark = pytest.mark.site


def take_a_turn(play, rng):
    play.tap(rng.choice(play.page.select(".allowed button")))
    if places := play.page.select(".place"):
        play.tap(rng.choice(places))
    play.tap("Make this move")


def written(cards):
    return " ".join(map(str, cards))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_round_is_played_to_scores_that_the_referee_confirms(tab, players):
    play, rng = tab("play").tap(f"{players} players"), random.Random(players)
    play.fields["seed"] = "7"
    play.render()
    play.tap("Turn it over")
    while play.page.select(".allowed"):
        take_a_turn(play, rng)
    referee = play.follow("Step through this round, with every hand shown")
    assert referee.text(".verdict.yes")
    assert "Player shows" in " ".join(referee.tap("next").text(".told") for _ in range(3 * players))
    *_, last = replay(read_record(referee.fields["record"]))
    assert play.text(".scores tr:last-child td") == " ".join(map(str, last.scores))


@pytest.mark.parametrize(("choice", "is_turned"), [("Keep it as dealt", 0), ("Turn it over", 1)])
def test_the_opening_offers_both_ways_up(tab, choice, is_turned):
    hand = deals_from_seed(3, 3)[0][0]
    ways = [written(hand), written(card.turned for card in hand)]
    play = tab("play", players=3, seed=3)
    assert play.cards(".board") == ways
    assert play.tap(choice).cards(".board") == ["", ways[is_turned]]


def test_a_refused_move_is_explained_and_cannot_be_made(tab):
    play = tab("play", players=3, seed=3).tap("Keep it as dealt", "hand-0", "hand-2")
    assert "SET-2: Neighbours only" in play.text(".verdict.no")
    assert not play.button("Make this move")


def test_the_page_does_not_tell_which_way_up_a_bot_put_a_card(tab):
    play = import_module("_try_it.play")
    hands = [parse_cards(hand) for hand in ("1/2 1/4", "5/1 3/1", "8/1 6/1")]
    before = Round(hands, table=parse_cards("9/4 9/2"), owner=0, turn=1)

    def log(flip):
        move = Scout("left", flip, 1)
        played = play.RoundSoFar(new_game(3, 0), (), ((before, move),), apply(before, move))
        return "".join(map(str, *played.log()))

    assert log(flip=True) == log(flip=False)
    assert "scouts the left 9/4 into the hand as card 2 of 3" in log(flip=True)


def test_a_move_that_is_only_considered_tells_nothing_of_the_opponents_hand(tab):
    """With no chip, the opponent is stuck after 9 9 unless they hold three of a kind."""
    play, picks = import_module("_try_it.play"), import_module("_try_it.picks").Picks(show=(0, 1))

    def answer(hand):
        position = Round([parse_cards("9/1 9/2 1/2"), parse_cards(hand)], chips=(3, 0))
        played = evolve(play.replayed(new_game(2, 0), ()), position=position)
        return str(play._answer(played, play.PartialPosition(position), picks))

    assert answer("3/1 5/1 7/1") == answer("3/1 3/2 3/4")


@pytest.mark.parametrize("moves", ["2", "0.99999", "0." * 400 + "0", "x"], ids=range(4))
def test_moves_that_do_not_fit_are_a_damaged_link(tab, moves):
    assert tab("play", players=3, seed=3, moves=moves).text(".notice").startswith("This link is")
