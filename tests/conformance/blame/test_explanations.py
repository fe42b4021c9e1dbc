"""Each row of the table of "this explains that" is needed by the engine that it names."""

from itertools import product

import pytest

from scout_rules.conformance import check
from scout_rules.conformance.blame import explanations
from scout_rules.conformance.blame.explanations import TABLE
from scout_rules.conformance.blame.faults import find_faults
from scout_rules.conformance.known import matching
from tests.conformance.catalogue import called, combined


def test_each_row_names_an_engine_of_the_catalogue():
    assert len(called(*(row.needed_by for row in TABLE))) == len(TABLE) > 0


@pytest.mark.catalogue
@pytest.mark.parametrize("row", TABLE, ids=lambda row: row.test.__name__)
def test_without_the_row_one_fault_is_several(row, monkeypatch):
    counts = []

    def with_and_without(evidence, reported):
        with monkeypatch.context() as patched:
            patched.setattr(explanations, "TABLE", [each for each in TABLE if each is not row])
            without = find_faults(evidence, reported)
        faults = find_faults(evidence, reported)
        counts.append((len(faults), len(without) > 1))
        return faults

    monkeypatch.setattr(matching, "find_faults", with_and_without)
    # Some side effects are rare, and some show only with or only without the optional fields.
    for seed, is_bare in product(range(6), (False, True)):
        check(combined(called(row.needed_by), is_bare)(), seed=seed, budget=3000)
        if (1, True) in counts:
            break
    assert (1, True) in counts
