"""How often the search is right on questions that are not in its vocabulary.

Models wrote and labelled the two .tsv files from the clauses alone. Never tune on them.
"""

import random
import re
from pathlib import Path
from string import ascii_lowercase

import pytest

from scout_rules.clauses import clauses
from scout_rules.clauses.search import find
from scout_rules.clauses.vocabulary import tokens_of, vocabulary


def answers_in(name, column=0):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return {cells[column]: cells[-1].split() for cells in (line.split("\t") for line in lines)}


def with_a_slip(question):
    """In its longest word, a letter is dropped, added, replaced, or swapped with the next."""
    rng, word = random.Random(question), max(re.findall("[a-z]+", question), key=len)
    at, letter = rng.randrange(len(word) - 1), rng.choice(ascii_lowercase)
    first, second = word[at : at + 2]
    slip = rng.choice([second, first + letter + second, letter + second, second + first])
    return question.replace(word, word[:at] + slip + word[at + 2 :], 1)


ANSWERS = answers_in("unseen_questions.tsv")
KINDS = {
    "as written": ANSWERS,
    "with a slip": {with_a_slip(each): ANSWERS[each] for each in ANSWERS if each.isascii()},
    "in Traditional Chinese": answers_in("chinese_questions.tsv"),
    "in Simplified Chinese": answers_in("chinese_questions.tsv", column=1),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_right_clause_is_among_the_first_three_for_nine_questions_in_ten(kind):
    answers = KINDS[kind]
    missed = [
        question
        for question, right in answers.items()
        if not any(each.id in right for each in find(question)[:3])
    ]
    print(f"{kind}: {len(answers) - len(missed)} of {len(answers)}")
    assert len(missed) <= len(answers) / 10, missed


def test_the_questions_cover_every_clause():
    assert {name for right in ANSWERS.values() for name in right} == {c.id for c in clauses()}


def test_none_of_them_is_in_the_vocabulary():
    known = [tokens_of(text) for each in clauses() for text in vocabulary()[each.id]["questions"]]
    assert [each for kind in KINDS.values() for each in kind if tokens_of(each) in known] == []
