"""The functions of the package, and putting other code in the place of one."""

import __future__

import ast
import gc
import sys
from collections import defaultdict
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from types import FunctionType

import libcst as cst
from attrs import field, frozen
from libcst.metadata import MetadataWrapper, PositionProvider


@frozen(eq=False)
class Function:
    module: str
    qualified_name: str
    definition: cst.FunctionDef = field(repr=False)
    positions: dict = field(repr=False)
    """Where each node of the definition stands in the file."""

    @property
    def name(self):
        """`scout_rules.rules.game` and `Game.turn` give `rules.game.Game.turn`."""
        return f"{self.module.partition('.')[2]}.{self.qualified_name}"

    @property
    def path(self):
        return sys.modules[self.module].__file__

    @cached_property
    def source(self):
        return source_of(self.definition)

    @cached_property
    def clauses(self):
        marks = _decorators(self.definition, "implements")
        return [argument.value for mark in marks for argument in mark.args]


def source_of(node):
    return cst.Module([]).code_for_node(node)


def _decorators(definition, name):
    written = [source_of(each.decorator) for each in definition.decorators]
    found = [text for text in written if text.partition("(")[0] == name]
    return [ast.parse(text, mode="eval").body for text in found]


def functions_in(package):
    """Every function and method in the package or module, and in those within it."""
    within = walk_packages(getattr(import_module(package), "__path__", []), f"{package}.")
    for module in [package, *(each.name for each in within)]:
        parsed = MetadataWrapper(
            cst.parse_module(Path(import_module(module).__file__).read_bytes())
        )
        positions = parsed.resolve(PositionProvider)
        for name, definition in _definitions(parsed.module.body):
            yield Function(module, name, definition, positions)


def _definitions(statements, prefix=""):
    for statement in statements:
        if isinstance(statement, cst.ClassDef):
            yield from _definitions(statement.body.body, f"{prefix}{statement.name.value}.")
        elif isinstance(statement, cst.FunctionDef) and not _decorators(statement, "overload"):
            yield prefix + statement.name.value, statement


@cache
def live_functions():
    """The function objects by file and name, however they are wrapped and wherever imported."""
    found = defaultdict(list)
    for each in gc.get_objects():
        if type(each) is FunctionType:
            found[each.__code__.co_filename, each.__code__.co_qualname].append(each)
    return dict(found)


def install(function, source):
    """Make the function run this source, for the rest of the process."""
    (definition,) = ast.parse(source).body
    definition.decorator_list = []
    module = ast.Module([definition], [])
    class_name = function.qualified_name.rpartition(".")[0].rpartition(".")[2]
    if class_name:  # Only within a class does `super()` compile.
        module = ast.parse(f"class {class_name}: pass")
        module.body[0].body = [definition]
    names = dict(vars(sys.modules[function.module]))
    exec(compile(module, function.path, "exec", __future__.annotations.compiler_flag), names)
    new = getattr(names[class_name], definition.name) if class_name else names[definition.name]
    for live in live_functions()[function.path, function.qualified_name]:
        live.__code__ = new.__code__
        live.__defaults__, live.__kwdefaults__ = new.__defaults__, new.__kwdefaults__
