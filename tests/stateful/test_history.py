"""What a player saw of a whole game tells them nothing that was hidden."""

from random import Random

import pytest

from scout_rules import Scout, ScoutAndShow, apply, new_game, view
from scout_rules.formats import history, record_game
from scout_rules.generate.styles import choose_move
from scout_rules.testing.invariants import position_after


@pytest.mark.clauses("INFO-1", "INFO-2")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_history_holds_only_what_the_player_could_see(players):
    game = start = new_game(players, seed=players)
    rng, moves, turns = Random(players), [], []
    while not game.is_over:
        before, move = game, choose_move(game.round, "mixed", rng)
        game = apply(before, move)
        moves.append(move)
        if not before.round.opening:
            turns.append((before.turn, move, position_after(before, game)))

    for seat in range(players):
        seen_turns = [s for s in history(record_game(start, moves), seat) if s.mover is not None]
        for seen, (mover, move, position) in zip(seen_turns, turns, strict=True):
            assert (seen.mover, seen.view.hand) == (mover, position.hands[seat])
            own_scout = mover == seat and isinstance(move, Scout | ScoutAndShow)
            assert seen.turned == (move.flip if own_scout else None)
        assert seen_turns[-1].view == view(game, seat)
