"""A rare bug fails the proof, and the counterexample is small, can be pasted, and shows the bug."""

from textwrap import dedent

import pytest

import scout_rules
from scout_rules import IllegalMove, Keep, Scout, ScoutAndShow, Show, apply
from scout_rules.rules import (
    endings,
    game,
    passage,
    refusals,
    scoring,
    scout,
    scout_and_show,
    sets,
    show,
    turns,
    two_players,
    views,
)
from scout_rules.rules.unchecked import changed
from tests.proofs import refinement
from tests.proofs.counterexample import Disagreement
from tests.proofs.prover import prove


def a_hand_of_17_takes_the_card_unturned(true, hand, card, move):
    return true(hand, card.turned if len(hand) == 17 and move.flip else card, move)


def the_supply_of_chips_runs_out(true, position):
    return position.chips if sum(position.chips) >= 23 else true(position)


def a_long_set_is_always_scouted_from_the_left(true, table, end):
    return true(table, "left" if len(table) > 5 else end)


def the_two_parts_of_a_hand_change_places(true, hand, start, count):
    return hand[start + count :] + hand[:start]


def four_beaten_cards_vanish(true, position):
    return position.captured if len(position.table) == 4 else true(position)


def the_reading_is_ignored(true, position, next_turn):
    return next_turn == position.owner


def being_stuck_is_judged_before_the_card_is_in_the_hand(true, position, hand):
    return true(position, hand[1:])


def scout_and_show_pays_nothing_for_a_last_card(true, position, move):
    scouted = true(position, move)
    return scouted if scouted.table else changed(scouted, chips=position.chips)


def a_refusal_names_another_clause(true, after_scout):
    return true(after_scout=False)


def the_fifth_seat_chooses_twice(true, position):
    return 4 if position.turn == 4 else true(position)


# The function, the players, the move, the turn, and how many cards are enough to show the bug.
BUGS = {
    a_hand_of_17_takes_the_card_unturned: (scout.inserted, 4, Scout, 0, 17 + 3 + 1),
    the_supply_of_chips_runs_out: (scout.chips_after_scout, 3, Scout, 1, 3 + 1),
    a_long_set_is_always_scouted_from_the_left: (scout.split, 5, Scout, 4, 5 + 6),
    the_two_parts_of_a_hand_change_places: (turns.closed_up, 3, Show, 0, 3 + 2),
    four_beaten_cards_vanish: (show.captured_after_show, 2, Show, 0, 4 + 1 + 4),
    the_reading_is_ignored: (endings.ends_on_emptied_table, 5, Scout, 0, 5 + 1),
    being_stuck_is_judged_before_the_card_is_in_the_hand: (
        two_players.is_stuck,
        2,
        Scout,
        1,
        2 + 2,
    ),
    scout_and_show_pays_nothing_for_a_last_card: (
        scout_and_show.half_way,
        3,
        ScoutAndShow,
        2,
        3 + 1,
    ),
    a_refusal_names_another_clause: (refusals.no_passing, 3, ScoutAndShow, 0, 3 + 1),
    the_fifth_seat_chooses_twice: (turns.next_seat, 5, Keep, 4, 5),
}


def result_of(position, move):
    try:
        return apply(position, move)
    except IllegalMove as refusal:
        return refusal.clause


def pasted(statement, *arguments, undo):
    """The heading of the counterexample, and what its Python assigns once the bug is taken out."""
    with pytest.raises(Disagreement) as disagreement:
        statement(*arguments)
    heading, _, python = str(disagreement.value).partition("\n")
    undo()
    names = {}
    exec(dedent(python), vars(scout_rules).copy(), names)
    return heading, names


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_a_move_gives_a_small_example(bug, plant, monkeypatch):
    function, players, kind, turn, cards = BUGS[bug]
    plant(function, bug)
    _, example = pasted(refinement.moves_agree, players, kind, turn, undo=monkeypatch.undo)
    position, move = example["position"], example["move"]
    assert sum(map(len, (*position.hands, *position.captured, position.table))) <= cards + 2

    right = result_of(position, move)
    plant(function, bug)
    assert result_of(position, move) != right


def spares_at_most_11(true, score):
    return score.in_hand - 11 if score.exempt and score.in_hand > 11 else true(score)


def test_a_bug_in_the_scores_gives_a_finished_round(plant, monkeypatch):
    plant(scoring.cost_of_hand, spares_at_most_11)
    heading, example = pasted(refinement.scores_agree, 3, undo=monkeypatch.undo)
    position = example["position"]
    assert f"scores[{position.owner}]" in heading
    assert (position.ending, len(position.hands[position.owner])) == ("END-2", 12)


def a_tie_keeps_two_winners(true, totals):
    return true(totals)[:2]


def test_a_bug_in_the_winners_gives_the_scores(plant, monkeypatch):
    plant(game.winners_of, a_tie_keeps_two_winners)
    _, example = pasted(refinement.winners_agree, 3, undo=monkeypatch.undo)
    assert example == {"round_1": (0, 0, 0), "round_2": (0, 0, 0), "round_3": (0, 0, 0)}


def nobody_wins_after_being_stuck(state):
    return game.winners_of(state.totals) if state.round.ending in ("END-1", "END-2") else ()


def test_the_winners_are_proved_after_every_ending(as_rules, monkeypatch):
    as_rules(nobody_wins_after_being_stuck)
    monkeypatch.setattr(game.Game, "winners", property(nobody_wins_after_being_stuck))
    with pytest.raises(Disagreement, match="the winners of a Game"):
        refinement.winners_agree(2)


def stays_in_round_5(true, first, rounds_finished, players):
    return true(first, min(rounds_finished, 3), players)


def test_a_bug_in_the_passage_names_the_round(plant, monkeypatch):
    plant(passage.starter_of, stays_in_round_5)
    heading, example = pasted(refinement.moves_agree, 5, Show, 0, undo=monkeypatch.undo)
    assert "turn in round 5" in heading
    assert apply(example["position"], example["move"]).is_over


def round_2_shows_the_other_hand_of_round_1(true, state, seat):
    seen = true(state, seat)
    if seat is None or len(seen.finished) != 1:
        return seen
    return changed(seen, finished=(changed(seen.finished[0], hand=state.finished[0].hands[0]),))


def an_onlooker_sees_a_last_card(true, state, seat):
    hand = game.round_of(state).hands[1]
    seen = true(state, seat)
    return changed(seen, hand=hand) if seat is None and len(hand) == 1 else seen


@pytest.mark.parametrize(
    ("bug", "told"),
    [
        (round_2_shows_the_other_hand_of_round_1, r"finished\[0\].hand, with seat=1, in a game"),
        (an_onlooker_sees_a_last_card, "the view's hand:"),
    ],
)
def test_a_leak_names_the_field_and_the_seat(bug, told, plant):
    plant(views.view, bug)
    with pytest.raises(Disagreement, match=told):
        refinement.views_agree(2)


def a_long_run_may_wrap(true, values):
    return true(values) or (len(values) > 6 and values[-2:] == (10, 1) and true(values[:-1]))


def test_a_bug_in_the_sets_gives_the_values(plant, monkeypatch):
    plant(sets.is_run, a_long_run_may_wrap)
    assert refinement.sets_agree(6) > 0
    _, example = pasted(refinement.sets_agree, 7, undo=monkeypatch.undo)
    assert example == {"values": (5, 6, 7, 8, 9, 10, 1)}


def a_run_is_ranked_by_its_first_card(true, one, other):
    return sets.kind_of(one) == sets.kind_of(other) and one[0] > other[0]


def test_a_bug_in_the_ranking_gives_two_sets(plant, monkeypatch):
    plant(sets.has_higher_values, a_run_is_ranked_by_its_first_card)
    _, example = pasted(refinement.ranks_agree, 2, 2, undo=monkeypatch.undo)
    one, other = example["one"], example["other"]
    assert (one[0] > other[0]) != scout_rules.beats(one, other)


def ranks_what_may_be_no_set(true, shown, active):
    return sets.stronger_by(shown, active) is not None and sets.makes_set(shown)


def test_a_contract_is_not_used_beyond_what_was_proved_of_it(plant):
    plant(sets.beats_active_set, ranks_what_may_be_no_set)
    with pytest.raises(Disagreement, match="whether stronger_by is given a set"):
        refinement.moves_agree(3, Show, 0)


def no_show_from_a_hand_of_50(true, size, start, count):
    return size < 50 and true(size, start, count)


def test_a_bug_that_no_real_position_shows_still_fails(plant):
    plant(sets.lies_in_hand, no_show_from_a_hand_of_50)
    with pytest.raises(Disagreement, match=r"no lawful position(.|\n)*hands \[50, 1\]"):
        refinement.moves_agree(2, Show, 0)


def an_empty_table_has_a_card(true, position):
    return True


def test_an_error_in_the_code_is_a_disagreement(plant):
    plant(scout.has_card_to_scout, an_empty_table_has_a_card)
    with pytest.raises(Disagreement, match="IndexError"):
        refinement.moves_agree(3, Scout, 0)


def test_nothing_is_proved_from_premises_that_cannot_be_true():
    with pytest.raises(AssertionError, match="premises"):
        prove(lambda: [("anything", False)], players=6)
