"""What the machines spend their runs on, and what the invariants may ask."""

import ast
import inspect
from pathlib import Path

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from scout_rules.testing import GameMachine, effects, legality


def test_no_two_runs_are_dealt_the_same_game_in_one_test_or_in_several():
    dealt = []

    class Noting(GameMachine):
        def start(self, game):
            super().start(game)
            dealt.append(game)

    brief = settings(Noting.TestCase.settings, max_examples=8, stateful_step_count=1)
    for number in range(3):
        run_state_machine_as_test(seed(number)(Noting), settings=brief)
    assert len(set(dealt)) == len(dealt) == 24


def test_a_failure_is_reported_without_a_search_for_a_smaller_seed():
    dealt = set()

    class Failing(GameMachine):
        def play(self, move):
            dealt.add(self.game)
            raise AssertionError("a fault of the user's own")

    shrinking = settings(Failing.TestCase.settings, phases=[Phase.generate, Phase.shrink])
    # Twice, as the first test's seed must not keep the second from running.
    for number in range(2):
        with pytest.raises(AssertionError, match="the user's own"):
            run_state_machine_as_test(seed(number)(Failing), settings=shrinking)
    assert len(dealt) == 2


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
