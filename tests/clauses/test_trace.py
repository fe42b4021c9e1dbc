"""The matrix as the package gives it. `python -m tools.trace` checks that it is current."""

import pytest

from scout_rules.clauses import clauses, trace
from scout_rules.clauses.trace import Link, code_of, links_of


def test_every_clause_has_tests_and_either_code_or_a_label():
    for clause in clauses():
        links = links_of(clause.id)
        assert links.tests, clause.id
        assert bool(links.code) != bool(links.nothing_to_execute), clause.id


def test_a_link_is_a_path_and_a_name():
    assert Link("scout_rules/rules/sets.py", "is_match_against_run") in links_of("rank-2").code


def test_the_code_of_a_clause_is_the_source_of_its_own_functions():
    (code,) = code_of("duo-4")
    assert code.link == Link("scout_rules/rules/two_players.py", "chip_paid_to_supply")
    assert code.text.startswith('@implements("DUO-3", "DUO-4")\ndef chip_paid_to_supply(')
    for clause in clauses():
        marks = [each.text.partition("def ")[0] for each in code_of(clause.id)]
        assert all(f'"{clause.id}"' in each for each in marks)


def test_an_unknown_clause_is_refused():
    with pytest.raises(LookupError, match="there is no clause"):
        links_of("RANK-99")


def test_a_clause_that_is_newer_than_the_matrix_says_what_to_do(monkeypatch):
    monkeypatch.setattr(trace, "_rows", dict)
    with pytest.raises(LookupError, match="RANK-2 has not been traced"):
        links_of("RANK-2")
