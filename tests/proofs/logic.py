"""Rows of cards of any length as Z3 terms, and the questions that we put to the solver."""

from collections.abc import Callable
from functools import wraps

import z3
from attrs import frozen
from z3 import And, Exists, ForAll, If, Implies, Int, IntVal

NUMBER = z3.Function("number", z3.IntSort(), z3.BoolSort(), z3.IntSort())
"""The number that is up on a card, turned or not. The proofs assume nothing about it."""


def remembered(function):
    """A cache by the identity of the arguments, as `==` on terms only builds another term.

    Building terms is what Z3's Python interface does slowest, and most paths need the same ones.
    """
    results = {}

    @wraps(function)
    def remembering(*arguments):
        key = tuple(map(id, arguments))
        if key not in results:
            results[key] = arguments, function(*arguments)  # Kept alive, so no ID is used again.
        return results[key][1]

    return remembering


def every(stop, claim):
    """Do not nest it: all uses bind one name, so that Z3 knows equal claims for equal."""
    if z3.is_int_value(count := z3.simplify(stop)):  # Z3 is much quicker without a quantifier.
        return And([claim(IntVal(at)) for at in range(count.as_long())])
    index = Int("index")
    return ForAll([index], Implies(And(index >= 0, index < stop), claim(index)))


def some_pair(claim):
    first, second = Int("first"), Int("second")
    return Exists([first, second], claim(first, second))


@frozen
class Row:
    """Cards from left to right. `card` gives the card at a position, as its place in the deck."""

    size: z3.ArithRef
    card: Callable
    turned: Callable

    def value(self, at):
        return NUMBER(self.card(at), self.turned(at))

    def part(self, start, size):
        return Row(size, lambda at: self.card(start + at), lambda at: self.turned(start + at))

    def before(self, stop):
        return Row(stop, self.card, self.turned)

    def onwards(self, start):
        return self.part(start, self.size - start)

    def turned_if(self, flip):
        return Row(self.size, self.card, lambda at: self.turned(at) != flip)

    def __add__(self, other):
        def joined(left, right):
            return lambda at: If(at < self.size, left(at), right(at - self.size))

        return Row(
            self.size + other.size, joined(self.card, other.card), joined(self.turned, other.turned)
        )


NO_CARDS = Row(IntVal(0), lambda at: IntVal(0), lambda at: z3.BoolVal(False))


def either(condition, yes, no):
    """`If`, for rows as well."""
    if not isinstance(yes, Row):
        return If(condition, yes, no)
    return Row(
        If(condition, yes.size, no.size),
        lambda at: If(condition, yes.card(at), no.card(at)),
        lambda at: If(condition, yes.turned(at), no.turned(at)),
    )


def updated(by_seat, seat, item):
    return lambda each: either(each == seat, item, by_seat(each))


def unknown_rows(name):
    """A row for each seat, of which nothing is known."""
    whole = z3.IntSort()
    size = z3.Function(f"{name}_size", whole, whole)
    card = z3.Function(f"{name}_card", whole, whole, whole)
    turned = z3.Function(f"{name}_turned", whole, whole, z3.BoolSort())
    return lambda seat: Row(size(seat), lambda at: card(seat, at), lambda at: turned(seat, at))


@remembered
def same_cards(row, other, at):
    """Whether two rows are as long, and agree at this position if they reach it."""
    alike = And(row.card(at) == other.card(at), row.turned(at) == other.turned(at))
    return And(row.size == other.size, Implies(And(at >= 0, at < row.size), alike))


def has_solution(solver):
    """Z3's verdict. One that it cannot reach is an error, never a yes or a no."""
    verdict = solver.check()
    if verdict == z3.unknown:
        raise RuntimeError(f"Z3 gave up: {solver.reason_unknown()}")
    return verdict == z3.sat


def satisfiable(*formulas):
    # In a fresh context, the search does not depend on which tests ran before.
    context = z3.Context()
    solver = z3.Solver(ctx=context)
    solver.set(timeout=120_000)
    solver.add(And(*formulas).translate(context))
    return has_solution(solver)


def follows(premises, conclusion):
    return not satisfiable(*premises, z3.Not(conclusion))
