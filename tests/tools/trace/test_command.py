"""The whole command, on a toy project whose tests make both true and empty claims."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools.trace.test_audit import CHAPTER
from tools.trace.evidence import NOT_CALLED, NOT_NOTICED

RULES = """
from functools import cache
from scout_rules.rules.marks import implements

@cache
@implements("TOY-1")
def double(number: int) -> int:
    return 2 * number

class Box:
    @implements("TOY-1")
    def twice(self, number: int) -> int:
        return number + number

def asserts_within():
    assert double(2) == 4

AT_IMPORT = double(2)
"""
TESTS = """
import pytest
from toy import rules

pytestmark = pytest.mark.clauses("TOY-1")

@pytest.fixture
def four():
    return rules.double(2)

def double(number):
    return 2 * number

def test_calls_it():
    assert rules.double(2) == 4

def test_calls_it_after_the_cache_is_warm():
    assert rules.double(2) == 4

@pytest.mark.parametrize("function", [double, rules.double, rules.Box().twice, double])
def test_calls_it_in_later_cases(function):
    assert function(2) == 4

def test_uses_what_was_imported():
    assert rules.AT_IMPORT == 4

def test_uses_a_fixture(four):
    assert four == 4

def test_calls_a_namesake():
    assert double(2) == 4

def test_asserts_nothing():
    rules.double(2)

def test_asserts_what_is_always_so():
    assert rules.double(2) > 0

def test_only_crashes():
    {4: "four"}[rules.double(2)]

def test_trips_an_assertion_of_the_code():
    rules.asserts_within()

def test_never_ends():
    while rules.double(2) == 5:
        pass

def test_expects_an_error():
    with pytest.raises(ZeroDivisionError):
        1 / (rules.double(2) - 4)

def test_is_skipped():
    rules.double(2)
    pytest.skip()

@pytest.mark.xfail
def test_is_expected_to_fail():
    assert rules.double(2) == 5
"""
MAIN = """
import sys
from pathlib import Path
from scout_rules.clauses.text import read_chapter
from tools.trace.command import main

root = Path(sys.argv[1]).resolve()
sys.path.append(str(root))
clauses, _ = read_chapter("toy.md", (root / "toy.md").read_text())
sys.exit(main(root, "toy", clauses, {}, [str(root / "tests")], sys.argv[2:]))
"""


@pytest.fixture
def project(tmp_path):
    files = {
        "pytest.ini": "[pytest]\nmarkers = clauses\n",
        "toy.md": CHAPTER,
        "toy/rules.py": RULES,
        "toy/clauses/trace.json": "",
        "docs/matrix.md": "",
        "tests/test_toy.py": TESTS,
        "tools/trace/reviewed.json": "{}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def trace(project, *arguments):
    command = [sys.executable, "-c", MAIN, str(project), *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_only_tests_that_check_the_function_become_links(project):
    assert trace(project, "--accept", "TOY-1")[0] == 0
    row = json.loads((project / "toy/clauses/trace.json").read_text())["TOY-1"]
    assert row["code"] == ["toy/rules.py::Box.twice", "toy/rules.py::double"]
    assert row["tests"] == [
        "tests/test_toy.py::test_calls_it",
        "tests/test_toy.py::test_calls_it_after_the_cache_is_warm",
        "tests/test_toy.py::test_calls_it_in_later_cases",
        "tests/test_toy.py::test_expects_an_error",
        "tests/test_toy.py::test_uses_a_fixture",
    ]
    refused = (project / "docs/matrix.md").read_text().partition("were refused")[2]
    assert refused.count(NOT_CALLED) == 2
    assert refused.count(NOT_NOTICED) == 5

    (project / "tests/test_toy.py").write_text(TESTS.partition("def test_uses_what")[0])
    assert trace(project, "--write")[0] == 0
    assert trace(project)[0] == 0

    # Regenerating is no review.
    (project / "toy.md").write_text(CHAPTER.replace("A number", "Any number"))
    status, output = trace(project, "--write")
    assert status == 1
    assert "TOY-1 has been reworded" in output


@pytest.mark.slow
def test_the_check_fails_and_writes_nothing(project):
    (project / "tests/test_toy.py").write_text(
        TESTS.partition("def test_uses_what")[0].replace("(2) == 4", "(2) == 7")
    )
    (project / "tests/test_broken.py").write_text("import nothing_of_the_kind")
    status, output = trace(project)
    assert status == 1
    assert "test_calls_it failed" in output
    assert "test_broken.py failed" in output
    assert "TOY-1 has no passing test marked with it" in output
    assert "matrix.md is out of date" in output
    assert (project / "docs/matrix.md").read_text() == ""


@pytest.mark.slow
def test_an_unknown_clause_cannot_be_accepted(project):
    status, output = trace(project, "--accept", "TOY-9")
    assert status == 2
    assert "there is no clause 'TOY-9'" in output
