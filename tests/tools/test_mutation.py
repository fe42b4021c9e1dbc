"""The mutation command reaches every function, and can fail."""

import ast
from pathlib import Path

import pytest

from scout_rules import Card, beats, rules
from scout_rules.rules.sets import may_show
from tools.mutation.verdict import LIST, Change, change_of, complaints, equivalents

MODULES = sorted(Path(rules.__file__).parent.glob("*.py"))
DECORATED = """
from functools import cache
def mark(function):
    function.marked = True
    return function
@cache
@mark
def double(number):
    return number * 2
class Box:
    def __new__(cls, size):
        box = object.__new__(cls)
        box.size = size + 1
        return box
    @property
    def half(self):
        return self.size // 2
"""
MUTANT = "scout_rules.rules.game.xǁGameǁturn__mutmut_12"


@pytest.fixture
def undecorated():
    pytest.importorskip("mutmut", reason="the mutation command needs the dev extra")
    from tools.mutation.undecorate import undecorated

    return undecorated


def test_a_rewritten_module_does_the_same(undecorated):
    names = {}
    exec(undecorated(DECORATED), names)
    double = names["double"]
    assert (double(4), double(4), double.cache_info().hits) == (8, 8, 1)
    assert double.__wrapped__.marked
    assert names["Box"](5).half == 3


def test_mutmut_reaches_a_cache_a_property_and_a_constructor_only_when_rewritten(undecorated):
    from mutmut.mutation.file_mutation import mutate_file_contents

    def mutated(source):
        return {name.split("__mutmut")[0] for name in mutate_file_contents("", source).mutant_names}

    assert mutated(DECORATED) == {"x_mark"}
    assert mutated(undecorated(DECORATED)) == {"x_mark", "x_double", "xǁBoxǁ_new", "xǁBoxǁhalf"}


def test_the_rewritten_rules_have_no_function_that_mutmut_skips(undecorated):
    from mutmut.mutation.file_mutation import NEVER_MUTATE_FUNCTION_NAMES

    for path in MODULES:
        for node in ast.walk(ast.parse(undecorated(path.read_text(encoding="utf-8")))):
            if isinstance(node, ast.FunctionDef):
                assert not node.decorator_list
                assert node.name not in NEVER_MUTATE_FUNCTION_NAMES


def test_the_caches_are_emptied():
    pytest.importorskip("resource", reason="the mutation command needs a POSIX system")
    from tools.mutation.plugin import empty_the_caches

    beats([Card(2, 1)], [Card(1, 3)])
    assert may_show.cache_info().currsize
    empty_the_caches()
    assert not may_show.cache_info().currsize


@pytest.mark.parametrize(
    ("lines", "becomes"),
    [(["-    return 0", "+    return 1"], "return 1"), (["-    b=1,"], "(without) b=1,")],
)
def test_a_mutant_is_known_by_its_function_and_its_change(lines, becomes):
    diff = "\n".join(["--- game.py", "+++ game.py", "@@ -1 +1 @@", " def turn(self):", *lines])
    assert change_of(MUTANT, diff) == Change("game.Game.turn", becomes)


def test_an_unlisted_survivor_and_a_stale_entry_are_both_refused():
    change = Change("game.Game.turn", "return 1")
    assert list(complaints({MUTANT: change}, {change})) == []
    assert list(complaints({MUTANT: change}, set())) == [
        f"survived: game.Game.turn: return 1  [{MUTANT}]"
    ]
    assert list(complaints({}, {change})) == [
        "listed as equivalent, but no such mutant survives: game.Game.turn: return 1"
    ]


def test_every_equivalent_mutant_has_a_reason():
    assert equivalents(LIST.read_text(encoding="utf-8"))
    with pytest.raises(ValueError, match="needs a reason"):
        equivalents('[[equivalent]]\nfunction = "sets.rank"\nbecomes = ["return 1"]')
