"""The helpers that the proof does not run, and what it takes each of them to do.

They are those that loop over cards, which a row of unknown length does not allow. Each contract has
the name of its helper, and a test of that name in test_contracts.py checks it on the real code.
"""

import sys
from contextlib import contextmanager

import pytest
import z3
from attrs import frozen

from scout_rules.rules import cards, passage, sets, turns, two_players
from scout_rules.rules._fast import piles, shapes
from tests.proofs.logic import remembered
from tests.proofs.paths import Unsupported
from tests.proofs.ranking import OpenRanking
from tests.proofs.symbolic import Cards, Truth, Unknown, Values, Word, as_cards, length

RANKING = OpenRanking()
"""What the code has asked on this path."""

CONTRACTS = {}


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
    return _ANY_RANK if Truth(RANKING.stronger(_row_of(one), _row_of(other))) else None


@stands_for(shapes.can_show)
def can_show(hand, table):
    return Truth(RANKING.has_winning_set(as_cards(hand).row, as_cards(table).row))


@stands_for(turns.turned_over)
@remembered
def turned_over(hand):
    return Cards(as_cards(hand).row.turned_if(True))


@stands_for(piles.piled_on)
def piled_on(face_down, cards):
    """The model keeps a pile in the order of capture. The code keeps the same cards sorted."""
    return as_cards(face_down) + as_cards(cards)


@stands_for(two_players.not_dealt)
def not_dealt(deck, deal):
    return Remainder(deck, deal)


@stands_for(passage._out_of_play)
def _out_of_play(deal, reserve):
    return Remainder(cards.DECK, (*deal, reserve))


@stands_for(cards.spoken)
def spoken(cards):
    return repr(as_cards(cards))


_values = remembered(Values)
_RANK = z3.Int("rank")
_ANY_RANK = Word({"RANK-1": _RANK <= 1, "RANK-2": _RANK == 2, "RANK-3": _RANK >= 3})


def _row_of(values):
    if not isinstance(values, Values):
        raise Unsupported(f"expected the values of cards, not {values!r}")
    return values.row


@frozen(eq=False)
class Remainder(Unknown):
    """The cards of `deck` that are in none of `rows`."""

    deck: tuple
    rows: tuple


def _past_the_cache(cached):
    """A cache cannot look an unknown up, so the function under it is run."""

    def call(*arguments):
        has_unknown = any(isinstance(argument, Unknown) for argument in arguments)
        return (cached.__wrapped__ if has_unknown else cached)(*arguments)

    return call


def rule_modules():
    return [module for name, module in sys.modules.items() if name.startswith("scout_rules.rules")]


def replace_everywhere(patch, function, replacement):
    """In each module of the rules that has the function, under whatever name."""
    for module in rule_modules():
        for name, member in list(vars(module).items()):
            if member is function:
                patch.setattr(module, name, replacement)


@contextmanager
def in_force():
    """All that differs from the rules that users import: the contracts, `len`, and the caches."""
    with pytest.MonkeyPatch.context() as patch:
        for helper, contract in CONTRACTS.items():
            replace_everywhere(patch, helper, contract)
        for module in rule_modules():
            patch.setattr(module, "len", length, raising=False)
            for name, member in list(vars(module).items()):
                if hasattr(member, "cache_clear"):
                    patch.setattr(module, name, _past_the_cache(member))
        yield
