"""A view that is built by hand is accepted if, and only if, some hidden cards agree with it."""

from itertools import combinations, permutations, product

import attrs
import pytest

from scout_rules import InvalidPosition, Round, beats, new_game, view
from scout_rules.rules import stand_ins
from scout_rules.rules.cards import pile
from scout_rules.rules.stand_ins import hand_that_can_show, stuck_hand
from tests.rules.positions import cards, hands, playout


def can_show(hand, table):
    return any(
        beats(hand[start:stop], table) for start, stop in combinations(range(len(hand) + 1), 2)
    )


def every_hand(unseen, size):
    for row in permutations(unseen, size):
        yield from product(*((card, card.turned) for card in row))


@pytest.mark.parametrize("unseen", ["1/2 1/3 2/3", "1/2 1/3 1/4 3/9", "4/5 4/6 5/6 8/9"])
@pytest.mark.parametrize("table", ["1/7", "3/7", "2/7 3/7", "5/7 5/8", "9/1 9/2"])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_hand_is_found_whenever_there_is_one(unseen, table, size):
    unseen, table = cards(unseen), cards(table)
    for find, showing in ((hand_that_can_show, True), (stuck_hand, False)):
        fitting = {hand for hand in every_hand(unseen, size) if can_show(hand, table) == showing}
        assert find(unseen, size, table) in (fitting or {None})


def test_the_search_for_a_stuck_hand_turns_back_from_a_dead_end():
    # Beside a 4, the other card would make the run 4 3, or be a 9.
    assert set(stuck_hand(cards("1/4 3/9"), 2, cards("4/7"))) == set(cards("1/4 3/9"))


@pytest.mark.parametrize("seed", range(6))
def test_every_view_of_a_two_player_game_can_be_built_by_hand(seed):
    for game, seat in product(playout(new_game(2, seed), seed), (0, 1)):
        assert attrs.evolve(view(game, seat)) == view(game, seat)


def chipless(other, table, **fields):
    """Seat 0's view, when the other of two players is on turn with no chip."""
    deal = hands(f"8/9 | {other}")
    return view(Round(deal, table=cards(table), owner=0, turn=1, chips=[3, 0], **fields), 0)


@pytest.mark.clauses("DUO-6")
def test_a_view_is_refused_if_no_hidden_hand_fits_its_ending():
    no_hands = r"^DUO-6: no hidden hands were found that agree with this view$"
    # Any two cards beat a lone 1: they are a pair of 1s, or one of them is higher.
    with pytest.raises(InvalidPosition, match=no_hands):
        attrs.evolve(chipless("1/2 1/3", "1/9"), ending="DUO-6")
    # One card cannot beat two.
    with pytest.raises(InvalidPosition, match=no_hands):
        attrs.evolve(chipless("1/2", "3/4 3/5", ending="DUO-6"), ending=None)


def test_going_out_says_nothing_of_the_other_hand():
    last = Round(
        hands("| 1/2 1/3"), table=cards("1/9"), owner=0, turn=1, chips=[3, 0], ending="END-1"
    )
    assert attrs.evolve(view(last, 0)).ending == "END-1"


def test_a_long_stuck_hand_is_found_within_the_limit_on_tries(monkeypatch):
    # Under a lone 3, only 1s and 3s by turns make no stronger set.
    unseen = pile(cards(" ".join(f"{low}/{high}" for low in (1, 3) for high in range(4, 11))))
    assert {card.up for card in stuck_hand(unseen, 14, cards("3/2"))[::2]} in ({1}, {3})
    monkeypatch.setattr(stand_ins, "_MOST_TRIES", 14)
    assert stuck_hand(unseen, 14, cards("3/2")) is None


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hand": cards("8/9 7/9")}, "hand_sizes must count the 2 cards of the view's hand"),
        ({"captured": (41, 0)}, "CARD-3: the view hides 43 cards, but the deck has only 42 others"),
        ({"table": cards("1/9 3/9")}, "SET-3: the table holds 1 3, which is no set"),
    ],
)
def test_a_view_whose_cards_do_not_add_up_is_refused(changes, message):
    with pytest.raises(ValueError, match=f"^{message}$"):
        attrs.evolve(chipless("1/2 1/3", "1/9"), **changes)


def test_the_weakest_hand_holds_no_set_but_low_singles_and_the_strongest_only_tens():
    assert stand_ins.weakest_hand(4) == cards("1/2 3/1 1/2 3/1")
    assert stand_ins.strongest_hand(2) == cards("10/1 10/1")


@pytest.mark.parametrize(
    ("start", "size", "scouted_to", "values"),
    [
        (1, 4, None, (1, 7, 8, 1)),
        (2, 4, 0, (3, 7, 8, 1)),
        (1, 4, 1, (1, 8, 1, 3)),
        (0, 3, 3, (7, 8, 1)),
    ],
)
def test_a_hand_has_the_shown_cards_in_their_place(start, size, scouted_to, values):
    hand = stand_ins.hand_that_shows(cards("7/2 8/2"), start, size, scouted_to)
    assert tuple(card.up for card in hand) == values


@pytest.mark.parametrize("start", [0, 6])
def test_a_hand_has_its_size_even_if_nothing_is_shown_in_it(start):
    hand = stand_ins.hand_that_shows((), start, 4, scouted_to=0)
    assert [card.up for card in hand] == [3, 1, 3, 1]


@pytest.mark.parametrize("seat", [0, 1, None])
def test_any_round_gives_the_view_that_it_was_made_from(seat):
    for position in playout(new_game(2, 1).round, seed=1):
        seen = view(position, seat)
        made = stand_ins.any_round(seen)
        assert (view(made, seat), made.out_of_play) == (seen, ())
        hand = position.hands[position.turn]
        assert stand_ins.any_round(seen, hand).hands[position.turn] == hand


def test_a_matching_takes_a_free_card_before_it_moves_another():
    first, second = cards("1/2 1/3")
    assert stand_ins.matching([1, 1], (first, second)) == {0: first, 1: second}


def test_a_matching_moves_cards_only_where_that_finds_one_more():
    one_two, one_three, two_four = cards("1/2 1/3 2/4")
    assert stand_ins.matching([1, 2], (one_two, one_three)) == {0: one_three, 1: one_two}
    assert stand_ins.matching([1, 1], (one_two,)) == {0: one_two}
    found = stand_ins.matching([2, 1, 3], (one_two, one_three, two_four))
    assert found == {0: two_four, 1: one_two, 2: one_three}


def test_a_place_that_wants_no_value_is_left_out_of_a_matching():
    (card,) = cards("1/2")
    assert stand_ins.matching([None, 2], (card,)) == {1: card}
