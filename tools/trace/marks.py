"""The `@implements` marks, read from the source so that none can hide in an unimported module."""

import ast

from attrs import frozen

from scout_rules.clauses.trace import Link
from tools.trace.breakages import BY_RETURN_TYPE


@frozen
class Mark:
    clauses: tuple
    """The IDs, as they are written."""
    returns: str
    """The function's return type, as it is written."""

    @property
    def breakages(self):
        return BY_RETURN_TYPE.get(self.returns, ())


def code_marks(root, package):
    """Return the `Mark` of each marked function."""
    marks = {}
    for file in sorted((root / package).rglob("*.py")):
        path = file.relative_to(root).as_posix()
        for name, node in definitions(ast.parse(file.read_bytes(), path)):
            ids = [
                argument.value if isinstance(argument, ast.Constant) else ast.unparse(argument)
                for mark in node.decorator_list
                if isinstance(mark, ast.Call)
                and ast.unparse(mark.func).split(".")[-1] == "implements"
                for argument in mark.args
            ]
            if ids:
                returns = ast.unparse(node.returns) if getattr(node, "returns", None) else ""
                marks[Link(path, name)] = Mark(tuple(map(str, ids)), returns)
    return marks


def definitions(parent, prefix=""):
    """Yield each function and class with its qualified name, as a running frame gives it."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name, node
            inside = "." if isinstance(node, ast.ClassDef) else ".<locals>."
            yield from definitions(node, prefix + node.name + inside)
        else:
            yield from definitions(node, prefix)
