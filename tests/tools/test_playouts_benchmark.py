"""The benchmark runs and counts fairly. Nothing here asserts a speed."""

import shlex
import sys

import pytest
from click.testing import CliRunner

from scout_rules import new_game
from tests.rules.positions import playout
from tools.benchmarks import engines, playouts


def run(*arguments):
    quick = ["--players", "2", "--repeats", "2", "--seconds", "0"]
    return CliRunner().invoke(playouts.main, [*quick, *arguments])


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.mark.parametrize("players", [2, 5])
def test_opening_choices_are_not_counted_as_moves(players):
    *before_a_move, _ = playout(new_game(players, 0), seed=players)
    assert engines.reference(players)() == sum(not game.round.opening for game in before_a_move)


def test_a_row_has_the_median_of_the_ratios_not_the_ratio_of_the_medians():
    pairs = [(1000, 100), (2000, 1000), (9000, 3000)]
    assert playouts.row("other", 3, pairs) == "| other | 3 | 2,000 | 1,000 | 3 (2.5 to 6.5) |"


def test_the_default_opponent_is_the_naive_model():
    assert run().output.splitlines()[-1].startswith("| naive model | 2 |")


def test_a_command_is_told_the_players_and_reports_its_own_rate():
    result = run("--command", python("import sys; print(int(sys.argv[1]) * 617)"))
    assert " | 1,234 | " in result.output


def test_an_opponent_that_cannot_play_is_named(tmp_path):
    assert "gave no rate" in run("--command", python("print('fast')")).output
    assert "cannot import scouter.env.scout_env" in run("--scouter", str(tmp_path)).output


def test_another_release_is_loaded_apart_from_this_one(tmp_path):
    (tmp_path / "scout_rules").mkdir()
    (tmp_path / "scout_rules" / "__init__.py").write_text("DECK = 'another'")
    assert engines.other_release(tmp_path).DECK == "another"
    assert len(sys.modules["scout_rules"].DECK) == 45


def test_a_bot_may_look_at_every_move():
    *before_a_move, _ = playout(new_game(4, 0).round, seed=4)
    assert engines.looking(4)() == sum(not position.opening for position in before_a_move)
    assert run("--every-move").exit_code == 0
