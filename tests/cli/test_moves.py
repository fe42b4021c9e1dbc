"""`scout-rules moves`."""

import pytest
from click.testing import CliRunner

from scout_rules.cli import commands


def moves(*arguments):
    return CliRunner().invoke(commands, ["moves", *arguments])


def test_it_answers_each_action_and_names_the_cards():
    result = moves("--hand", "5 3 2", "--table", "9/4 9/1")
    lines = [line.strip() for line in result.output.splitlines()]
    assert result.exit_code == 0
    assert {"Show: no", "Scout: yes", "Scout & Show: yes", "5 4 3 2", "3 2 1"} <= set(lines)


def test_without_a_table_any_set_may_be_shown():
    output = moves("--hand", "5 4 9").output
    assert "  Show:\n    5 4\n    5\n    4\n    9\n" in output
    assert "Scout: no" in output


@pytest.mark.parametrize(
    ("options", "clause"),
    [
        (["--spent"], "COMBO-2"),
        (["--last"], "END-2"),
        (["--players", "2"], "DUO-5"),
        (["--players", "2", "--chips", "0"], "DUO-6"),
    ],
)
def test_the_options_change_the_answer(options, clause):
    assert clause not in moves("--hand", "1", "--table", "9 9 9").output
    assert clause in moves("--hand", "1", "--table", "9 9 9", *options).output


def test_the_reading_decides_whether_emptying_the_table_ends_the_round():
    position = ["--hand", "1", "--table", "9", "--last"]
    assert "END-2" in moves(*position).output
    assert "END-2" not in moves(*position, "--reading", "emptied-table=continues").output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--hand", "5 x"], 'not "x"'),
        (["--hand", "5 \x1b[2J"], 'not "\\x1b[2j"'),
        (["--hand", ""], "no cards"),
        (["--hand", "5", "--table", "9 7"], "9 7, which is no set"),
        (["--hand", "5/1", "--table", "1/5"], "1/5 is in two places"),
        (["--hand", "10", "--players", "3"], "no card with a 10 is used with 3 players"),
        (["--hand", "5", "--players", "6"], "2 to 5 players"),
        (["--hand", "5", "--chips", "1"], "goes with --players 2"),
        (["--hand", "5", "--players", "2", "--chips", "4"], "never gain one"),
        (["--hand", "5", "3", "2"], 'in quotes, as in --hand "5 3 2"'),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    result = moves(*arguments)
    assert result.exit_code == 2
    assert cause in result.output
