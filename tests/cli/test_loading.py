"""A command, and a name of `scout_rules.conformance`, load only what they need."""

import subprocess
import sys

import pytest

from scout_rules import conformance
from tests.cli.running import LAWFUL_RECORD, SCOUT_RULES, run

SCRIPT = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from scout_rules.cli import main
main()
"""
CHECKER = "scout_rules.conformance.checking"


@pytest.mark.parametrize(
    ("words", "needless"),
    [
        (["verify", "-"], {"hypothesis", "psutil", "scout_rules.conformance"}),
        (["check", "--budget", "300", "--", *SCOUT_RULES, "serve"], {"hypothesis", "pytest"}),
        (["init", "python"], {"hypothesis", "psutil", CHECKER}),
    ],
    ids=["verify", "check", "init"],
)
def test_what_a_command_does_not_load(words, needless):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, *words], input=LAWFUL_RECORD, capture_output=True, text=True
    )
    loaded = set(done.stderr.split())
    assert (done.returncode, "scout_rules.cli" in loaded) == (0, True)
    assert loaded & needless == set()


def test_every_export_loads_and_is_no_module():
    for name in conformance.__all__:
        assert not isinstance(getattr(conformance, name), type(sys))
    assert set(conformance.__all__) == set(conformance._MODULES) <= set(dir(conformance))
    assert not hasattr(conformance, "chek")


def test_a_slip_for_a_command_is_told_the_nearest():
    result = run("chek")
    assert result.exit_code == 2
    assert "No such command 'chek'" in result.stderr
    assert "'check'" in result.stderr
