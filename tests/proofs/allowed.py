"""The Python that the prover is known to follow. A proof fails if the rules run anything else.

A symbolic value can answer an operator, or refuse it. But Python answers some questions by itself,
such as `match` and `is`, and would answer them about the stand-in. It also lets a function remember
its earlier calls. So each function that runs in a proof is read, and must keep to the lists here.
"""

import ast
import builtins
import cProfile
import gc
import inspect
import symtable
from contextlib import contextmanager
from enum import Enum
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import get_args

import z3

from scout_rules import Card, Game, Round, RuleError, View
from scout_rules.rules import unchecked
from scout_rules.rules.moves import Attempt
from scout_rules.rules.scoring import Score
from tests.proofs.contracts import is_constant, rule_modules
from tests.proofs.paths import Unsupported

SYNTAX = (
    *(ast.Assert, ast.Assign, ast.Expr, ast.For, ast.If, ast.Raise, ast.Return),
    *(ast.Attribute, ast.Constant, ast.Name, ast.Slice, ast.Subscript, ast.Load, ast.Store),
    *(ast.Call, ast.keyword, ast.Starred, ast.JoinedStr, ast.FormattedValue),
    *(ast.List, ast.Tuple, ast.GeneratorExp, ast.ListComp, ast.comprehension),
    *(ast.BoolOp, ast.And, ast.Or, ast.IfExp, ast.Compare, ast.cmpop),
    *(ast.BinOp, ast.Add, ast.BitOr, ast.Mod, ast.Mult, ast.Sub, ast.UnaryOp, ast.Not, ast.USub),
)
CALLS = (all, any, enumerate, map, max, min, pairwise, range, sum, tuple, TypeError, ValueError)
"""Besides the rules' own functions and classes, and the stand-ins of contracts.py."""
ATTRIBUTES = {
    name
    for kind in (Card, Game, Round, Score, View, *get_args(Attempt))
    for name, member in inspect.getmembers_static(kind)
    if isinstance(member, MemberDescriptorType | property)
}
BUILDERS = (unchecked.trusted, unchecked.changed, unchecked.DRAFTS)
"""They set fields by name. Like an error's constructor, they run but are not read."""

_PROVER, _Z3 = str(Path(__file__).parent), str(Path(z3.__file__).parent)


class Watch:
    """Notes each function that runs, however it is called: as a property or an operator too."""

    def __init__(self):
        self._profile = cProfile.Profile(builtins=False)

    @contextmanager
    def running(self):
        was_collecting = gc.isenabled()
        gc.disable()  # Else a stranger's finalizer could seem to be called by the rules.
        try:
            with self._profile:
                yield
        finally:
            if was_collecting:
                gc.enable()

    def check(self):
        """Raise `Unsupported` unless all that ran is allowed. The contracts must be in force."""
        modules = {module.__file__: module for module in rule_modules()}
        for entry in self._profile.getstats():
            code = entry.code
            if code.co_filename in modules and not _is_builder(code):
                _read(code, modules[code.co_filename])
            for call in entry.calls or ():
                _check_call(code, call.code, modules)


def _is_builder(code):
    return code.co_filename == unchecked.__file__ or code is RuleError.__init__.__code__


def _check_call(caller, called, modules):
    """The rules, and the methods that attrs writes for them, run beside no library's code."""

    def is_engine(code):
        return code.co_filename in modules or code.co_filename.startswith("<attrs generated")

    def is_stranger(code):
        return not is_engine(code) and not code.co_filename.startswith((_PROVER, _Z3))

    if (is_engine(caller) and is_stranger(called)) or (
        is_stranger(caller) and called.co_filename in modules
    ):
        raise Unsupported(f"{caller.co_qualname} calls {called.co_qualname}, across a library")


def _read(code, module):
    """A comprehension is read with its function. So is an inner function, which is refused."""
    name = code.co_qualname.partition(".<locals>")[0].rpartition(".")[2]
    definitions = [each for each in _definitions(code.co_filename) if each.name == name]
    if not definitions:
        raise Unsupported(f"{code.co_filename}: {code.co_qualname} has no def to read")
    for definition in definitions:
        for node, fault in _Function(definition, module).faults():
            place = f"{code.co_filename}:{getattr(node, 'lineno', definition.lineno)}"
            raise Unsupported(f"{place}: in {name}, {fault}: {ast.unparse(node)}")


@cache
def _definitions(path):
    tree = ast.parse(Path(path).read_bytes())
    for parent in ast.walk(tree):
        for child in ast.iter_child_nodes(parent):
            child.parent = parent
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


@cache
def _global_names(definition):
    def within(scope):
        names = {each.get_name() for each in scope.get_symbols() if each.is_global()}
        return names.union(*map(within, scope.get_children()))

    module = symtable.symtable(ast.unparse(definition), definition.name, "exec")
    return set().union(*map(within, module.get_children()))


_COMPUTED = [...]
"""The value of an expression that is more than a global name or an attribute of one."""


class _Function:
    def __init__(self, definition, module):
        self.definition = definition
        self.names = vars(builtins) | vars(module)
        self.nodes = [node for statement in definition.body for node in ast.walk(statement)]

    def faults(self):
        parameters = self.definition.args
        for default in filter(None, parameters.defaults + parameters.kw_defaults):
            if not is_constant(eval(ast.unparse(default), self.names)):
                yield default, "a default must be a constant"
        for node in self.nodes:
            if fault := self._fault(node):
                yield node, fault

    def _fault(self, node):
        match node:
            case _ if not isinstance(node, SYNTAX):
                return f"{type(node).__name__} is not in SYNTAX"
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return None if self._is_new(node.value) else "only a new list or draft may change"
            case ast.Name() | ast.Attribute() if self._value(node) is not _COMPUTED:
                return None if self._may_name(node) else "this is no constant, and not in CALLS"
            case ast.Attribute() if node.attr not in ATTRIBUTES:
                return "this is no field or property of the rules"
            case ast.Compare() if not all(map(self._may_compare, node.ops, node.comparators)):
                return "`is` takes None, a class or a marker"
            case ast.JoinedStr() | ast.Name("reason", ast.Load()) if not self._is_wording(node):
                return "text may go only into an error"
        return None

    def _value(self, node):
        match node:
            case ast.Name(name) if name in _global_names(self.definition):
                return self.names.get(name, NotImplemented)
            case ast.Attribute() if isinstance(owner := self._value(node.value), ModuleType | type):
                return getattr(owner, node.attr, NotImplemented)
        return _COMPUTED

    def _may_name(self, node):
        value = self._value(node)
        if isinstance(value, ModuleType):
            return isinstance(node.parent, ast.Attribute)
        if is_constant(value) or any(value is each for each in CALLS + BUILDERS):
            return True
        if isinstance(value, FunctionType):
            return not _is_builder(value.__code__)  # Any other is checked if it runs.
        return isinstance(value, type) and value.__module__.startswith("scout_rules.rules")

    def _may_compare(self, operator, right):
        """No symbolic value stands for one of these, so Python's answer is the true one."""
        if not isinstance(operator, ast.Is | ast.IsNot):
            return True
        value = right.value if isinstance(right, ast.Constant) else self._value(right)
        return value is None or isinstance(value, type | Enum) or type(value) is object

    def _is_new(self, target):
        """Whether it is a variable that only ever holds what this call has made."""
        if not isinstance(target, ast.Name):
            return False
        bindings = [
            node
            for node in ast.walk(self.definition)
            if (isinstance(node, ast.arg) and node.arg == target.id)
            or (isinstance(node, ast.Name) and node.id == target.id and type(node.ctx) is ast.Store)
        ]
        return bool(bindings) and all(self._makes_a_value(each.parent) for each in bindings)

    def _makes_a_value(self, statement):
        match statement:
            case ast.Assign(value=ast.List()):
                return True
            case ast.Assign(value=ast.Call(ast.Subscript(drafts))):
                return self._value(drafts) is unchecked.DRAFTS
            case ast.Assign(value=ast.Call(kind)):
                return isinstance(self._value(kind), type)
        return False

    def _is_wording(self, text):
        """An f-string writes "?" for a symbolic value, so nothing may read what it gives."""
        match text.parent:
            case ast.FormattedValue(format_spec=None) | ast.Assign([ast.Name("reason")]):
                return True
            case ast.Call(error):
                kind = self._value(error)
                return isinstance(kind, type) and issubclass(kind, Exception)
        return False
