"""A symbolic value does what Python's own does, or fails loudly. And no path is missed."""

import operator
from contextlib import suppress
from functools import partial
from itertools import product

import pytest
import z3

from tests.proofs.logic import Row, follows, has_solution
from tests.proofs.paths import Unsupported, paths
from tests.proofs.symbolic import Cards, Integer, Truth, Word, length, number, type_of

X, Y = z3.Ints("x y")
YES = z3.Bool("yes")
NUMBER, OTHER, TRUTH = Integer(X), Integer(Y), Truth(YES)
END = Word({"left": YES, "right": z3.Not(YES)})
SIZE = z3.Int("size")
HAND = Cards(Row(SIZE, lambda at: at + z3.IntVal(0), lambda at: z3.BoolVal(False)))
"""The card at each position is named by that position."""


def outcome(run, *facts):
    """What `run` gives, as a plain value, where the facts leave it one path."""
    solver = z3.Solver()
    solver.add(*facts)

    def plain(value):
        if isinstance(value, Integer):
            return solver.model().eval(number(value)).as_long()
        if hasattr(value, "row"):
            size = plain(Integer(value.row.size))
            return tuple(plain(Integer(value.row.card(z3.IntVal(at)))) for at in range(size))
        return value

    (result,) = [plain(value) for value in paths(solver, run) if has_solution(solver)]
    return result


@pytest.mark.parametrize("name", ["add", "sub", "lt", "le", "eq", "ne", "ge", "gt"])
def test_integers_compute_as_pythons_do(name):
    operation = getattr(operator, name)
    for x, y in product((-1, 0, 2), repeat=2):
        for left, right in [(NUMBER, OTHER), (x, OTHER), (NUMBER, y)]:
            got = outcome(partial(operation, left, right), x == X, y == Y)
            assert got == operation(x, y)


@pytest.mark.parametrize(
    "use",
    [
        lambda x, yes, end: -x,
        lambda x, yes, end: x % 3,
        lambda x, yes, end: bool(x),
        lambda x, yes, end: max(x, 1),
        lambda x, yes, end: x + yes,
        lambda x, yes, end: not yes,
        lambda x, yes, end: end == "left",
        lambda x, yes, end: end != "right",
        lambda x, yes, end: end in ("up", "right"),
        lambda x, yes, end: end and {"left": 1, "right": 2}[end],
    ],
)
def test_other_operations_give_what_pythons_do(use):
    for x, yes in product((-4, 0, 5), (False, True)):
        got = outcome(partial(use, NUMBER, TRUTH, END), x == X, yes == YES)
        assert got == use(x, yes, "left" if yes else "right")


@pytest.mark.parametrize("size", range(3))
def test_cards_are_sliced_and_joined_as_a_tuple_is(size):
    def spliced(hand, start, stop):
        return hand[start:stop] + hand[:start] + hand[stop:]

    for x, y in product(range(-3, 4), repeat=2):
        got = outcome(partial(spliced, HAND, NUMBER, OTHER), size == SIZE, x == X, y == Y)
        assert got == spliced(tuple(range(size)), x, y)
    assert outcome(lambda: length(HAND), size == SIZE) == size
    assert outcome(lambda: bool(HAND), size == SIZE) == (size > 0)


def test_cards_are_indexed_as_a_tuple_is():
    for x in range(-2, 2):
        got = outcome(lambda: (HAND[NUMBER],) + HAND + (HAND[0],), SIZE == 2, x == X)
        assert got == ((0, 1)[x], 0, 1, 0)
    for x in (-3, 2):
        with pytest.raises(IndexError):
            outcome(lambda: HAND[NUMBER], SIZE == 2, x == X)


UNSUPPORTED = {
    "a loop": lambda: [*HAND],
    "reversed": lambda: reversed(HAND),
    "sorted": lambda: sorted(HAND),
    "in": lambda: HAND[0] in HAND,
    "a step": lambda: HAND[::-1],
    "the built-in len": lambda: len(HAND),
    "equal hands": lambda: HAND == (),
    "equal cards": lambda: HAND[0] != HAND[1],
    "the truth of a card": lambda: bool(HAND[0]),
    "a list of cards": lambda: HAND + [HAND[0]],
    "a set of numbers": lambda: NUMBER in {1, 2},
    "a key": lambda: {1: 1}.get(TRUTH),
    "a range": lambda: range(NUMBER),
    "an index": lambda: (1, 2)[NUMBER],
    "a repeat": lambda: (0,) * NUMBER,
    "int": lambda: int(NUMBER),
    "a float": lambda: NUMBER + 0.5,
    "a comparison with None": lambda: operator.eq(NUMBER, None),
    "an unknown divisor": lambda: NUMBER % OTHER,
    "a negative divisor": lambda: NUMBER % -2,
    "text": lambda: str(HAND[0]),
    "the type": lambda: type_of(NUMBER),
    "a word and a number": lambda: END == 1,
}


@pytest.mark.parametrize("use", UNSUPPORTED.values(), ids=UNSUPPORTED)
def test_an_unsupported_operation_fails_even_if_the_code_catches_errors(use):
    def run():
        with suppress(Exception):
            use()

    with pytest.raises(Unsupported):
        outcome(run, SIZE == 2)


@pytest.mark.parametrize("name", ["mul", "floordiv", "truediv", "pow", "and_", "or_", "xor"])
def test_an_operator_that_is_not_defined_is_an_error(name):
    with pytest.raises(TypeError):
        getattr(operator, name)(NUMBER, 2)


def test_a_loop_on_an_unknown_is_stopped():
    def count_down():
        left = NUMBER
        while left > 0:
            left -= 1

    with pytest.raises(Unsupported, match="loop"):
        list(paths(z3.Solver(), count_down))


def test_the_paths_are_the_possible_ones_and_cover_every_case():
    def classify():
        if NUMBER < 0:
            return "impossible" if NUMBER > 5 else "negative"
        return "large" if NUMBER > 5 else "small"

    solver = z3.Solver()
    conditions = {name: z3.And(*solver.assertions()) for name in paths(solver, classify)}
    assert set(conditions) == {"negative", "small", "large"}
    assert follows([], z3.Or(*conditions.values()))
    assert follows([], conditions["small"] == z3.And(X >= 0, X <= 5))
