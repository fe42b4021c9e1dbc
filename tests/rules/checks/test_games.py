import attrs
import pytest

from scout_rules import Game, InvalidPosition, Keep, Round, apply, deals_from_seed, new_game
from tests.rules.positions import hands, playout


def stages(game):
    """A game at its start, after its first show, at the start of round 2, and at its end."""
    games = list(playout(game, seed=0))
    shown = next(game for game in games if game.round.table)
    return games[0], shown, next(game for game in games if game.finished), games[-1]


def refusal_of(build, *arguments, **fields):
    with pytest.raises(InvalidPosition) as refusal:
        build(*arguments, **fields)
    return str(refusal.value)


def edited(game, **fields):
    return refusal_of(attrs.evolve, game, **fields)


@pytest.mark.clauses("GAME-1")
def test_a_game_has_one_deal_for_each_player():
    deals = deals_from_seed(3, 0)
    assert refusal_of(new_game, deals=[]).startswith("GAME-1: a game needs a deal for each round")
    assert refusal_of(new_game, deals=deals[:1]) == "GAME-1: 3 players play 3 rounds, not 1 round"
    assert refusal_of(new_game, deals=deals * 2) == "GAME-1: 3 players play 3 rounds, not 6 rounds"
    assert refusal_of(new_game, 4, deals=deals).endswith("must have the same 4 players")
    mixed = [*deals[:2], deals_from_seed(4, 0)[0]]
    assert refusal_of(new_game, deals=mixed) == "GAME-1: every round must have the same 3 players"


@pytest.mark.clauses("SETUP-3")
def test_every_deal_is_checked():
    deals = [*deals_from_seed(3, 0)[:2], hands("1/2 | 1/3 | 1/4")]
    assert refusal_of(new_game, deals=deals).startswith("SETUP-3")
    assert edited(new_game(3, 0), deals=deals[1:]).startswith("SETUP-3")
    assert attrs.evolve(new_game(3, 0), deals=deals[1:], short_hands=True).deals[1] == deals[2]


@pytest.mark.clauses("DUO-2")
def test_round_two_is_dealt_from_the_reserve():
    start, _, second, _ = stages(new_game(2, 0))
    again = start.round.hands
    message = "DUO-2: round 2 is dealt from the reserve, which does not hold 1/"
    assert refusal_of(new_game, deals=[again, again]).startswith(message)
    assert edited(start, deals=[again]).startswith(message)
    assert edited(second, round=Round(again, turn=1, opening=2)).startswith(message)
    assert new_game(deals=[again, again], short_hands=True).deals == (again,)


@pytest.mark.clauses("DUO-2")
def test_only_round_one_has_a_reserve():
    start, _, second, _ = stages(new_game(2, 0))
    message = "DUO-2: round 1 of a full two-player game alone has a reserve"
    assert edited(start, round=Round(start.round.hands, opening=2)) == message
    assert edited(start, short_hands=True) == message
    with_reserve = attrs.evolve(second.round, reserve=sum(start.round.hands, ()), out_of_play=None)
    assert edited(second, round=with_reserve) == message


@pytest.mark.clauses("GAME-1")
def test_rounds_follow_one_another():
    start, _, second, end = stages(new_game(3, 0))
    assert edited(second, finished=[start.round]) == "GAME-1: a finished round must be over"
    assert "rolls into the next" in edited(second, round=second.finished[0])
    assert "rolls into the next" in edited(end, round=end.finished[0])
    assert attrs.evolve(end) == end
    assert edited(second, finished=[]) == "GAME-1: 3 players play 3 rounds, not 2 rounds"
    assert refusal_of(Game, start.round) == "GAME-1: 3 players play 3 rounds, not 1 round"


@pytest.mark.clauses("END-3")
def test_one_reading_holds_for_the_whole_game():
    second = stages(new_game(3, 0))[2]
    other = attrs.evolve(second.round, emptied_table="continues")
    assert edited(second, round=other) == "END-3: one reading holds for the whole game"


@pytest.mark.clauses("SETUP-3")
def test_a_full_game_has_full_rounds():
    start, shown, _, _ = stages(new_game(3, 0))
    one, two, three = start.round.hands
    uneven = Round([one[1:], two + one[:1], three], opening=3)
    assert edited(start, round=uneven).startswith("SETUP-3: seat 0 is dealt 11 cards")
    lost = attrs.evolve(
        shown.round, hands=[hand[1:] for hand in shown.round.hands], out_of_play=None
    )
    assert edited(shown, round=lost) == "SETUP-3: round 1 must have 36 cards in play"


@pytest.mark.clauses("GAME-2")
def test_the_start_passes_from_the_first_seat():
    start, _, second, _ = stages(new_game(3, 0))
    assert edited(start, first=1) == "GAME-2: seat 1 starts this round"
    assert edited(apply(start, Keep()), first=1) == "GAME-2: seat 1 starts this round"
    assert edited(second, first=1) == "GAME-2: seat 2 starts this round"


@pytest.mark.clauses("SETUP-6")
def test_the_one_two_starter_was_dealt_that_card():
    deal = hands("3/4 5/6 | 2/1 7/8")
    start = new_game(deals=[deal, deal], short_hands=True)
    message = "SETUP-6: seat 0 was not dealt the 1/2 card"
    assert edited(start, one_two_starts=True) == message

    deal = hands("3/4 5/6 | 3/1 7/8")
    shown = stages(new_game(deals=[deal, deal], short_hands=True))[1]
    assert edited(shown, one_two_starts=True) == message


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"round": None}, "a game is made of Round values, not None"),
        ({"finished": [1]}, "a game is made of Round values, not 1"),
        ({"finished": None}, "finished must be a list or tuple"),
        ({"deals": None}, "deals must be a list or tuple"),
        ({"first": 3}, "first must be a seat from 0 to 2"),
        ({"one_two_starts": 1}, "one_two_starts must be True or False"),
        ({"short_hands": 0}, "short_hands must be True or False"),
    ],
)
def test_a_field_of_the_wrong_form_is_named(fields, message):
    with pytest.raises((TypeError, ValueError), match=f"^{message}"):
        attrs.evolve(new_game(3, 0), **fields)
