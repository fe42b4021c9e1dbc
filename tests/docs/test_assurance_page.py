"""docs/assurance.md names the properties that the tests have, with their figures."""

import re
from importlib import import_module
from pathlib import Path

from tests.exhaustive.test_reduced_game import POSITIONS
from tests.naive import test_agreement
from tests.proofs import test_refinement
from tests.proofs.contracts import CONTRACTS, PROVED
from tests.proofs.theorems import THEOREMS
from tests.stateful import test_games
from tests.stateful.house_rules import HOUSE_RULES

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/assurance.md").read_text(encoding="utf-8")


def section(title):
    return re.search(rf"^#+ {title}\n(.*?)^##", PAGE, re.DOTALL | re.MULTILINE)[1]


def rows(title):
    """The cells of each row of this section's table, by the name in its first cell."""
    found = re.findall(r"^\| `(\w+)` \| (.+) \|$", section(title), re.MULTILINE)
    return {name: cells.split(" | ") for name, cells in found}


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
    listed = rows("Proved of the model")
    due = {theorem.__name__: ", ".join(clauses) for theorem, clauses in THEOREMS.items()}
    assert {name: cells[1] for name, cells in listed.items()} == due


def test_the_exhaustive_properties_are_those_of_the_tests():
    listed, tests = rows("Exhaustive"), marks_of_tests("exhaustive")
    assert set(listed) == set(tests)
    for name, (over,) in listed.items():
        assert ("*long*" in over) == any(mark.name == "long" for mark in tests[name]), name


def test_the_figures_are_those_of_the_tests():
    for module in (test_games, test_agreement):
        words = "at least {quick:,} moves, or {long:,} with".format(**module.MOVES)
        assert words in " ".join(section("Sampled").split())
    assert f"fails {len(HOUSE_RULES)} engines" in section("Sampled")
    for count in POSITIONS.values():
        assert f"all {count:,} " in section("Exhaustive")
    for size in (test_refinement.CARDS_IN_DECK, test_refinement.LONGEST_SET):
        assert f"of up to {size} cards" in section("Proved of the code")
