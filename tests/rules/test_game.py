import pytest

from scout_rules import (
    IllegalMove,
    Keep,
    Show,
    apply,
    deals_from_seed,
    new_game,
    new_round,
    perft,
    view,
)
from tests.rules.positions import after, hands, playout

# Whoever starts goes out at once, and the others lose a point for each card.
GO_OUT = [Keep(), Keep(), Keep(), Show(0, 1)]
SINGLES = hands("1/2 | 1/3 | 1/4")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_seed_stands_for_its_deals(players):
    deals = deals_from_seed(players, 3)
    game = new_game(players, 3)
    assert game == new_game(deals=deals) == new_game(players, deals=deals)
    assert (game.round, game.deals, game.finished) == (new_round(deals[0]), deals[1:], ())
    assert (game.players, game.turn, game.is_over) == (players, 0, False)
    assert (game.totals, game.winners) == ((0,) * players, ())


@pytest.mark.clauses("GAME-1", "GAME-2", "SETUP-5", "SETUP-6", "DUO-1", "DUO-2")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_each_round_is_set_up_afresh_one_seat_further_on(players):
    deals = deals_from_seed(players, 3)
    games = list(playout(new_game(players, 3, first=1, emptied_table="continues"), seed=0))
    starts = [game.round for game in games if game.round.opening == players]
    assert [position.turn for position in starts] == [*range(1, players), 0]
    for deal, position in zip(deals, starts, strict=True):
        fresh = new_round(deal, first=position.turn, emptied_table="continues")
        assert position.chips == fresh.chips
        assert (position.hands, position.captured) == (deal, fresh.captured)
        assert position.can_scout_and_show == fresh.can_scout_and_show
        assert position.emptied_table == "continues"
        assert len(position.reserve) == (22 if players == 2 and position is starts[0] else 0)
    end = games[-1]
    assert (len(end.finished), end.finished[-1], end.deals, end.first) == (
        players,
        end.round,
        (),
        1,
    )


@pytest.mark.clauses("GAME-3", "GAME-4")
def test_the_highest_sum_of_the_rounds_wins():
    deals = [hands("1/2 | 1/3 1/5 1/6 | 1/4"), hands("1/2 1/5 | 1/3 | 1/4"), SINGLES]
    game = after(new_game(deals=deals, short_hands=True), *GO_OUT)
    assert (game.totals, game.winners, game.is_over) == ((0, -3, -1), (), False)
    game = after(game, *GO_OUT * 2)
    assert [last.scores for last in game.finished] == [(0, -3, -1), (-2, 0, -1), (-1, -1, 0)]
    assert (game.totals, game.winners, game.is_over) == ((-3, -4, -2), (2,), True)


@pytest.mark.clauses("GAME-4", "END-4")
def test_a_tie_shares_the_win_and_no_move_follows():
    deals = [SINGLES, hands("1/2 1/5 | 1/3 | 1/4"), SINGLES]
    game = after(new_game(deals=deals, short_hands=True), *GO_OUT * 3)
    assert (game.totals, game.winners) == ((-3, -2, -2), (1, 2))
    with pytest.raises(IllegalMove, match=r"^END-4"):
        apply(game, Keep())


@pytest.mark.clauses("SETUP-6")
@pytest.mark.parametrize(
    ("deal", "first", "by_card"),
    [("2/1 | 3/4", 0, True), ("5/6 1/2 | 3/4", 0, True), ("1/3 | 3/4", 1, False)],
)
def test_the_one_two_card_chooses_the_starter_if_anyone_holds_it(deal, first, by_card):
    options = {"deals": [hands(deal)] * 2, "first": 1, "short_hands": True}
    game = new_game(one_two_starts=True, **options)
    assert (game.turn, game.first, game.one_two_starts) == (first, first, by_card)
    assert (new_game(**options).turn, new_game(**options).one_two_starts) == (1, False)


def test_the_one_two_card_counts_only_in_the_first_deal():
    deals = [hands("3/4 | 1/2"), hands("1/2 | 3/4")]
    assert new_game(deals=deals, one_two_starts=True, short_hands=True).first == 1


@pytest.mark.clauses("TURN-1")
def test_a_game_checks_the_seat_too():
    assert apply(new_game(3, 0), Keep(), seat=0).turn == 1
    with pytest.raises(IllegalMove, match=r"^TURN-1"):
        apply(new_game(3, 0), Keep(), seat=1)


@pytest.mark.parametrize(
    "arguments", [{}, {"players": 3}, {"seed": 0}, {"seed": 0, "deals": [SINGLES] * 3}]
)
def test_a_game_needs_a_seed_or_deals(arguments):
    with pytest.raises(TypeError, match=r"^new_game needs either players and a seed, or deals$"):
        new_game(**arguments)


@pytest.mark.parametrize(
    "wrong", [{"first": 3}, {"one_two_starts": 1}, {"emptied_table": None}, {"short_hands": 1}]
)
def test_an_option_of_the_wrong_form_is_named(wrong):
    with pytest.raises((TypeError, ValueError), match=f"^{next(iter(wrong))} must be"):
        new_game(3, 0, **wrong)


@pytest.mark.parametrize(("function", "argument"), [(apply, Keep()), (view, 0), (perft, 1)])
def test_a_view_is_not_a_state(function, argument):
    with pytest.raises(TypeError, match=r"^expected a Game or a Round, not View"):
        function(view(new_game(3, 0), 0), argument)
