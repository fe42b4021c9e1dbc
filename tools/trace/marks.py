"""The `@implements` marks, read from the source so that none can hide in an unimported module."""

import ast

from scout_rules.clauses.trace import Link


def code_marks(root, package):
    """Return the clause IDs of each marked definition, as written."""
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
                marks[Link(path, name)] = tuple(map(str, ids))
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
