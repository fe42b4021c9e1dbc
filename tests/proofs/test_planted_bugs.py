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
)
from scout_rules.rules.unchecked import changed
from tests.proofs import refinement
from tests.proofs.contracts import replace_everywhere
from tests.proofs.counterexample import Disagreement
from tests.proofs.paths import Unsupported
from tests.proofs.symbolic import length

BUGS = []


def planted_in(function, players, kind, turn, cards):
    """A bug is given the true function first. `cards` are enough to show it."""

    def note(bug):
        BUGS.append(pytest.param(function, bug, players, kind, turn, cards, id=bug.__name__))
        return bug

    return note


@planted_in(scout.inserted, players=4, kind=Scout, turn=0, cards=17 + 3 + 1)
def a_hand_of_17_takes_the_card_unturned(true, hand, card, move):
    return true(hand, card.turned if length(hand) == 17 and move.flip else card, move)


@planted_in(scout.owner_paid, players=3, kind=Scout, turn=1, cards=3 + 1)
def the_supply_of_chips_runs_out(true, position):
    return position.chips if sum(position.chips) >= 23 else true(position)


@planted_in(scout.split, players=5, kind=Scout, turn=4, cards=5 + 6)
def a_long_set_is_always_scouted_from_the_left(true, table, end):
    return true(table, "left" if length(table) > 5 else end)


@planted_in(turns.closed_up, players=3, kind=Show, turn=0, cards=3 + 2)
def the_two_parts_of_a_hand_change_places(true, hand, start, count):
    return hand[start + count :] + hand[:start]


@planted_in(show.captured_after_show, players=2, kind=Show, turn=0, cards=4 + 1 + 4)
def four_beaten_cards_vanish(true, position):
    return position.captured if length(position.table) == 4 else true(position)


@planted_in(endings.ends_on_emptied_table, players=5, kind=Scout, turn=0, cards=5 + 1)
def the_reading_is_ignored(true, position, next_turn):
    return next_turn == position.owner


@planted_in(two_players.is_stuck, players=2, kind=Scout, turn=1, cards=2 + 2)
def being_stuck_is_judged_before_the_card_is_in_the_hand(true, position, hand):
    return true(position, hand[1:])


@planted_in(scout_and_show.half_way, players=3, kind=ScoutAndShow, turn=2, cards=3 + 1)
def scout_and_show_pays_nothing_for_a_last_card(true, before, scouted):
    return true(before, scouted if scouted.table else changed(scouted, chips=before.chips))


@planted_in(refusals.no_passing, players=3, kind=ScoutAndShow, turn=0, cards=3 + 1)
def a_refusal_names_another_clause(true, after_scout):
    return true(after_scout=False)


@planted_in(turns.next_seat, players=5, kind=Keep, turn=4, cards=5)
def the_fifth_seat_chooses_twice(true, position):
    return 4 if position.turn == 4 else true(position)


@pytest.fixture
def plant(monkeypatch):
    def plant(function, bug):
        replace_everywhere(
            monkeypatch, function, lambda *args, **named: bug(function, *args, **named)
        )

    return plant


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


@pytest.mark.parametrize(("function", "bug", "players", "kind", "turn", "cards"), BUGS)
def test_a_bug_in_a_move_gives_a_small_example(
    function, bug, players, kind, turn, cards, plant, monkeypatch
):
    plant(function, bug)
    _, example = pasted(refinement.moves_agree, players, kind, turn, undo=monkeypatch.undo)
    position, move = example["position"], example["move"]
    assert sum(map(len, (*position.hands, *position.captured, position.table))) <= cards + 2

    right = result_of(position, move)
    plant(function, bug)
    assert result_of(position, move) != right


def test_a_bug_in_the_scores_gives_a_finished_round(plant, monkeypatch):
    def spares_at_most_11(true, score):
        return score.in_hand - 11 if score.exempt and score.in_hand > 11 else true(score)

    plant(scoring.cost_of_hand, spares_at_most_11)
    heading, example = pasted(refinement.scores_agree, 3, undo=monkeypatch.undo)
    position = example["position"]
    assert f"scores[{position.owner}]" in heading
    assert (position.ending, len(position.hands[position.owner])) == ("END-2", 12)


def test_a_bug_in_the_winners_gives_the_scores(plant, monkeypatch):
    plant(game.winners_of, lambda true, totals: true(totals)[:1])
    _, example = pasted(refinement.winners_agree, 2, undo=monkeypatch.undo)
    assert example["scores"] == [[0, 0], [0, 0]]


def test_a_bug_in_the_passage_names_the_round(plant, monkeypatch):
    def stays_in_round_5(true, first, rounds_finished, players):
        return true(first, min(rounds_finished, 3), players)

    plant(passage.starter_of, stays_in_round_5)
    heading, example = pasted(refinement.moves_agree, 5, Show, 0, undo=monkeypatch.undo)
    assert "turn in round 5" in heading
    assert apply(example["position"], example["move"]).is_over


def test_a_bug_that_no_real_position_shows_still_fails(plant):
    plant(
        sets.lies_in_hand, lambda true, size, start, count: size < 50 and true(size, start, count)
    )
    with pytest.raises(Disagreement, match=r"no lawful position(.|\n)*hands \[50, 1\]"):
        refinement.moves_agree(2, Show, 0)


def test_an_error_in_the_code_is_a_disagreement(plant):
    plant(scout.has_card_to_scout, lambda true, position: True)
    with pytest.raises(Disagreement, match="IndexError"):
        refinement.moves_agree(3, Scout, 0)


def test_code_that_the_proof_cannot_follow_fails_it(plant):
    """This is correct, but it loops over a hand, and has no contract."""
    plant(scout.inserted, lambda true, hand, card, move: (*true(hand, card, move),))
    with pytest.raises(Unsupported, match="a loop"):
        refinement.moves_agree(3, Scout, 0)
