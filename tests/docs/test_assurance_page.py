"""docs/assurance.md names the properties that the tests have, with their clauses and figures."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from tests.exhaustive.test_reduced_game import POSITIONS
from tests.naive import test_agreement
from tests.proofs import test_refinement
from tests.proofs.contracts import CONTRACTS, PROVED
from tests.proofs.theorems import THEOREMS
from tests.stateful import running, test_games
from tests.stateful.house_rules import HOUSE_RULES

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/assurance.md").read_text(encoding="utf-8")


def section(title):
    return re.search(rf"^#+ {title}\n(.*?)^##", PAGE, re.DOTALL | re.MULTILINE)[1]


def rows(title):
    """The cells of each row of this section's table, by the name in its first cell."""
    found = re.findall(r"^\| `(\w+)` \| (.+) \|$", section(title), re.MULTILINE)
    return {name: cells.split(" | ") for name, cells in found}


def clauses_listed(title):
    return {name: set(cells[1].split(", ")) for name, cells in rows(title).items()}


def marks_of_tests(directory):
    files = (ROOT / "tests" / directory).glob("test_*.py")
    return {
        name.removeprefix("test_"): test.pytestmark
        for file in files
        for name, test in vars(import_module(f"tests.{directory}.{file.stem}")).items()
        if name.startswith("test_") and hasattr(test, "pytestmark")
    }


def test_the_proofs_of_the_code_are_those_of_the_tests():
    tests = {
        name.removeprefix("test_") for name in vars(test_refinement) if name.startswith("test_")
    }
    assert set(rows("Proved of the code")) == tests


def test_the_contracts_are_those_of_the_proof():
    assert set(rows("The contracts")) == {helper.__name__ for helper in CONTRACTS.keys() - PROVED}


def test_the_theorems_are_those_of_the_model():
    due = {theorem.__name__: set(clauses) for theorem, clauses in THEOREMS.items()}
    assert clauses_listed("Proved of the model") == due


@pytest.mark.parametrize(
    ("title", "directory"), [("Exhaustive", "exhaustive"), ("The naive model", "naive")]
)
def test_the_properties_are_those_of_the_tests(title, directory):
    listed, tests = clauses_listed(title), marks_of_tests(directory)
    assert set(listed) == set(tests)
    for name, clauses in listed.items():
        marks, strength = tests[name], rows(title)[name][-1]
        assert clauses == {each for mark in marks if mark.name == "clauses" for each in mark.args}
        assert ("*long*" in strength) == any(mark.name == "long" for mark in marks), name


def test_the_figures_are_those_of_the_tests():
    for title, module in (("The invariants", test_games), ("The naive model", test_agreement)):
        words = "at least {quick:,} moves, or {long:,} with".format(**module.MOVES)
        assert words in " ".join(section(title).split())
    for count in POSITIONS.values():
        assert f"all {count:,} " in section("Exhaustive")
    assert f"of {running.LONG_SET} cards or more" in section("The invariants")
    assert f"holds {len(HOUSE_RULES)} engines" in section("The invariants")


def test_the_events_are_those_that_the_runs_must_reach():
    listed = re.findall(r"^\| ([^,|]+).* \| full.* \|$", section("The invariants"), re.MULTILINE)
    goals = running.goals(2, long=True) | running.goals(5, long=True)
    assert {event.strip() for event in listed} == goals


def test_the_example_passes():
    names = {"__name__": "example"}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    names["TestCountsScouts"]().runTest()
