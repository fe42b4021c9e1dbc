"""How a failure of the machine is told, and what the invariants may ask."""

import ast
import inspect
from pathlib import Path

import pytest
from hypothesis import seed, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from scout_rules import Keep, Show, apply, new_game
from scout_rules.conformance import verify
from scout_rules.formats import read_record
from scout_rules.testing import GameMachine, InvariantError, effects, legality
from scout_rules.testing.checked_game import CheckedGame
from tests.stateful.house_rules import HOUSE_RULES
from tests.stateful.running import with_only


def moves_of_the_shrunk_game(machine, **changes):
    chosen = settings(machine.TestCase.settings, **changes)
    with pytest.raises(AssertionError) as failure:
        run_state_machine_as_test(seed(0)(type("Seeded", (machine,), {})), settings=chosen)
    text = "\n".join(failure.value.__notes__).partition("The game so far:\n")[2]
    text = text.partition("You can reproduce")[0]  # Hypothesis adds that in CI.
    assert not verify(text).findings
    return [entry.move for played in read_record(text).rounds for entry in played.moves]


class NobodyCaptures(GameMachine):
    @invariant()
    def nobody_captures_a_card(self):
        assert not any(self.game.round.captured)


@pytest.mark.slow
def test_a_failure_of_ones_own_invariant_shrinks_to_the_shortest_game():
    machine = with_only(NobodyCaptures, "show", "scout")
    machine.players = 2
    moves = moves_of_the_shrunk_game(machine, stateful_step_count=10)
    assert [type(move) for move in moves] == [Show, Show]


@pytest.mark.long
@pytest.mark.parametrize(
    "machine",
    [NobodyCaptures, HOUSE_RULES["forbids three 7s"], HOUSE_RULES["Scout & Show pays nothing"]],
)
def test_a_failure_of_the_whole_machine_shrinks_to_five_moves_or_fewer(machine):
    assert len(moves_of_the_shrunk_game(machine)) <= 5


def test_a_game_is_told_up_to_the_move_that_was_tried_even_from_a_half_made_opening():
    class Lax(GameMachine):
        def apply(self, state, move, seat=None):
            return apply(state, move)

    hands = [[(5, 2), (1, 9)], [(3, 1)]]
    checked = CheckedGame(Lax(), new_game(deals=[hands] * 2, short_hands=True))
    checked.play(Keep())
    assert checked.text() == "short hands\ndeal: 5/2 1/9 | 3/1\n"
    checked.play(Keep())
    with pytest.raises(InvariantError):
        checked.answer(checked.game, Show(0, 1), seat=1)
    assert checked.text().endswith("\n1: show 1 card at 0  rejected TURN-1\n")


@pytest.mark.parametrize("module", [legality, effects])
def test_the_restated_rules_take_no_function_from_the_engine(module):
    tree = ast.parse(Path(module.__file__).read_text(encoding="utf-8"))
    taken = {
        alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and not node.module.startswith("scout_rules.testing")
        for alias in node.names
        if node.module.startswith("scout_rules")
    }
    functions = {name for name in taken if inspect.isfunction(inspect.unwrap(vars(module)[name]))}
    assert functions == {"written"}
