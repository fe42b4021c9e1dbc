"""How often the search is right on questions that are not in its vocabulary.

A model wrote and labelled unseen_questions.tsv from the clauses alone. Never tune on it.
"""

from pathlib import Path

from scout_rules.clauses import clauses
from scout_rules.clauses.search import find
from scout_rules.clauses.vocabulary import tokens_of, vocabulary

LINES = Path(__file__).with_name("unseen_questions.tsv").read_text("utf-8").splitlines()
ANSWERS = {question: ids.split() for question, ids in (line.split("\t") for line in LINES)}


def test_a_right_clause_is_among_the_first_three_for_nine_questions_in_ten():
    missed = [
        question
        for question, right in ANSWERS.items()
        if not any(each.id in right for each in find(question)[:3])
    ]
    print(f"{len(ANSWERS) - len(missed)} of {len(ANSWERS)}")
    assert len(missed) <= len(ANSWERS) / 10, missed


def test_the_questions_cover_every_clause():
    assert {name for right in ANSWERS.values() for name in right} == {c.id for c in clauses()}


def test_none_of_them_is_in_the_vocabulary():
    known = [tokens_of(text) for each in clauses() for text in vocabulary()[each.id]["questions"]]
    assert [question for question in ANSWERS if tokens_of(question) in known] == []
