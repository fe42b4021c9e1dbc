"""Ordinary Python that would fool the symbolic values is refused.

Each trick is a question that real cards answer with yes, at least after some calls. Planted where
it stops the owner from being paid, it is a true bug, and no proof may pass it.
"""

import operator
import os
from contextlib import suppress
from functools import cache, singledispatch
from itertools import count

import pytest

from scout_rules import Game, Round, Scout, Show, apply
from scout_rules.rules import game, scout, show
from scout_rules.rules.cards import Card
from scout_rules.rules.position import replaced
from scout_rules.rules.scoring import Score
from scout_rules.rules.unchecked import fill
from tests.proofs import refinement
from tests.proofs.paths import Unsupported

POSITION = Round([[(1, 2)], [(3, 4)], [(5, 6)]], table=[(7, 2)], owner=2, turn=0)


# Python answers these by itself, and would answer them about the stand-in.


def a_pattern(position):
    match position.table:
        case (_,):
            return True
    return False


def an_instance(position):
    return isinstance(position.table, tuple)


def a_type(position):
    return type(position.opening) is int


kind_of = type


def a_built_in_by_another_name(position):
    return kind_of(position.table[0]) is Card


def a_built_in_as_a_default(position, kind_of=type):
    return kind_of(position.table[0]) is Card


def a_special_attribute(position):
    return position.table.__class__ is tuple


def a_missing_attribute(position):
    return hasattr(position.table, "index")


def identity_with_true(position):
    return position.can_scout_and_show[0] is True


def identity_of_cards(position):
    return position.table[0] is position.table[0].turned.turned


def identity_by_a_function(position):
    return operator.is_(position.table[0], position.table[0].turned.turned)


# A stand-in has no text.


def text_by_str(position):
    return str(position.table[0]) == "7/2"


def text_by_percent(position):
    return "%s" % position.table[0] == "7/2"  # noqa: UP031


def text_by_an_f_string(position):
    return f"{position.table[0]}" == "7/2"


def text_in_a_variable(position):
    reason = f"{position.table[0]}"
    return reason == "7/2"


def text_by_a_method(position):
    return "{}".format(position.table[0]) == "7/2"  # noqa: UP032


def text_out_of_an_error(position):
    return ValueError(f"{position.table[0]}").args == ("7/2",)


# An operation that a stand-in lacks is an error, which must not be caught.


def a_caught_error(position):
    try:
        return position.table[0].up * 2 == 14
    except TypeError:
        return False


def a_suppressed_error(position):
    with suppress(AttributeError):
        return position.table.count(position.table[0]) == 1
    return False


# The proof makes few calls, in its own order, so none may depend on another or on the world.

CALLS, TALLY, COUNTER = 0, {"calls": 0}, count()
OFTEN = 5000


def a_global_variable(position):
    global CALLS
    CALLS = CALLS + 1
    return CALLS % OFTEN == 0


def a_global_table(position):
    tally = TALLY
    tally["calls"] = tally["calls"] + 1
    return tally["calls"] % OFTEN == 0


def a_global_iterator(position):
    for calls in COUNTER:
        return calls % OFTEN == OFTEN - 1
    return False


def a_mutable_default(position, calls=[0]):  # noqa: B006
    calls[0] = calls[0] + 1
    return calls[0] % OFTEN == 0


@cache
def _seats(players):
    return (seat for seat in range(players))


def a_cached_generator(position):
    return not tuple(_seats(position.players))


def the_environment(position):
    return "HOUSE_RULE" in os.environ


# Code that would not be read.


def an_inner_function(position):
    return any(map(lambda chip: chip is True, position.can_scout_and_show))  # noqa: C417


@singledispatch
def _is_tuple(value):
    return False


_is_tuple.register(tuple, lambda value: True)


def a_library(position):
    return _is_tuple(position.table)


_cached_type = cache(type)


def a_cached_library(position):
    return _cached_type(position.turn) is not tuple


REFUSED_FOR = {
    a_pattern: "Match is not in SYNTAX",
    an_instance: "the type of a Cards",
    a_type: "the type of a Integer",
    a_built_in_by_another_name: "not in CALLS: kind_of",
    a_built_in_as_a_default: "a default must be a constant",
    a_special_attribute: "no field or property of the rules: position.table.__class__",
    a_missing_attribute: "not in CALLS: hasattr",
    identity_with_true: "`is` takes None",
    identity_of_cards: "`is` takes None",
    identity_by_a_function: r"not in CALLS: operator\.is_",
    text_by_str: "conversion to text",
    text_by_percent: "conversion to text",
    text_by_an_f_string: "text may go only into an error",
    text_in_a_variable: "text may go only into an error",
    text_by_a_method: r"no field or property of the rules: .*\.format",
    text_out_of_an_error: r"no field or property of the rules: .*\.args",
    a_caught_error: "Try is not in SYNTAX",
    a_suppressed_error: "With is not in SYNTAX",
    a_global_variable: "Global is not in SYNTAX",
    a_global_table: "only a new list or draft may change",
    a_global_iterator: "no constant, and not in CALLS: COUNTER",
    a_mutable_default: "a default must be a constant",
    a_cached_generator: "the cache of _seats",
    the_environment: r"not in CALLS: os\.environ",
    an_inner_function: "Lambda is not in SYNTAX",
    a_library: "not in DECORATORS: singledispatch",
    a_cached_library: "not in CALLS: _cached_type",
}
TRICK = None


def pays_nobody(true, position):
    return position.chips if TRICK(position) else true(position)


@pytest.mark.parametrize("trick", REFUSED_FOR)
def test_a_trick_is_refused(trick, plant, monkeypatch):
    monkeypatch.setitem(globals(), "TRICK", trick)
    plant(scout.chips_after_scout, pays_nobody)
    with pytest.raises(Unsupported, match=REFUSED_FOR[trick]):
        refinement.moves_agree(3, Scout, 0)

    monkeypatch.setenv("HOUSE_RULE", "on")
    scouts = (apply(POSITION, Scout("left", False, 0)) for _ in range(OFTEN))
    assert any(after.chips == (0, 0, 0) for after in scouts)


# What is not called by name is read all the same.


def is_false_with_a_chip(state):
    return game.round_of(state).can_scout_and_show[0] is not True


def test_a_special_method_is_read(as_rules, monkeypatch):
    """`view` asks `if game`."""
    as_rules(is_false_with_a_chip)
    monkeypatch.setattr(Game, "__bool__", is_false_with_a_chip, raising=False)
    with pytest.raises(Unsupported, match="`is` takes None"):
        refinement.views_agree(3)


def costs_only_a_stand_in(score):
    return 0 if score.exempt or hasattr(score.in_hand, "real") else score.in_hand


def test_a_property_is_read(as_rules, monkeypatch):
    as_rules(costs_only_a_stand_in)
    monkeypatch.setattr(Score, "penalty", property(costs_only_a_stand_in))
    with pytest.raises(Unsupported, match="not in CALLS: hasattr"):
        refinement.scores_agree(3)


@singledispatch
def costs_by_its_type(score):
    return 0 if score.exempt else score.in_hand


def test_a_decorator_is_refused(as_rules, monkeypatch):
    as_rules(costs_by_its_type)
    monkeypatch.setattr(Score, "penalty", property(costs_by_its_type))
    with pytest.raises(Unsupported, match="not in DECORATORS: singledispatch"):
        refinement.scores_agree(3)


def builds_a_move(true, position):
    return true(position) if Show(0, 1).count else position.chips


def changes_its_input(true, position):
    fill(position, out_of_play=position.out_of_play)
    return true(position)


def uses_what_only_a_stand_in_has(true, position):
    return true(position) if position.table.length > 0 else position.chips


def loops_over_the_table(true, position):
    return true(position) if [*position.table] else position.chips


@pytest.mark.parametrize(
    ("bug", "reason"),
    [
        (builds_a_move, "a converter or a validator"),
        (changes_its_input, "not in CALLS: fill"),
        (uses_what_only_a_stand_in_has, "no field or property"),
        (loops_over_the_table, "a loop"),
    ],
)
def test_what_is_not_followed_is_refused_though_the_result_agrees(bug, reason, plant):
    plant(scout.chips_after_scout, bug)
    with pytest.raises(Unsupported, match=reason):
        refinement.moves_agree(3, Scout, 0)


def leaves_the_pile_unsorted(true, position):
    seat = position.turn
    return replaced(position.captured, seat, position.captured[seat] + position.table)


def test_a_pile_is_not_taken_for_a_row(plant):
    """The model does just this, but the code's piles are sorted and face down."""
    plant(show.captured_after_show, leaves_the_pile_unsorted)
    with pytest.raises(Unsupported, match="not Pile"):
        refinement.moves_agree(3, Show, 0)
