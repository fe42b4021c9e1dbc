"""Each fault in the catalogue is caught once, and blamed on its clause. No lawful engine is."""

import pytest

from scout_rules.clauses import clauses
from scout_rules.conformance import check, verify
from scout_rules.conformance.checking import BUDGET
from tests.conformance.catalogue import FAULTS, LAWFUL, Plain, combined
from tests.conformance.catalogue.several import draw_faults, mend

# A tenth of the default budget settles most faults, and keeps the tests quick. A fault that it does
# not settle is judged on a second, longer run.
QUICK, THOROUGH = 4000, 16_000

# A plain run tries one fault in each group of clauses, and `-m catalogue` all the others.
FIRST_OF_GROUP = {fault.clause.partition("-")[0]: fault for fault in reversed(FAULTS)}


def cases():
    for fault in FAULTS:
        is_quick = FIRST_OF_GROUP[fault.clause.partition("-")[0]] is fault
        name = f"{fault.clause} {fault.text}"
        yield pytest.param(fault, False, id=name, marks=() if is_quick else pytest.mark.catalogue)
        if not fault.needs:
            yield pytest.param(fault, True, id=f"{name}, bare", marks=pytest.mark.catalogue)


def names_just(report, fault, is_bare):
    """With no optional field, a clause that fits as well will do."""
    named = [(each.clause, *each.also) if is_bare else (each.clause,) for each in report.findings]
    return len(named) == 1 and fault.clause in named[0]


@pytest.mark.parametrize(("fault", "is_bare"), [*cases()])
def test_a_fault_is_one_finding_that_names_its_clause_and_replays(fault, is_bare):
    engine = combined([fault], is_bare)
    for budget in (QUICK, BUDGET if fault.needs == "dealer" else THOROUGH):
        report = check(engine(), seed=0, budget=budget)
        assert report.problems == ()
        assert report.requests <= budget
        if names_just(report, fault, is_bare):
            break
    assert names_just(report, fault, is_bare), [each.signs for each in report.findings]
    (finding,) = report.findings
    assert "earlier games" not in finding.message
    if fault.needs == "dealer":
        assert finding.record is None
    else:
        assert verify(finding.record).conforms
        replayed = check(engine(), replay=finding.record)
        assert [each.clause for each in replayed.findings] == [finding.clause]
        assert check(Plain(), replay=finding.record).conforms


@pytest.mark.parametrize("engine", LAWFUL)
def test_a_lawful_engine_conforms(engine):
    report = check(engine(), seed=0, budget=QUICK)
    assert (report.findings, report.problems) == ((), ())


@pytest.mark.catalogue
@pytest.mark.parametrize("number", [0, 1, 2, 3, 4, 6])
def test_five_to_eight_faults_at_once_are_all_named_within_three_runs(number):
    is_bare = number % 3 == 2
    runs, left = mend(draw_faults(number, is_bare), is_bare, seed=0, budget=2 * QUICK)
    assert left == []
    assert len(runs) <= 3


def test_every_clause_that_the_protocol_can_observe_has_a_fault():
    # An engine chooses its own player counts, and what a player sees is not in the protocol.
    unobservable = {"SETUP-1", "INFO-1", "INFO-2"}
    assert {fault.clause for fault in FAULTS} == {each.id for each in clauses()} - unobservable
