"""The API reference. Under each module of docs/api.md goes an entry for every public name."""

import ast
import inspect
import re
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer

from _scout_site.page import Page
from _scout_site.sources import address_of

_MODULE = re.compile(r"^## `([\w.]+)`\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)


def add_entries(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == "docs/api":
        modules = [import_module(name) for name, _ in _MODULE.findall(source[0])]
        source[0] = _MODULE.sub(lambda match: _section(match[1], match[2], modules), source[0])


def _section(module_name: str, overview: str, modules: list[ModuleType]) -> str:
    earlier = modules[: modules.index(import_module(module_name))]
    names = sorted(import_module(module_name).__all__, key=str.casefold)
    linked = re.sub(rf"`({'|'.join(names)})`", rf"{{py:obj}}`~{module_name}.\1`", overview)
    entries = [_entry(module_name, name, earlier) for name in names]
    reference = "\n\n".join([f".. py:currentmodule:: {module_name}", *entries])
    return f"## `{module_name}`\n{linked}\n```{{eval-rst}}\n{reference}\n```\n\n"


def _entry(module_name: str, name: str, earlier: list[ModuleType]) -> str:
    """A name that an earlier module also has is described only there."""
    value = getattr(import_module(module_name), name)
    for other in earlier:
        if name in other.__all__ and getattr(other, name) is value:
            return f".. py:data:: {name}\n\n   The same as `{other.__name__}.{name}`."
    if inspect.isclass(value):
        return f".. autoclass:: {name}"
    if inspect.isfunction(inspect.unwrap(value)):
        return f".. autofunction:: {name}"
    return f".. py:data:: {name}\n\n   {_described(name, value)}"


def _described(name: str, value: object) -> str:
    """Autodoc does not follow a constant or an alias to the module that describes it."""
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("scout_rules") and vars(module).get(name) is value:
            analyzer = ModuleAnalyzer.for_module(module_name)
            words = analyzer.find_attr_docs().get(("", name), [])
            if described := [*_alias(name, analyzer.code), *words]:
                return " ".join(described)
    return ""


def _alias(name: str, code: str) -> list[str]:
    """What a type alias stands for, as its source has it."""
    return [
        f"``{ast.unparse(line.value)}``."
        for line in ast.parse(code).body
        if isinstance(line, ast.AnnAssign)
        and line.value
        and (ast.unparse(line.target), ast.unparse(line.annotation)) == (name, "TypeAlias")
    ]


def link_definitions(page: Page, doctree: nodes.document) -> None:
    for signature in doctree.findall(addnodes.desc_signature):
        if not signature.get("module") or "." in signature["fullname"]:
            # Members would crowd the page's table of contents.
            signature.parent["no-contents-entry"] = True
            continue
        value = getattr(import_module(signature["module"]), signature["fullname"])
        if inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value)):
            path = Path(inspect.getfile(import_module(value.__module__))).resolve()
            package = Path(inspect.getfile(import_module("scout_rules"))).resolve().parents[1]
            address = address_of(page, path.relative_to(package).as_posix(), value.__name__)
            text = nodes.inline("", "[source]", classes=["viewcode-link"])
            signature += nodes.reference("", "", text, refuri=address, internal=True)
