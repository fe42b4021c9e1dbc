"""The mutation command reaches every kind of function, and can fail."""

import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("mutmut", reason="the mutation command needs the dev extra")
pytest.importorskip("resource", reason="the mutation command needs a POSIX system")

from tools.mutation.functions import functions_in, install, live_functions
from tools.mutation.mutants import mutants_of
from tools.mutation.verdict import LIST, Change, equivalents, report, stale

CHECKOUT = Path(__file__).parents[2]
PACKAGE = """
from functools import cache

def implements(*clauses):
    return lambda function: function

@cache
@implements("END-1")
def double(number):
    return number * 2

def is_small(size, limit):
    return size < limit

def count_down(number):
    while number != 0:
        number -= 1
    return number

def tally():
    total = 0
    total += 1
    return total

class Box:
    def __new__(cls, size=1):
        box = super().__new__(cls)
        box.size = size
        return box

    @property
    def half(self):
        return self.size // 2
"""
TESTS = """
from sample import count_down, double, is_small

def test_double():
    assert double(4) == 8

def test_is_small():
    assert is_small(1, 5)

def test_count_down():
    assert count_down(3) == 0
"""
RUN = """
from tools.mutation.functions import functions_in
from tools.mutation.mutants import mutants_of
from tools.mutation.experiment import Experiment
from tools.runner import with_tests

functions = [each for each in functions_in("sample") if each.qualified_name in {names}]
mutants = [mutant for function in functions for mutant in mutants_of(function)]
experiment = Experiment(mutants, dict.fromkeys(functions, "test_"), {{}}, workers=2)
killers = with_tests(["test_sample.py"], experiment.killers)
print("survivors:", [mutant.becomes for mutant in mutants if mutant.key not in killers])
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample" / "__init__.py").write_text(PACKAGE)
    return tmp_path


@pytest.fixture
def functions(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    found = {function.qualified_name: function for function in functions_in("sample")}
    live_functions.cache_clear()
    yield found
    del sys.modules["sample"]


def changes(function, **options):
    return {mutant.becomes: mutant for mutant in mutants_of(function, **options)}


def test_a_cached_function_a_constructor_and_a_property_are_all_changed(functions):
    sample = sys.modules["sample"]
    assert (sample.double(4), sample.Box().size, sample.Box(8).half) == (8, 1, 4)
    for name, line in [
        ("double", "return number * 3"),
        ("Box.__new__", "def __new__(cls, size=2):"),
        ("Box.half", "return self.size // 3"),
    ]:
        install(functions[name], changes(functions[name])[line].source)
    sample.double.cache_clear()
    assert (sample.double(4), sample.Box().size, sample.Box(8).half) == (12, 2, 2)


def test_every_token_adds_each_other_comparison_and_variable(functions):
    assert set(changes(functions["is_small"])) == {"return size <= limit"}
    assert set(changes(functions["is_small"], every_token=True)) == {
        *(f"return size {comparison} limit" for comparison in ("<=", "==", "!=", ">=", ">")),
        "return limit < limit",
        "return size < size",
    }


def test_a_function_knows_its_clauses(functions):
    assert (functions["double"].clauses, functions["is_small"].clauses) == (["END-1"], [])


def run(folder, tests, *names):
    (folder / "test_sample.py").write_text(tests)
    script = f"import sys; sys.path.append({str(CHECKOUT)!r})\n{RUN.format(names=names)}"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr


@pytest.mark.slow
def test_a_run_kills_wrong_answers_and_endless_loops_and_spares_the_rest(folder):
    output = run(folder, TESTS, "double", "is_small", "count_down")
    assert output.splitlines()[-1] == "survivors: ['return size <= limit']"


@pytest.mark.slow
def test_a_run_stops_if_a_test_fails_with_no_mutant(folder):
    output = run(folder, TESTS.replace("== 8", "== 9"), "double")
    assert "test_double fails with no mutant" in output
    assert "survivors:" not in output


@pytest.mark.slow
def test_a_run_stops_if_a_killer_needs_another_test_before_it(folder):
    tests = f"{TESTS}\nran = []\ndef test_first(): ran.append(1)\n"
    tests += "def test_second(): assert is_small(1, 5) and ran\n"
    output = run(folder, tests, "is_small")
    assert "test_second fails alone" in output
    assert "survivors:" not in output


def test_only_a_listed_survivor_and_an_unlisted_death_are_accepted(functions):
    (mutant,) = mutants_of(functions["is_small"])
    change = Change(mutant.function.name, "return size <= limit")
    for killed, listed, problems, counts in [
        ({mutant.key}, set(), [], "1 | 1 | 0 | 0"),
        (set(), {change}, [], "1 | 0 | 1 | 0"),
        (set(), set(), [f"survived: {change}"], "1 | 0 | 0 | 1"),
        ({mutant.key}, {change}, [f"listed as equivalent, but killed: {change}"], "1 | 1 | 0 | 0"),
    ]:
        complaints, table = report([mutant], killed, listed)
        assert (complaints, table[-1]) == (problems, f"| tools | {counts} |")


def test_an_entry_for_no_mutant_is_refused(functions):
    name = functions["is_small"].name
    real, gone = Change(name, "return size == limit"), Change(name, "return size < most")
    assert stale({real, gone}, functions.values()) == [f"listed, but 0 mutants fit: {gone}"]


def test_an_entry_that_could_excuse_a_second_mutant_is_refused(functions):
    both = Change(functions["tally"].name, "total = 1")
    assert stale({both}, functions.values()) == [f"listed, but 2 mutants fit: {both}"]


def test_every_equivalent_mutant_has_a_reason():
    equivalents(LIST.read_text(encoding="utf-8"))
    with pytest.raises(ValueError, match="needs a reason"):
        equivalents('[[equivalent]]\nfunction = "rules.sets.is_run"\nbecomes = ["return 1"]')
