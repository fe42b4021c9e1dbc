"""Tests of the real engine that name the two-player clauses, and check nothing, are refused."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest
from scout_rules import Round, Scout, apply

pytestmark = pytest.mark.clauses("DUO-3", "DUO-4", "DUO-5", "DUO-6")

def scout_twice(players):
    hands = [[(1, 9)], [(3, 1)], [(6, 1)], [(8, 1)]][:players]
    position = Round(hands, table=[(7, 2), (7, 3), (7, 4)], owner=0, turn=1)
    for _ in range(2):
        position = apply(position, Scout("left", False, 0))
    return position

def test_three_players():
    scout_twice(3)

def test_two_players():
    scout_twice(2)

def test_two_players_and_their_chips():
    assert scout_twice(2).chips == (3, 1)
"""
MAIN = """
import sys
from pathlib import Path
from scout_rules.clauses import clauses
from tools.trace.command import main

tests = [sys.argv[1], "--config-file=pyproject.toml"]
main(Path.cwd(), "scout_rules", clauses(), {}, tests, ["DUO-3", "DUO-4", "DUO-5", "DUO-6"])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the trace forks a process for each run")
def test_a_test_with_no_assertion_is_no_link_even_if_the_breakage_crashes_it(tmp_path):
    file = tmp_path / "test_claims.py"
    file.write_text(TESTS)
    command = [sys.executable, "-c", MAIN, str(file)]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    lines = done.stdout.splitlines()

    def verdicts(test):
        return {line[:5]: ": refused " not in line for line in lines if f"::{test}" in line}

    no_links = {"DUO-3": False, "DUO-4": False, "DUO-5": False, "DUO-6": False}
    assert verdicts("test_three_players,") == no_links
    assert verdicts("test_two_players,") == no_links
    assert verdicts("test_two_players_and_their_chips")["DUO-4"]
