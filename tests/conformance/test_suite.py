"""The base class, in a pytest run of its own, as an engine's author would use it."""

import subprocess
import sys
from xml.etree import ElementTree

from scout_rules.conformance import known_failures_text, list_faults
from scout_rules.conformance.demo import DemoEngine

SUITE = """
from scout_rules.conformance import ConformanceTests
from scout_rules.conformance.demo import DemoEngine

class TestMine(ConformanceTests):
    budget = 1500

    def engine(self):
        return DemoEngine()

class TestKnown(TestMine):
    clauses = ["SCORE"]
    known_failures = {"SCORE-4": [], "SCORE-3": [3]}

class TestListed(TestMine):
    clauses = ["SCORE"]
    known_failures = "known.txt"
"""


def test_each_clause_is_a_test_that_passes_fails_or_is_skipped(tmp_path):
    (tmp_path / "test_mine.py").write_text(SUITE)
    faults = list_faults(DemoEngine(), seed=9, budget=1500)
    (tmp_path / "known.txt").write_text(known_failures_text(faults))
    command = [sys.executable, "-m", "pytest", "--junitxml=out.xml"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    results = {
        (case.get("classname").rpartition(".")[2], case.get("name")): [
            each.get("type", each.tag) for each in case
        ]
        for case in ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    }
    assert len(results) == 56 + 6 + 6
    assert [key for key, result in results.items() if result == ["failure"]] == [
        ("TestMine", "test_clause[SCORE-4]"),
        ("TestKnown", "test_clause[SCORE-3]"),
    ]
    assert results["TestMine", "test_adapter"] == results["TestMine", "test_clause[END-2]"] == []
    assert results["TestMine", "test_clause[GAME-4]"] == ["pytest.skip"]
    assert results["TestKnown", "test_clause[SCORE-4]"] == ["pytest.xfail"]
    assert results["TestListed", "test_clause[SCORE-4]"] == ["pytest.xfail"]
    assert "BROKEN SCORE-4" in run.stdout
