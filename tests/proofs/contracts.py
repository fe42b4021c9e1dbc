"""The helpers that the proof does not run, and what it takes each of them to do.

They loop over cards, which a row of unknown length does not allow, or they write text or convert an
argument. Each contract has the name of its helper. Two are proved in refinement.py, and each of the
others has a test of that name in test_contracts.py, which checks it on the real code.
"""

import sys
from contextlib import contextmanager
from enum import Enum
from functools import cache
from types import FunctionType

import pytest
import z3
from attrs import frozen

from scout_rules import IllegalMove, _arguments, _wording
from scout_rules.rules import cards, passage, play, sets, setup, turns
from scout_rules.rules._fast import piles, shapes
from tests.proofs import symbolic
from tests.proofs.logic import remembered
from tests.proofs.paths import Unsupported
from tests.proofs.ranking import OpenRanking
from tests.proofs.symbolic import Cards, Pile, Truth, Unknown, Values, Word, as_cards, as_pile

RANKING = OpenRanking()
"""What the code has asked on this path."""
NEEDS = []
"""What the contracts need of the arguments that they were given on this path, as claims."""
_TURNS = {}

CONTRACTS = {}
PROVED = (sets.makes_set, sets.stronger_by)
BUILT_INS = {"len": symbolic.length, "type": symbolic.type_of, "isinstance": symbolic.is_instance}
_CACHED = type(cache(len))


def stands_for(helper):
    def note(contract):
        CONTRACTS[helper] = contract
        return contract

    return note


@stands_for(cards.values_of)
def values_of(cards):
    return _values(as_cards(cards).row)


@stands_for(sets.makes_set)
def makes_set(values):
    return Truth(RANKING.is_set(_row_of(values)))


@stands_for(sets.stronger_by)
def stronger_by(one, other):
    row, table = _row_of(one), _row_of(other)
    NEEDS.append(("whether stronger_by is given a set", RANKING.is_set(row)))
    NEEDS.append(("whether stronger_by is given a set or no cards", RANKING.is_table(table)))
    return _any_rank(row, table) if Truth(RANKING.stronger(row, table)) else None


@stands_for(shapes.can_show)
def can_show(hand, table):
    row = as_cards(table).row
    NEEDS.append(("whether can_show is given a set or no cards", RANKING.is_table(row)))
    return Truth(RANKING.has_winning_set(as_cards(hand).row, row))


@stands_for(turns.turned_over)
@remembered
def turned_over(hand):
    return Cards(as_cards(hand).row.turned_if(True))


@stands_for(piles.piled_on)
@remembered
def piled_on(face_down, cards):
    """The model keeps a pile in the order of capture. The code keeps the same cards sorted."""
    return Pile(as_pile(face_down).row + as_cards(cards).row)


@stands_for(setup.reserve_after)
def reserve_after(deal):
    return Remainder("the deck for two", deal)


@stands_for(passage._out_of_play)
def _out_of_play(deal, reserve):
    return Remainder("all cards", (*deal, reserve))


@stands_for(cards.spoken)
def spoken(cards):
    as_cards(cards)
    return Unknown()


@stands_for(_wording.counted)
def counted(number, noun):
    return Unknown()


@stands_for(_wording.brief)
def brief(value):
    return Unknown()


@stands_for(_arguments.integer)
def integer(name, value):
    if type(value) is not int:
        raise Unsupported(f"{name} is converted only if it is a plain int")
    return value


_values = remembered(Values)


@remembered
def _any_rank(*rows):
    rank = z3.FreshInt("rank")
    return Word({"RANK-1": rank <= 1, "RANK-2": rank == 2, "RANK-3": rank >= 3})


def _row_of(values):
    if not isinstance(values, Values):
        raise Unsupported(f"expected the values of cards, not {type(values).__name__}")
    return values.row


@frozen(eq=False)
class Remainder(Unknown):
    """The cards of `deck` that are in none of `rows`."""

    deck: str
    rows: tuple


def is_constant(value):
    """Whether it is the same each time that it is used. allowed.py lets no dict be changed."""
    if type(value) is dict:
        return is_constant(tuple(value.items()))
    if type(value) is tuple:
        return all(map(is_constant, value))
    kinds = (type(None), bool, int, str, range, object, cards.Card)
    return type(value) in kinds or isinstance(value, Enum | Unknown)


def _past_the_cache(cached):
    """A cache cannot look an unknown up, so the function under it is run."""

    def call(*arguments):
        result = cached.__wrapped__(*arguments)
        if not is_constant((*arguments, result)):
            raise Unsupported(f"the cache of {cached.__name__} would hold what is no constant")
        return result

    return call


def _once_a_path(take_turn):
    """Each round of a game asks for the same turn. The rules keep no state, so one run serves."""

    def outcome(*arguments):
        try:
            return take_turn(*arguments), None
        except IllegalMove as refusal:
            return None, refusal

    def call(position, move, seat=None):
        key = id(position), id(move), id(seat)
        if key not in _TURNS:  # The arguments are kept alive, so no ID is used again.
            _TURNS[key] = outcome(position, move, seat), (position, move, seat)
        (after, refusal), _ = _TURNS[key]
        if refusal is not None:
            raise refusal
        return after

    return call


def begin_path():
    for notes in (RANKING.asked, NEEDS, _TURNS):
        notes.clear()


def rule_modules():
    names = ("scout_rules.rules", _arguments.__name__, _wording.__name__)
    return [module for name, module in sys.modules.items() if name.startswith(names)]


def replace_everywhere(patch, replacements):
    """In each module of the rules that has one of these functions, under whatever name."""
    for module in rule_modules():
        for name, member in list(vars(module).items()):
            if isinstance(member, FunctionType | _CACHED) and member in replacements:
                patch.setattr(module, name, replacements[member])


@contextmanager
def in_force(but=()):
    """All that differs from the rules that users import: contracts, built-ins and caches."""
    uncached = {
        member: _past_the_cache(member)
        for module in rule_modules()
        for member in vars(module).values()
        if isinstance(member, _CACHED) and member.__module__ == module.__name__
    }
    contracts = {helper: each for helper, each in CONTRACTS.items() if helper not in but}
    with pytest.MonkeyPatch.context() as patch:
        replace_everywhere(patch, uncached | contracts)
        replace_everywhere(patch, {play.take_turn: _once_a_path(play.take_turn)})
        for module in rule_modules():
            for name in BUILT_INS.keys() - vars(module).keys():
                patch.setattr(module, name, BUILT_INS[name], raising=False)
        yield
