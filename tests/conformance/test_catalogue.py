"""Each fault in the catalogue is caught once, and blamed on its clause. No lawful engine is."""

import re
from functools import cache
from pathlib import Path

import pytest

from scout_rules.clauses import clauses
from scout_rules.conformance import check, verify
from tests.conformance.catalogue import FAULTS, LAWFUL, Plain, combined

# A fifth of the default, to keep the tests quick.
BUDGET = 8000

# A plain run tries one fault in each group of clauses, and `-m catalogue` all the others.
FIRST_OF_GROUP = {fault.clause.partition("-")[0]: fault for fault in reversed(FAULTS)}


def cases():
    for fault in FAULTS:
        is_quick = FIRST_OF_GROUP[fault.clause.partition("-")[0]] is fault
        for is_bare in (False, True)[: 1 if fault.needs else 2]:
            marks = () if is_quick and not is_bare else pytest.mark.catalogue
            name = f"{fault.clause} {fault.text}{', bare' * is_bare}"
            yield pytest.param(fault, is_bare, id=name, marks=marks)


@pytest.mark.parametrize(("fault", "is_bare"), [*cases()])
def test_a_fault_is_one_finding_that_names_its_clause_and_replays(fault, is_bare):
    engine = combined([fault], is_bare)
    report = check(engine(), seed=0, budget=BUDGET)
    assert report.problems == ()
    (finding,) = report.findings
    assert fault.clause in (finding.clause, *(finding.also if is_bare else ()))
    assert report.requests <= BUDGET
    assert "earlier games" not in finding.message
    if fault.needs == "dealer":
        assert finding.record is None
    else:
        assert verify(finding.record).conforms
        assert finding.clause in [
            each.clause for each in check(engine(), replay=finding.record).findings
        ]
        assert check(Plain(), replay=finding.record).conforms


@pytest.mark.parametrize("engine", LAWFUL)
def test_a_lawful_engine_conforms(engine):
    report = check(engine(), seed=0, budget=BUDGET)
    assert (report.findings, report.problems) == ((), ())


@cache
def fault_called(text):
    (fault,) = [each for each in FAULTS if each.text == text]
    return fault


@pytest.mark.catalogue
@pytest.mark.parametrize("is_bare", [False, True])
@pytest.mark.parametrize(
    "texts",
    [
        (
            "the owner pays for their hand",
            "the last card of a set earns nothing",
            "an equal set wins",
            "a run cannot fall",
        ),
        (
            "the scouted card is never turned",
            "a round stops at 100 moves",
            "a run beats a match",
            "captured cards score double",
        ),
        (
            "the owner is not paid",
            "the chip is never spent",
            "3 4 3 is a run",
            "being stuck never ends the round",
        ),
    ],
    ids=lambda texts: " ".join(fault_called(text).clause for text in texts),
)
def test_one_fault_does_not_hide_another(texts, is_bare):
    faults = [*map(fault_called, texts)]
    report = check(combined(faults, is_bare)(), seed=0, budget=2 * BUDGET)
    assert len(report.findings) == len(faults)
    for fault in faults:
        assert any(fault.clause in (each.clause, *each.also) for each in report.findings)


def test_every_clause_that_the_protocol_can_observe_has_a_fault():
    # An engine chooses its own player counts, and what a player sees is not in the protocol.
    unobservable = {"SETUP-1", "INFO-1", "INFO-2"}
    assert {fault.clause for fault in FAULTS} == {each.id for each in clauses()} - unobservable


def test_the_docs_list_the_catalogue():
    page = (Path(__file__).parents[2] / "docs" / "catalogue.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([A-Z]+-\d+) \| (.+) \|$", page, flags=re.MULTILINE)
    listed = {
        (clause, re.sub(r" \(`\w+`\)$", "", text))
        for clause, row in rows
        for text in row.split("; ")
    }
    assert listed == {(fault.clause, fault.text) for fault in FAULTS}
