"""Each invariant can fail: with all the others switched off, the machine finds a planted fault."""

import pickle

import pytest

import scout_rules
from scout_rules import Card, Game, Keep, Round, Scout, ScoutAndShow, Show, new_game
from scout_rules.formats import parse_cards
from scout_rules.generate import deals
from scout_rules.rules.game import round_of
from scout_rules.rules.position import replaced
from scout_rules.rules.unchecked import changed, fill
from scout_rules.testing import (
    GameMachine,
    InvariantError,
    assert_move,
    assert_position,
    effects,
    invariants,
    legality,
)
from tests.stateful import symmetries
from tests.stateful.running import failure_of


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


@after_each_move
def forgets_the_owner(before, move, after):
    return {"owner": None}


def at_each_new_round(fault):
    """An `apply` that changes the fields of the game which the fault names, as a round begins."""

    def apply(self, state, move, seat=None):
        after = scout_rules.apply(state, move, seat)
        if isinstance(after, Round) or after.is_over or after.finished == state.finished:
            return after
        return changed(after, **fault(after))

    return apply


@at_each_new_round
def deals_the_same_hands_again(game):
    return {"deals": (game.round.hands,) * len(game.deals)}


@at_each_new_round
def never_passes_the_start_on(game):
    return {"round": changed(game.round, turn=game.first)}


@at_each_new_round
def deals_a_card_short(game):
    return {"round": changed(game.round, hands=tuple(hand[1:] for hand in game.round.hands))}


def refuses_to_turn_a_card(self, state, move, seat=None):
    if isinstance(move, Scout) and move.flip:
        raise scout_rules.IllegalMove("SCOUT-2", "the card stays as it lay")
    return scout_rules.apply(state, move, seat)


def hides_the_chips(self, state, seat):
    return changed(scout_rules.view(state, seat), chips=(0,) * state.players)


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
    if seat is not None and isinstance(state, Game):
        fill(state, round=after.round)
    return after


def shows_the_next_hand(self, state, seat):
    hand = round_of(state).hands[(seat + 1) % state.players]
    return changed(scout_rules.view(state, seat), table=hand)


def peeks_before_listing(self, state):
    moves = scout_rules.legal_moves(state)
    if isinstance(state, scout_rules.View):
        return moves
    return moves[:: 1 if sum(card.up for card in round_of(state).hands[state.turn - 1]) % 2 else -1]


class DeniesLongCombos(list):
    def __contains__(self, move):
        is_denied = isinstance(move, ScoutAndShow) and move.count >= 8
        return not is_denied and super().__contains__(move)


class AdmitsAnyScout(list):
    def __contains__(self, move):
        return isinstance(move, Scout) or super().__contains__(move)


class CountsTo100(list):
    def __len__(self):
        return min(super().__len__(), 100)


class IndexesFromOne(list):
    def __getitem__(self, place):
        return super().__getitem__(place - 1)


def listing_as(kind):
    return lambda self, state: kind(scout_rules.legal_moves(state))


def remembers_the_next_hand(self, state, seat):
    seen, other = (scout_rules.view(state, each % state.players) for each in (seat, seat + 1))
    pairs = zip(seen.finished, other.finished, strict=True)
    return changed(seen, finished=tuple(changed(own, hand=its.hand) for own, its in pairs))


FAULTS = [
    ("cards_are_conserved", "apply", loses_captured_cards),
    ("table_is_a_set", "apply", shuffles_the_table),
    ("hands_keep_their_order", "apply", sorts_hands),
    ("nobody_scouts_their_own_set", "apply", keeps_the_turn_after_a_show),
    ("chips_balance", "apply", pays_nothing_for_the_last_card),
    ("chips_balance", "apply", keeps_the_chip),
    ("cards_go_where_the_move_says", "apply", shuffles_the_table),
    ("turn_passes_clockwise", "apply", keeps_the_turn_after_a_show),
    ("round_ends_when_it_should", "apply", forgets_the_owner),
    ("game_keeps_its_rounds", "apply", deals_the_same_hands_again),
    ("round_starts_afresh", "apply", never_passes_the_start_on),
    ("full_deal_uses_the_deck", "apply", deals_a_card_short),
    ("view_shows_what_a_player_knows", "view", hides_the_chips),
    ("view_shows_what_a_player_knows", "view", remembers_the_next_hand),
    ("no_legal_move_is_refused", "apply", refuses_to_turn_a_card),
    ("unfinished_game_has_a_move", "legal_moves", lists_no_scout),
    ("listed_moves_are_the_legal_ones", "legal_moves", lists_no_scout_and_show),
    ("listed_moves_are_the_legal_ones", "legal_moves", always_lists_the_first_card),
    ("listed_moves_are_the_legal_ones", "legal_moves", listing_as(DeniesLongCombos)),
    ("listed_moves_are_the_legal_ones", "legal_moves", listing_as(AdmitsAnyScout)),
    ("listed_moves_are_the_legal_ones", "legal_moves", listing_as(CountsTo100)),
    ("listed_moves_are_the_legal_ones", "legal_moves", listing_as(IndexesFromOne)),
    ("no_illegal_move_is_accepted", "apply", ignores_the_seat),
    ("apply_leaves_its_input", "apply", moves_in_place),
    ("reached_position_can_be_built", "apply", keeps_the_owner_of_an_empty_table),
    ("mirror_gives_the_same_game", "apply", lays_sets_out_rising),
    ("rotation_gives_the_same_game", "apply", favours_seat_zero),
    ("hidden_cards_change_nothing", "view", shows_the_next_hand),
    ("hidden_cards_change_nothing", "legal_moves", peeks_before_listing),
]


def ignores_the_one_two_card(**given):
    return new_game(**given | {"one_two_starts": False})


# No method of the machine reaches these, so their faults are planted in the public names.
FAULTS_IN_THE_RULES = [
    ("round_is_scored", Round, "scores", property(lambda last: last.chips)),
    ("totals_are_the_sums_of_the_scores", Game, "totals", property(lambda game: game.round.chips)),
    ("totals_are_the_sums_of_the_scores", Game, "winners", property(lambda game: ())),
    ("agreed_player_starts", deals, "new_game", ignores_the_one_two_card),
]


def switch_off_all_but(name, monkeypatch):
    for module in (invariants, legality, effects, symmetries):
        for other in vars(module).keys() & invariants.CLAUSES.keys() - {name}:
            monkeypatch.setattr(module, other, lambda *given: None)


@pytest.mark.parametrize(("name", "method", "fault"), FAULTS)
def test_each_invariant_finds_a_fault_alone(name, method, fault, monkeypatch):
    switch_off_all_but(name, monkeypatch)
    failure = failure_of(
        type("Faulty", (symmetries.SymmetricMachine,), {method: fault, "players": 4})
    )
    assert failure.invariant == name


@pytest.mark.parametrize(("name", "owner", "attribute", "fault"), FAULTS_IN_THE_RULES)
def test_each_invariant_finds_a_fault_in_the_rules_alone(
    name, owner, attribute, fault, monkeypatch
):
    switch_off_all_but(name, monkeypatch)
    monkeypatch.setattr(owner, attribute, fault)
    assert failure_of(type("Duo", (GameMachine,), {"players": 2})).invariant == name


def test_every_invariant_has_a_planted_fault():
    assert {name for name, *_ in FAULTS + FAULTS_IN_THE_RULES} == set(invariants.CLAUSES)


def test_a_failure_names_its_clauses_and_can_be_pickled():
    failure = failure_of(type("Faulty", (GameMachine,), {"apply": keeps_the_chip}))
    assert str(failure).startswith("chips_balance (SCOUT-3, COMBO-2, ")
    assert pickle.loads(pickle.dumps(failure)).clauses == failure.clauses


def test_an_illegal_move_given_to_play_is_refused_and_changes_nothing():
    machine, game = GameMachine(), new_game(3, seed=1)
    machine.start(game)
    with pytest.raises(scout_rules.IllegalMove, match="HAND-2"):
        machine.play(Show(0, 1))
    assert machine.game == game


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
    with pytest.raises(InvariantError, match=r"\(SHOW-2, RANK-3\)"):
        assert_move(
            changed(before, table=(Card(9, 8),), owner=1), Show(1, 1), position("5/2 7/4", **shown)
        )
    with pytest.raises(InvariantError, match=r"chips is \[2, 3\], but should be \[3, 3\]"):
        assert_move(before, Show(1, 1), position("5/2 7/4", chips=[2, 3], **shown))
    with pytest.raises(InvariantError, match="the card 2/5 is in 2 places"):
        assert_position(changed(before, table=(Card(2, 5),)))
    with pytest.raises(TypeError, match="expected a Game or a Round"):
        assert_position("5/2")
