"""Ways to break a function, by the type that it returns, and putting one in its place.

A breakage gives a wrong result of the right type, so that a test has something to check and is not
merely stopped by a crash. It does not depend on how the function is written.
"""

import inspect
from collections.abc import Callable
from operator import attrgetter
from pkgutil import resolve_name
from types import FunctionType

import attrs

from scout_rules import Card, Round, RuleError, View
from scout_rules.rules.unchecked import changed


@attrs.frozen
class Breakage:
    words: str
    """They follow the function's name in the matrix."""
    call: Callable
    """It is given the true function, and the arguments."""


def changing(words, is_target, change):
    """The breakage that changes each such part of the result, however deep it lies."""

    def everywhere(value):
        if is_target(value):
            return change(value)
        if isinstance(value, tuple):
            return tuple(map(everywhere, value))
        if attrs.has(type(value)) and not isinstance(value, Card):
            fields = attrs.asdict(value, recurse=False)
            return changed(value, **{name: everywhere(each) for name, each in fields.items()})
        return value

    return Breakage(words, lambda true, *given, **named: everywhere(true(*given, **named)))


def _of_type(*types):
    return lambda value: type(value) in types


def _is_cards(value):
    return isinstance(value, tuple) and all(isinstance(each, Card) for each in value)


def _refusing_nothing(true, *given, **named):
    """In place of a refusal, the first argument comes back as it was."""
    try:
        return true(*given, **named)
    except RuleError:
        return given[0]


def _reading_upside_down(true, cards):
    return true(tuple(card.turned for card in cards))


YES = changing("always says yes", _of_type(bool), lambda _: True)
NO = changing("always says no", _of_type(bool), lambda _: False)
ONE_MORE = changing("counts one too many", _of_type(int), lambda number: number + 1)
ONE_LESS = changing("counts one too few", _of_type(int), lambda number: number - 1)
TURNED = changing("turns its cards over", _of_type(Card), attrgetter("turned"))
REVERSED = changing("reverses its cards", _is_cards, lambda cards: cards[::-1])
SHORT = changing("loses a card", _is_cards, lambda cards: cards[:-1])
NEXT_SEAT = changing(
    "puts the next seat on turn",
    _of_type(Round, View),
    lambda position: changed(position, turn=(position.turn + 1) % position.players),
)
FREE_CHIPS = changing(
    "gives everyone a chip",
    _of_type(Round, View),
    lambda position: changed(position, chips=tuple(chips + 1 for chips in position.chips)),
)
NOTHING = Breakage("finds nothing", lambda true, *given, **named: None)
UPSIDE_DOWN = Breakage("reads the numbers that are down", _reading_upside_down)
LENIENT = Breakage("refuses nothing", _refusing_nothing)

_NUMBERS, _CARDS = (ONE_MORE, ONE_LESS), (TURNED, REVERSED, SHORT)
BY_RETURN_TYPE = {
    "bool": (YES, NO),
    "tuple[bool, ...]": (YES, NO),
    "int": (*_NUMBERS, LENIENT),
    "int | None": (NOTHING, *_NUMBERS),
    "tuple[int, ...]": _NUMBERS,
    "Values": (UPSIDE_DOWN, *_NUMBERS),
    "Cards": _CARDS,
    "tuple[Entry, ...]": _CARDS,
    "tuple[Cards, ...]": _CARDS,
    "tuple[Card, Cards]": _CARDS,
    "Ending | None": (NOTHING,),
    "None": (LENIENT,),
    "Round": (NEXT_SEAT, FREE_CHIPS, LENIENT),
    "Game": (NEXT_SEAT, FREE_CHIPS),
    "View": (FREE_CHIPS, TURNED),
    "Seen": (FREE_CHIPS, TURNED, YES),
}


def function_at(link):
    """The function itself, from under any cache."""
    return inspect.unwrap(resolve_name(link.import_path))


def replace(function, call):
    """Make `call(true_function, *arguments)` answer for the function, wherever it was imported."""
    true = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    true.__kwdefaults__ = function.__kwdefaults__

    def stand_in(*given, _call, _true, **named):
        return _call(_true, *given, **named)

    function.__code__ = stand_in.__code__
    function.__kwdefaults__ = {"_call": call, "_true": true}
