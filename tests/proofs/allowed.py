"""The Python that the prover is known to follow. A proof fails if the rules run anything else.

A symbolic value can answer an operator, or refuse it. But Python answers some questions by itself,
such as `match` and `is`, and would answer them about the stand-in. It also lets a function remember
its earlier calls. So each function that runs in a proof is read, and must keep to the lists here.
"""

import ast
import builtins
import cProfile
import inspect
import symtable
from enum import Enum
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import get_args

from attrs import fields, has

from scout_rules import Card, Game, Round, RuleError, View
from scout_rules.rules import unchecked
from scout_rules.rules.marks import implements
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
DECORATORS = (cache, implements, lru_cache, property)
ATTRIBUTES = {
    name
    for kind in (Card, Game, Round, Score, View, *get_args(Attempt))
    for name, member in inspect.getmembers_static(kind)
    if isinstance(member, MemberDescriptorType | property)
}
BUILDERS = (unchecked.trusted, unchecked.changed, unchecked.DRAFTS)
"""They set fields by name. Like an error's constructor, they run but are not read."""

_PROVER = str(Path(__file__).parent)


class Watch(cProfile.Profile):
    """While it is entered, it notes each function that runs: as a property or an operator too."""

    def __init__(self):
        super().__init__(subcalls=False, builtins=False)
        self.modules = {each.__file__: each for each in rule_modules() if each is not unchecked}
        self.passed = {RuleError.__init__.__code__}

    def check(self):
        """Raise `Unsupported` unless all that ran is allowed. The contracts must be in force."""
        ran = [entry.code for entry in self.getstats()]
        # The profiler lists them by address, which would change the first fault from run to run.
        for code in sorted(ran, key=lambda code: (code.co_filename, code.co_firstlineno)):
            if code.co_filename in self.modules and code not in self.passed:
                _read(code, self.modules)
                self.passed.add(code)


def _read(code, modules):
    """A comprehension is read with its function. So is an inner function, which is refused."""
    name = code.co_qualname.partition(".<locals>")[0].rpartition(".")[2]
    definitions = [each for each in _definitions(code.co_filename) if each.name == name]
    if not definitions:
        raise Unsupported(f"{code.co_filename}: {code.co_qualname} has no def to read")
    for definition in definitions:
        for node, fault in _Function(definition, modules, code.co_filename).faults():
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


def _converts_its_fields(kind):
    is_attrs_class = isinstance(kind, type) and has(kind)
    return is_attrs_class and any(each.converter or each.validator for each in fields(kind))


_COMPUTED = [...]
"""The value of an expression that is more than a global name or an attribute of one."""


class _Function:
    def __init__(self, definition, modules, file):
        self.definition = definition
        self.names, self.files = vars(builtins) | vars(modules[file]), modules.keys()
        self.nodes = [node for statement in definition.body for node in ast.walk(statement)]

    def faults(self):
        parameters = self.definition.args
        for default in filter(None, parameters.defaults + parameters.kw_defaults):
            if not is_constant(eval(ast.unparse(default), self.names)):
                yield default, "a default must be a constant"
        for decorator in self.definition.decorator_list:
            name = decorator.func if isinstance(decorator, ast.Call) else decorator
            if eval(ast.unparse(name), self.names) not in DECORATORS:
                yield decorator, "this is not in DECORATORS"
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
            case ast.Call(kind) if _converts_its_fields(self._value(kind)):
                return "a converter or a validator is not read"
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
            file = value.__code__.co_filename
            return file in self.files or file.startswith(_PROVER)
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
