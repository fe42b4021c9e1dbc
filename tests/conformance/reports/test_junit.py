"""The JUnit report, as CI servers read it."""

from xml.etree import ElementTree

import pytest

from scout_rules.conformance import ClauseResult, Finding, KnownFault, Report, report_junit

CLAUSES = {
    "SET-3": ClauseResult("failed", 0),
    "END-2": ClauseResult("passed", 5),
    "GAME-1": ClauseResult("untested", 0, "needs a feature"),
}
KNOWN = Finding(clause="SET-3", message="old", known=True)
NEW = Finding(clause="SET-3", message="new")


def parsed(seconds=0.0, **fields):
    return ElementTree.fromstring(report_junit(Report(clauses=CLAUSES, **fields), seconds=seconds))


def test_each_level_has_its_time_and_the_counts_that_jenkins_allows_there():
    root = parsed(2.5, findings=(NEW,))
    counts = {"tests": "4", "failures": "1", "errors": "0", "time": "2.500"}
    assert root.attrib == {"name": "scout-rules", **counts}
    assert {**counts, "skipped": "1"}.items() <= root[0].attrib.items()
    assert sum(float(case.get("time")) for case in root.iter("testcase")) == 2.5


@pytest.mark.parametrize(
    ("fields", "tag", "message"),
    [
        ({"findings": (KNOWN,)}, "skipped", "Known failure: old"),
        ({"findings": (KNOWN, NEW)}, "failure", "new"),
        ({"findings": (KNOWN,), "mended": (KnownFault("SET-3", ("a",)),)}, "failure", "is mended"),
        ({"unexpected_passes": (("SET-3", (4,)),)}, "failure", "passed with 4 players"),
    ],
)
def test_a_clause_fails_unless_all_its_faults_are_as_listed(fields, tag, message):
    _, case, *_ = parsed(**fields).iter("testcase")
    assert case[0].tag == tag
    assert message in case[0].get("message")


def test_a_run_that_was_cut_short_is_an_error():
    assert "cut short" in parsed(cut_short=True).find(".//error").get("message")
