"""The matrix as the package gives it. `python -m tools.trace` checks that it is current."""

import pytest

from scout_rules.clauses import clauses, trace
from scout_rules.clauses.trace import Link, links_of


def test_every_clause_has_tests_and_either_code_or_a_label():
    for clause in clauses():
        links = links_of(clause.id)
        assert links.tests, clause.id
        assert bool(links.code) != bool(links.nothing_to_execute), clause.id


def test_a_link_is_a_path_and_a_name():
    assert Link("scout_rules/rules/sets.py", "rank") in links_of("rank-2").code


def test_an_unknown_clause_is_refused():
    with pytest.raises(LookupError, match="there is no clause"):
        links_of("RANK-99")


def test_a_clause_that_is_newer_than_the_matrix_says_what_to_do(monkeypatch):
    monkeypatch.setattr(trace, "_rows", dict)
    with pytest.raises(LookupError, match="RANK-2 has not been traced"):
        links_of("RANK-2")
