"""Rewriting a module so that mutmut mutates all of its functions.

mutmut skips a function that has a decorator, and `__new__`. The rewritten module does the same as
the original: `@cache def f` becomes `def f`, followed by `f = cache(f)`.
"""

import libcst as cst
from libcst import matchers

_OVERLOAD = matchers.FunctionDef(decorators=[matchers.Decorator(matchers.Name("overload"))])


class _Undecorate(cst.CSTTransformer):
    def leave_FunctionDef(self, original_node, updated_node):
        name = updated_node.name.value
        if matchers.matches(updated_node, _OVERLOAD):
            return cst.RemoveFromParent()
        if not updated_node.decorators and name != "__new__":
            return updated_node
        plain_name = "_new" if name == "__new__" else name
        value = cst.Name(plain_name)
        for decorator in reversed(updated_node.decorators):
            value = cst.Call(decorator.decorator, [cst.Arg(value)])
        plain = updated_node.with_changes(name=cst.Name(plain_name), decorators=())
        binding = cst.SimpleStatementLine([cst.Assign([cst.AssignTarget(cst.Name(name))], value)])
        return cst.FlattenSentinel([plain, binding])


def undecorated(source):
    return cst.parse_module(source).visit(_Undecorate()).code
