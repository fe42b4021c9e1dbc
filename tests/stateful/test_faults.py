"""Each invariant can fail: with all the others switched off, the machine finds a planted fault."""

import pickle

import pytest

import scout_rules
from scout_rules import Card, Keep, Round, Scout, ScoutAndShow, Show, new_game
from scout_rules.formats import parse_cards, read_record
from scout_rules.rules._fast.construction import changed, fill
from scout_rules.rules.game import round_of
from scout_rules.rules.position import replaced
from scout_rules.testing import (
    GameMachine,
    InvariantError,
    assert_move,
    assert_position,
    invariants,
    symmetries,
)
from tests.stateful.running import run_batch


def after_each_move(fault):
    """An `apply` that changes the fields which the fault names, while the round goes on."""

    def apply(self, state, move, seat=None):
        result = scout_rules.apply(state, move, seat)
        before, after = round_of(state), invariants.position_after(state, result)
        if after.is_over or not (fields := fault(before, move, after)):
            return result
        after = changed(after, **fields)
        return after if isinstance(state, Round) else changed(result, round=after)

    return apply


@after_each_move
def loses_captured_cards(before, move, after):
    return {"captured": before.captured}


@after_each_move
def shuffles_the_table(before, move, after):
    return {"table": after.table[1:] + after.table[:1]}


@after_each_move
def sorts_hands(before, move, after):
    return {"hands": tuple(tuple(sorted(hand, key=lambda card: card.up)) for hand in after.hands)}


@after_each_move
def keeps_the_turn_after_a_show(before, move, after):
    return isinstance(move, Show) and {"turn": before.turn}


@after_each_move
def pays_nothing_for_the_last_card(before, move, after):
    return not after.table and {"chips": before.chips}


@after_each_move
def keeps_the_chip(before, move, after):
    return {"can_scout_and_show": before.can_scout_and_show}


@after_each_move
def keeps_the_owner_of_an_empty_table(before, move, after):
    return not after.table and {"owner": before.owner}


@after_each_move
def lays_sets_out_rising(before, move, after):
    return {"table": tuple(sorted(after.table, key=lambda card: card.up))}


@after_each_move
def favours_seat_zero(before, move, after):
    return isinstance(move, Scout) and {"chips": replaced(after.chips, 0, after.chips[0] + 1)}


def charges_the_owner(self, state, move, seat=None):
    after = scout_rules.apply(state, move, seat)
    if isinstance(after, Round):
        return after
    return changed(after, finished=tuple(changed(each, owner=None) for each in after.finished))


def lists_no_scout(self, state):
    return [move for move in scout_rules.legal_moves(state) if not isinstance(move, Scout)]


def lists_no_scout_and_show(self, state):
    return [move for move in scout_rules.legal_moves(state) if not isinstance(move, ScoutAndShow)]


def always_lists_the_first_card(self, state):
    return [*scout_rules.legal_moves(state), Show(0, 1)]


def ignores_the_seat(self, state, move, seat=None):
    return scout_rules.apply(state, move)


def moves_in_place(self, state, move, seat=None):
    after = scout_rules.apply(state, move, seat)
    if seat is not None:
        fill(state, round=after.round)
    return after


def shows_the_next_hand(self, state, seat):
    hand = round_of(state).hands[(seat + 1) % state.players]
    return changed(scout_rules.view(state, seat), table=hand)


def peeks_before_listing(self, state):
    moves = scout_rules.legal_moves(state)
    if isinstance(state, scout_rules.View):
        return moves
    return moves[:: 1 if round_of(state).hands[state.turn - 1][0].up > 5 else -1]


FAULTS = [
    ("cards_are_conserved", "apply", loses_captured_cards),
    ("table_is_a_set", "apply", shuffles_the_table),
    ("hands_keep_their_order", "apply", sorts_hands),
    ("nobody_scouts_their_own_set", "apply", keeps_the_turn_after_a_show),
    ("chips_balance", "apply", pays_nothing_for_the_last_card),
    ("chips_balance", "apply", keeps_the_chip),
    ("scores_match_the_ledger", "apply", charges_the_owner),
    ("unfinished_game_has_a_move", "legal_moves", lists_no_scout),
    ("listed_means_accepted", "legal_moves", lists_no_scout_and_show),
    ("listed_means_accepted", "legal_moves", always_lists_the_first_card),
    ("listed_means_accepted", "apply", ignores_the_seat),
    ("apply_leaves_its_input", "apply", moves_in_place),
    ("reached_position_can_be_built", "apply", keeps_the_owner_of_an_empty_table),
    ("mirror_gives_the_same_game", "apply", lays_sets_out_rising),
    ("rotation_gives_the_same_game", "apply", favours_seat_zero),
    ("hidden_cards_change_nothing", "view", shows_the_next_hand),
    ("hidden_cards_change_nothing", "legal_moves", peeks_before_listing),
]


def failure_of(machine):
    for number in range(10):
        try:
            run_batch(machine, number)
        except InvariantError as failure:
            return failure
    pytest.fail("the fault was not found")


@pytest.mark.parametrize(("name", "method", "fault"), FAULTS)
def test_each_invariant_finds_a_fault_alone(name, method, fault, monkeypatch):
    for other in set(invariants.CLAUSES) - {name}:
        module = invariants if hasattr(invariants, other) else symmetries
        monkeypatch.setattr(module, other, lambda *given: None)
    failure = failure_of(type("Faulty", (GameMachine,), {method: fault, "players": 4}))
    assert failure.invariant == name


def test_every_invariant_has_a_planted_fault():
    assert {name for name, _, _ in FAULTS} == set(invariants.CLAUSES)


def test_a_failure_carries_a_record_of_the_game():
    failure = failure_of(type("Faulty", (GameMachine,), {"apply": keeps_the_chip}))
    assert str(failure).startswith("chips_balance (SCOUT-3, COMBO-2, ")
    record = read_record(failure.__notes__[0].partition("\n")[2])
    assert isinstance(record.rounds[-1].moves[-1].move, ScoutAndShow)
    assert pickle.loads(pickle.dumps(failure)).clauses == failure.clauses


def test_the_machine_refuses_a_game_in_progress():
    with pytest.raises(ValueError, match="new game"):
        GameMachine().start(scout_rules.apply(new_game(3, seed=1), Keep()))


def test_the_assertions_judge_positions_built_by_hand():
    def position(hand, **fields):
        return Round([parse_cards(hand), parse_cards("3/1")], **fields)

    before, shown = position("5/2 1/9 7/4"), {"table": [(1, 9)], "owner": 0, "turn": 1}
    assert_move(before, Show(1, 1), position("5/2 7/4", **shown))
    for hand in ("7/4 5/2", "2/5 7/4"):
        with pytest.raises(InvariantError, match="hands_keep_their_order"):
            assert_move(before, Show(1, 1), position(hand, **shown))
    with pytest.raises(InvariantError, match="the card 2/5 is in 2 places"):
        assert_position(changed(before, table=(Card(2, 5),)))
    with pytest.raises(TypeError, match="expected a Game or a Round"):
        assert_position("5/2")
