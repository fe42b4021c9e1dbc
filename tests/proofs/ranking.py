"""Three questions about the values on cards, which the proof of the moves leaves open.

Each time that the model or the code asks one, the answer is a new unknown. Z3 is told that the same
cards give the same answer, that a set has a card, and that more cards are stronger. So the code
agrees with the model only if it asks about the right cards, and then it agrees whatever the answers
are. The first two are then proved apart, and test_contracts.py checks the third.
"""

from itertools import product

import z3
from attrs import frozen
from z3 import And, If, Implies, Or

from tests.proofs import model
from tests.proofs.logic import remembered, same_cards


@frozen(eq=False)
class Question:
    name: str
    """Of the method of `Rules` that defines the answer."""
    rows: tuple
    answer: z3.BoolRef


@remembered
def _question(name, *rows):
    return Question(name, rows, z3.FreshBool("answer"))


class OpenRanking(model.Rules):
    """The model, with a note of each question in place of its definition."""

    def __init__(self):
        self.asked = []

    def is_set(self, row):
        return _and_not_empty(self._ask("is_set", row), row)

    def stronger(self, row, table):
        return _unless_sizes_differ(self._ask("stronger", row, table), row, table)

    def has_winning_set(self, hand, table):
        return self._ask("has_winning_set", hand, table)

    def is_table(self, row):
        return _or_empty(self.is_set(row), row)

    def _ask(self, name, *rows):
        question = _question(name, *rows)
        if question not in self.asked:
            self.asked.append(question)
        return question.answer


@remembered
def _and_not_empty(answer, row):
    return And(answer, row.size >= 1)


@remembered
def _or_empty(answer, row):
    return Or(answer, row.size == 0)


@remembered
def _unless_sizes_differ(answer, row, table):
    return If(row.size == table.size, answer, row.size > table.size)


def same_answers(ours, theirs):
    """Facts that tie each of our questions to each of theirs of the same kind."""
    pairs = product(ours, theirs)
    return [_same_answer(one, other) for one, other in pairs if one.name == other.name]


@remembered
def _same_answer(one, other):
    """If the answers differ, so do the cards, at some position that Z3 may choose."""
    somewhere = z3.FreshInt("somewhere")
    alike = [same_cards(*rows, somewhere) for rows in zip(one.rows, other.rows, strict=True)]
    return Implies(And(alike), one.answer == other.answer)
