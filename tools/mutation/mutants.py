"""Small changes to a function: those of mutmut, and optionally more changes of one token."""

from difflib import unified_diff
from functools import cached_property
from hashlib import sha256

import libcst as cst
from attrs import frozen
from libcst import matchers
from mutmut.mutation.mutators import mutation_operators

from tools.mutation.functions import Function, source_of

# Each string is still changed once, by adding letters.
SWITCHED_OFF = ("string.lower", "string.upper")

# Tokens of one kind, each of which is tried in the place of each other.
COMPARISONS = (
    cst.LessThan,
    cst.LessThanEqual,
    cst.Equal,
    cst.NotEqual,
    cst.GreaterThanEqual,
    cst.GreaterThan,
)
FIELDS = (
    ("turn", "owner", "opening", "players"),
    ("hands", "captured"),
    ("chips", "can_scout_and_show"),
    ("table", "reserve", "out_of_play"),
    ("start", "count", "at"),
    ("captured", "chips", "in_hand", "penalty"),
    ("finished", "deals"),
    ("up", "down"),
)
GLOBALS = (("min", "max"), ("any", "all"), ("Keep", "Flip", "Show", "Scout", "ScoutAndShow"))


@frozen
class Mutant:
    function: Function
    source: str
    lines: range
    """The statement that is changed. A test that runs none of these lines cannot notice."""

    @cached_property
    def becomes(self):
        """The lines that the mutant writes or, if it only drops some, those."""
        changes = list(unified_diff(_lines(self.function.source), _lines(self.source)))[2:]
        added = " ".join(line[1:] for line in changes if line.startswith("+"))
        dropped = " ".join(line[1:] for line in changes if line.startswith("-"))
        return added or f"(without) {dropped}"

    @property
    def key(self):
        return sha256(f"{self.function.name} {self.source}".encode()).hexdigest()[:16]


def _lines(source):
    return [line.strip() for line in source.splitlines()]


def mutants_of(function, every_token=False):
    definition = function.definition
    variables = _variables(definition)
    seen = {function.source}
    for node, statement in _nodes(definition, definition):
        changes = [*_by_mutmut(node), *(_other_tokens(node, variables) if every_token else ())]
        for changed in changes:
            source = source_of(definition.deep_replace(node, changed))
            if source not in seen:
                seen.add(source)
                span = function.positions[statement]
                yield Mutant(function, source, range(span.start.line, span.end.line + 1))


def _nodes(node, statement):
    """Each node that is run, with the statement that holds it."""
    if isinstance(node, cst.BaseStatement):
        statement = node
    yield node, statement
    for child in node.children:
        if not isinstance(child, cst.Annotation | cst.Decorator) and child is not _label(node):
            yield from _nodes(child, statement)


def _label(node):
    """The part of a node that names something and is no expression."""
    match node:
        case cst.Attribute():
            return node.attr
        case cst.Arg():
            return node.keyword
        case cst.FunctionDef() | cst.Param():
            return node.name
        case cst.AssignTarget():
            return node.target


def _by_mutmut(node):
    for kind, name, operator in mutation_operators:
        if isinstance(node, kind) and name not in SWITCHED_OFF:
            yield from operator(node)


def _other_tokens(node, variables):
    if isinstance(node, COMPARISONS):
        yield from (comparison() for comparison in COMPARISONS)
    elif isinstance(node, cst.Integer):
        yield cst.parse_expression(str(node.evaluated_value - 1))
    elif isinstance(node, cst.Attribute):
        for name in _alike(node.attr.value, FIELDS):
            yield node.with_changes(attr=cst.Name(name))
    elif isinstance(node, cst.Name):
        for name in _alike(node.value, [variables, *GLOBALS]):
            yield node.with_changes(value=name)


def _alike(name, groups):
    return [other for group in groups if name in group for other in group]


def _variables(definition):
    binders = matchers.Param() | matchers.AssignTarget() | matchers.For() | matchers.CompFor()
    names = set()
    for binder in matchers.findall(definition, binders):
        target = binder.name if isinstance(binder, cst.Param) else binder.target
        names |= {name.value for name in matchers.findall(target, matchers.Name())}
    return sorted(names)
