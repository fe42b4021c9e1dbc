"""The engine against the naive model, on legal and illegal moves."""

import ast
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from scout_rules import Scout, apply
from scout_rules.clauses import examples
from scout_rules.formats import Entry
from scout_rules.formats.steps import walk
from scout_rules.testing import GameMachine, InvariantError, effects
from scout_rules.testing.checked_game import moves_to_try
from scout_rules.testing.invariants import position_after
from tests.naive import bridge, model
from tests.stateful.running import SEATINGS, goals, run

MOVES = {"quick": 500, "long": 20_000}
"""The least that is played for each player count and reading."""

REFUSALS = {"TURN-1", "HAND-2", "SCOUT-1", "SCOUT-2", "SET-2", "TURN-2", "SET-3", "SHOW-2"}


class Lockstep(GameMachine):
    def play_duels(self, seed):
        """The model follows only the main game."""

    def start(self, game):
        super().start(game)
        # Given the 1/2 card, the model must find the starter for itself.
        first = 0 if game.one_two_starts else game.first
        self.model = model.new_game(first, game.round.emptied_table, game.one_two_starts)
        self.deals = [bridge.plain_hands(hands) for hands in (game.round.hands, *game.deals)]
        self.deal_to_model()

    def deal_to_model(self):
        self.model = model.deal(self.model, self.deals.pop(0), self.game.short_hands)
        bridge.assert_same_round(self.game.round, self.model["rounds"][-1])

    def play(self, move):
        before, rounds = self.game, self.model["rounds"]
        super().play(move)
        rounds[-1] = model.play(rounds[-1], bridge.plain_move(move))
        bridge.assert_same_round(position_after(before, self.game), rounds[-1])
        assert self.game.is_over == model.game_over(self.model)
        if rounds[-1]["ending"]:
            assert list(self.game.totals) == model.totals(self.model)
            if self.game.is_over:
                assert list(self.game.winners) == model.winners(self.model)
            else:
                self.deal_to_model()
        if self.reached["moves"] % 15 == 0:  # The model is slow to list its moves.
            self.compare_moves()

    def compare_moves(self):
        position, state = self.game.round, self.model["rounds"][-1]
        bridge.assert_same_moves(position, state)
        for seat, move in moves_to_try(position, Random(str(position.hands))):
            self.reached[bridge.assert_same_verdict(position, state, move, seat)] += 1


@pytest.mark.clauses("TURN-1", "TURN-2", "HAND-2", "SET-2", "SHOW-2", "SCOUT-1", "SCOUT-2")
@pytest.mark.clauses("COMBO-1", "COMBO-3", "COMBO-4", "END-1", "END-2", "END-3", "END-4", "DUO-6")
@pytest.mark.clauses("SETUP-5", "SETUP-6", "GAME-2", "GAME-3", "GAME-4")
@pytest.mark.parametrize(("players", "reading"), SEATINGS)
def test_games_agree_with_the_naive_model(players, reading, long):
    wanted = goals(players, long) if long else {"a finished game"}
    wanted |= REFUSALS | ({"DUO-1", "DUO-3"} if players == 2 else {"COMBO-2", "COMBO-3"})
    run(Lockstep, players, reading, MOVES["long" if long else "quick"], wanted, long)


def test_the_model_finds_a_fault_without_the_invariants(monkeypatch):
    class NeverTurns(Lockstep):
        def apply(self, state, move, seat=None):
            return apply(state, evolve(move, flip=False) if type(move) is Scout else move, seat)

    monkeypatch.setattr(effects, "cards_go_where_the_move_says", lambda *given: None)
    with pytest.raises(AssertionError) as failure:
        run(NeverTurns, 3, "ends", 1, set(), long=False)
    assert not isinstance(failure.value, InvariantError)


@pytest.mark.clauses("CARD-3", "SETUP-1", "SETUP-2", "SETUP-3", "GAME-1", "DUO-2")
def test_the_examples_agree_with_the_naive_model():
    """These reach the rare cases on purpose, and hold unlawful deals."""
    for example in examples():
        record = example.record
        if record.hidden_hands:
            continue  # The model needs the cards.
        game = model.new_game(record.first, record.emptied_table or "ends")
        for step in walk(record):
            clause, source = step.refusal and step.refusal.clause, step.source
            if isinstance(source, Entry):
                state, move = game["rounds"][-1], bridge.plain_move(source.move)
                assert model.refusal(state, move, source.seat) == clause, example.name
                game["rounds"][-1] = state if clause else model.play(state, move)
            else:
                hands = bridge.plain_hands(source.hands)
                assert model.deal_refusal(game, hands, record.short_hands) == clause, example.name
                if clause:
                    continue
                game = model.deal(game, hands, record.short_hands)
                while (state := game["rounds"][-1])["choices_left"]:
                    choice = "flip" if state["turn"] in source.flip else "keep"
                    game["rounds"][-1] = model.play(state, {"type": choice})
            bridge.assert_same_round(step.after.round, game["rounds"][-1])


def test_the_model_shares_no_code_with_the_engine():
    tree = ast.parse(Path(model.__file__).read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [ast.unparse(node) for node in imports] == ["from copy import deepcopy"]
