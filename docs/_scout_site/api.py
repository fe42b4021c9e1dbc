"""The API reference: every name in each public module's `__all__`."""

import inspect
import re
from importlib import import_module
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.logging import getLogger

from _scout_site.page import ROOT, Page
from _scout_site.sources import address_of

_MARK = re.compile(r"<!-- every name of ([\w.]+) -->")


def add_modules(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = _MARK.sub(lambda match: _reference(match[1]), source[0])


def _reference(module_name: str) -> str:
    module = import_module(module_name)
    if not hasattr(module, "__all__"):
        getLogger(__name__).warning("%s has no __all__ to document", module_name)
        return ""
    names = sorted(module.__all__, key=str.casefold)
    index = ", ".join(f":py:obj:`{name}`" for name in names)
    entries = "\n\n".join(_entry(module, name) for name in names)
    heading = f".. py:currentmodule:: {module_name}\n\n.. container:: names\n\n   {index}"
    return f"```{{eval-rst}}\n{heading}\n\n{entries}\n```"


def _entry(module, name: str) -> str:
    value = getattr(module, name)
    if inspect.isclass(value):
        return f".. autoclass:: {name}"
    if inspect.isfunction(inspect.unwrap(value)):
        return f".. autofunction:: {name}"
    return f".. py:data:: {name}\n\n   {_described(name, value)}"


def _described(name: str, value: object) -> str:
    """Autodoc does not follow a constant or an alias to the module that describes it."""
    if kinds := getattr(value, "__args__", None):
        return (
            " or ".join(
                f":py:class:`{kind.__name__}`" if inspect.isclass(kind) else f"`{kind!r}`"
                for kind in kinds
            )
            + "."
        )
    for path in sorted((ROOT / "scout_rules").rglob("*.py")):
        if re.search(rf"^{name}\b", path.read_text(encoding="utf-8"), re.MULTILINE):
            described = ModuleAnalyzer.for_file(path, path.stem).find_attr_docs()
            return " ".join(described.get(("", name), []))
    return ""


def link_definitions(page: Page, doctree: nodes.document) -> None:
    for signature in doctree.findall(addnodes.desc_signature):
        if not signature.get("module") or "." in signature["fullname"]:
            # Members would crowd the page's table of contents.
            signature.parent["no-contents-entry"] = True
            continue
        value = getattr(import_module(signature["module"]), signature["fullname"])
        if inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value)):
            path = Path(import_module(value.__module__).__file__).resolve()
            package = Path(import_module("scout_rules").__file__).resolve().parents[1]
            address = address_of(page, path.relative_to(package).as_posix(), value.__name__)
            text = nodes.inline("", "[source]", classes=["viewcode-link"])
            signature += nodes.reference("", "", text, refuri=address, internal=True)
