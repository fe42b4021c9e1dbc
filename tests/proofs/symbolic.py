"""Values that the engine can compute with although they are unknown: each holds a Z3 term.

An operation either does just what Python does with an int, a bool, a string, a card or a tuple of
cards, or raises an error. None of them knows a rule. test_symbolic.py compares them with
Python's own.
"""

import operator

import z3
from z3 import If, IntVal

from tests.proofs.logic import NO_CARDS, remembered
from tests.proofs.paths import Unsupported, decide


def _kind(value):
    return type(value).__name__


def _unsupported(operation):
    def refuse(self, *_):
        raise Unsupported(f"{operation} is not supported on a symbolic {_kind(self)}")

    return refuse


class Unknown:
    """A value that can be passed on and put in a refusal's sentence, and nothing else."""

    # Python would answer the first five by itself, and wrongly.
    __repr__ = _unsupported("conversion to text")
    __bool__ = _unsupported("a test of truth")
    __eq__ = __ne__ = _unsupported("==")
    __hash__ = _unsupported("hashing")
    __iter__ = __reversed__ = __contains__ = _unsupported("a loop")
    __index__ = __int__ = _unsupported("use as an index or a count")
    __len__ = _unsupported("the built-in len")

    def __format__(self, _):
        """For an f-string, which allowed.py lets no decision read."""
        return "?"


def _arithmetic(operation):
    return remembered(lambda self, other: Integer(operation(number(self), number(other))))


def _comparison(operation):
    return remembered(lambda self, other: Truth(operation(number(self), number(other))))


class Integer(Unknown):
    def __init__(self, term):
        self.term = term

    __add__ = __radd__ = _arithmetic(operator.add)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda right, left: left - right)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __hash__ = Unknown.__hash__

    def __neg__(self):
        return 0 - self

    @remembered
    def __mod__(self, divisor):
        if type(divisor) is not int or divisor <= 0:
            raise Unsupported("% is supported only with a known, positive divisor")
        return Integer(number(self) % divisor)

    def __bool__(self):
        return bool(self != 0)


class Truth(Integer):
    """Like a bool, it is 0 or 1 in arithmetic."""

    def __bool__(self):
        return decide(self.term)


class Word(Unknown):
    """One of some strings, each of which is given with the condition for it."""

    def __init__(self, conditions):
        self._is = {word: Truth(condition) for word, condition in conditions.items()}

    def __eq__(self, other):
        if type(other) is not str:
            raise Unsupported(f"a symbolic Word is compared only with a string, not {_kind(other)}")
        return self._is.get(other, False)

    def __ne__(self, other):
        return not self == other

    def __bool__(self):
        return bool(self != "")

    def __hash__(self):
        return hash(known(self, self._is))


class Card(Unknown):
    """One card as it lies."""

    def __init__(self, row):
        self.row = row

    @property
    @remembered
    def turned(self):
        return Card(self.row.turned_if(True))

    @property
    @remembered
    def up(self):
        return Integer(self.row.value(IntVal(0)))

    @property
    def down(self):
        return self.turned.up


class Sequence(Unknown):
    """A tuple of any length."""

    def __init__(self, row):
        self.row = row
        self.length = Integer(row.size)

    def __bool__(self):
        return bool(self.length)


class Values(Sequence):
    """The numbers that are up on a row of cards. Only the contracts read them."""


class Pile(Sequence):
    """Face-down cards. The model keeps them in another order than the code, so none can be read."""


class Cards(Sequence):
    def __add__(self, other):
        return _joined(self, as_cards(other))

    def __radd__(self, other):
        return _joined(as_cards(other), self)

    def __getitem__(self, index):
        if not isinstance(index, slice):
            if not -self.length <= index < self.length:
                raise IndexError("tuple index out of range")
            return _part(Card, self, self._from_the_left(index), 1)
        if index.step is not None:
            raise Unsupported("a slice with a step is not supported on symbolic Cards")
        start = 0 if index.start is None else self._within_bounds(index.start)
        stop = self.length if index.stop is None else self._within_bounds(index.stop)
        return _part(Cards, self, start, 0 if stop < start else stop - start)

    def _from_the_left(self, index):
        return index + self.length if index < 0 else index

    def _within_bounds(self, index):
        if _is_between(0, index, self.length):
            return index
        return self.length if index > 0 else max(index + self.length, 0)


@remembered
def _is_between(least, value, most):
    return Truth(z3.And(number(least) <= number(value), number(value) <= number(most)))


@remembered
def _part(kind, cards, start, size):
    return kind(cards.row.part(number(start), number(size)))


_NO_CARDS = Cards(NO_CARDS)


@remembered
def _joined(left, right):
    return Cards(left.row + right.row)


def as_cards(value):
    """Symbolic cards as they are, or a plain tuple of symbolic cards as one row."""
    if isinstance(value, Cards):
        return value
    if type(value) is not tuple or not all(isinstance(card, Card) for card in value):
        raise Unsupported(f"expected a tuple of symbolic cards, not {_kind(value)}")
    cards = _NO_CARDS
    for card in value:
        cards = _joined(cards, card)
    return cards


_NO_PILE = Pile(NO_CARDS)


def as_pile(value):
    if type(value) is tuple and not value:
        return _NO_PILE
    if not isinstance(value, Pile):
        raise Unsupported(f"expected a pile, not {_kind(value)}")
    return value


@remembered
def number(value):
    """The term for an integer or a truth value, known or not."""
    if isinstance(value, Truth):
        return If(value.term, 1, 0)
    if isinstance(value, Integer):
        return value.term
    if isinstance(value, int):
        return IntVal(int(value))
    raise Unsupported(f"expected an integer, not {_kind(value)}")


@remembered
def truth(value):
    """The term for a truth value, known or not."""
    if isinstance(value, Truth):
        return value.term
    if isinstance(value, bool):
        return z3.BoolVal(value)
    raise Unsupported(f"expected True or False, not {_kind(value)}")


def length(value):
    """Stands for the built-in `len`, which can return only a known number."""
    return value.length if isinstance(value, Sequence) else len(value)


def type_of(value, *rest):
    """Stands for `type`, which would give the stand-in's class."""
    if isinstance(value, Unknown | type):
        raise Unsupported(f"the type of a {_kind(value)} is not known to the proof")
    return type(value, *rest)  # With more arguments, it makes a draft's class.


def is_instance(value, kinds):
    return issubclass(type_of(value), kinds)


def known(value, choices):
    """Follow a path for each of the choices that the value can be."""
    for choice in choices:
        if value == choice:
            return choice
    raise Unsupported(f"a value is not among {list(choices)}")
