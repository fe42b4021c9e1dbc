"""`scout-rules explain`."""

import re

import pytest
from click.testing import CliRunner

from scout_rules.clauses import clause, clauses
from scout_rules.cli import commands


def explain(*words):
    return CliRunner().invoke(commands, ["explain", *words])


def ids(*words):
    result = explain(*words)
    assert result.exit_code == 0
    return re.findall(r"^([A-Z]+-\d+)\b", result.output, re.MULTILINE)


@pytest.mark.parametrize("query", ["END-2", "end-2", "end 2", "End2", "end_2", "END\u2013\uff12"])
def test_a_clause_however_it_is_typed(query):
    assert ids(*query.split()) == ["END-2"]


def test_a_clause_has_its_text_examples_code_and_tests():
    output = " ".join(explain("END-3").output.split())
    assert "Basis our judgment. Reason The rulebook supports both readings." in output
    for example in clause("END-3").examples:
        assert " ".join(example.text.split()) in output
    assert re.search(r"Code scout_rules/rules/\S+::\w+ .*Tests tests/", output)


def test_every_clause_is_listed_and_can_be_explained():
    assert ids() == ids(*ids()) == [each.id for each in clauses()]


def test_groups():
    assert ids("duo") == [f"DUO-{number}" for number in range(1, 8)]
    assert ids("hand", "INFO") == ["HAND-1", "HAND-2", "INFO-1", "INFO-2"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("tie", "GAME-4"),
        ("flip", "HAND-2"),
        ("pass", "TURN-2"),
        ("Double Action", "COMBO-1"),
        ("Scout & Show", "COMBO-2"),
        ("搜查並展演", "COMBO-1"),
    ],
)
def test_a_word(query, found):
    assert found in ids(query)


def test_a_question_gets_its_best_answers_and_a_way_to_more():
    assert ids("can", "I", "pass?")[0] == "TURN-2"
    assert "scout-rules explain TURN-2" in explain("can I pass?").output


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("scroe-4", "score-4"), ("cmobo", "combo"), ("Can I pas?", "can i pass?")],
)
def test_a_slip_is_put_right_and_the_answer_says_so(typed, meant):
    assert explain(typed).output == f'Searched for "{meant}".\n\n{explain(meant).output}'


def test_a_clause_shows_the_few_lines_that_implement_it():
    output = explain("DUO-4").output
    assert "def chip_paid_to_supply(" in output
    assert "def scout(" not in output


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("end-9", "END-4"),
        ("where can I buy it", "lists them all"),
        ("(\x1b[2J", '"(\\x1b[2j"'),
        pytest.param("-" * 100_000, "lists them all", id="long"),
    ],
)
def test_a_near_miss(query, hint):
    result = explain("--", query)
    assert result.exit_code == 2
    assert hint in result.stderr
