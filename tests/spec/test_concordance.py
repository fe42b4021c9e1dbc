"""spec/concordance.md accounts for each statement of the rulebook, and for each clause."""

import re

import pytest

from scout_rules.clauses import clauses
from scout_rules.clauses.text import SPEC

ID = r"[A-Z]+-\d+"
UNSTATED = "Clauses that the rulebook does not state"


def rows(text):
    """Return the two cells of each row of the one table in this text, without its heading."""
    return re.findall(r"^\| (.+) \| (.+) \|$", text, re.MULTILINE)[1:]


INTRODUCTION, *PARTS = (SPEC / "concordance.md").read_text("utf-8").split("\n## ")
SECTIONS = {part.partition("\n")[0]: rows(part) for part in PARTS}
NOT_IN_THE_RULEBOOK = {clause_id for clause_id, _ in SECTIONS.pop(UNSTATED)}
REASONS = {f"none: {reason}" for reason, _ in rows(INTRODUCTION)}


def listed_under(*sections):
    cells = [cell for section in sections for _, cell in SECTIONS[section]]
    return set(re.findall(ID, " ".join(cells)))


@pytest.mark.parametrize(
    "clause", [each for each in clauses() if each.basis == "rulebook"], ids=lambda each: each.id
)
def test_a_clause_from_the_rulebook_is_listed_under_the_section_that_it_cites(clause):
    section = re.match(r"rulebook, (.+?)(\.|;| and its diagram)", clause.source)[1]
    assert clause.id in listed_under(section)


def test_each_statement_has_clauses_or_a_reason_for_having_none():
    for statements in SECTIONS.values():
        assert statements
        for statement, cell in statements:
            assert cell in REASONS or re.match(ID, cell), statement


def test_every_clause_is_either_listed_or_said_not_to_be_in_the_rulebook():
    listed = listed_under(*SECTIONS)
    assert listed | NOT_IN_THE_RULEBOOK == {each.id for each in clauses()}
    assert not listed & NOT_IN_THE_RULEBOOK
