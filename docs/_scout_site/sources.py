"""A page for each file or folder of the repository that the site links to."""

import ast
import re
import shutil
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, find_lexer_class_for_filename
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from _scout_site.lexer import NotationLexer
from _scout_site.page import ROOT, Page

_PATH = re.compile(r"(?:scout_rules|tests|spec|docs)(?:/[\w.-]+)+\.(?:py|m?js|json|txt)")
_linked: set[str] = set()


@cache
def definitions(path: str) -> dict[str, int]:
    """The first line of each function, class and method of a Python file, decorators included."""

    def under(node: ast.AST, prefix: str) -> Iterator[tuple[str, int]]:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.FunctionDef | ast.ClassDef):
                yield prefix + child.name, min(n.lineno for n in [child, *child.decorator_list])
                yield from under(child, f"{prefix}{child.name}.")

    return dict(under(ast.parse((ROOT / path).read_bytes()), "")) if path.endswith(".py") else {}


def address_of(page: Page, path: str, name: str | None = None) -> str:
    """Where the site shows a file, or one definition in it."""
    if not (ROOT / path).exists() or (name and _line_of(path, name) is None):
        missing = f"{path}::{name}" if name else path
        getLogger(__name__).warning("there is no %s to link to", missing, location=page.name)
        return ""
    _linked.add(path)
    return page.address(f"source/{path}") + (f"#line-{_line_of(path, name)}" if name else "")


def _line_of(path: str, name: str) -> int | None:
    return definitions(path).get(name.replace("::", ".").partition("[")[0])


def link_files(page: Page, doctree: nodes.document) -> None:
    """Links to files and folders, and paths written as code, lead to their pages."""
    for link in [node for node in doctree.findall(nodes.Element) if _is_path_link(page, node)]:
        path = (page.directory / link["reftarget"]).resolve().relative_to(ROOT).as_posix()
        link.replace_self(_reference(address_of(page, path), *link[0].children))
    for paragraph in doctree.findall(nodes.paragraph):
        path = None
        for code in [node for node in paragraph if isinstance(node, nodes.literal)]:
            text, _, name = code.astext().partition("::")
            if _PATH.fullmatch(text) and (ROOT / text).is_file():
                path = text
                address = address_of(page, path, name if _line_of(path, name) else None)
            elif path and _line_of(path, text):
                address = address_of(page, path, text)
            else:
                continue
            code.replace_self(_reference(address, code.deepcopy()))


def _is_path_link(page: Page, node: nodes.Node) -> bool:
    if isinstance(node, addnodes.pending_xref) and node.get("myst_link_uri"):
        return Path(page.directory, node["reftarget"]).is_dir()
    return isinstance(node, addnodes.download_reference)


def _reference(address: str, *content: nodes.Node) -> nodes.reference:
    return nodes.reference("", "", *content, refuri=address, internal=True)


def pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    done: set[str] = set()
    # A folder's page links to its files, so the set grows.
    while waiting := _linked - done:
        for path in sorted(waiting):
            page = Page(app, f"source/{path}")
            body = _folder(page, path) if (ROOT / path).is_dir() else _file(page, path)
            body = f'<section class="source"><h1>{escape(path)}</h1>{body}</section>'
            yield page.name, {"title": escape(path), "body": body}, "source.html"
        done |= waiting


def _folder(page: Page, path: str) -> str:
    names = sorted(each.name for each in (ROOT / path).iterdir() if each.name != "__pycache__")
    items = "".join(
        f'<li><a href="{address_of(page, f"{path}/{name}")}">{escape(name)}</a></li>'
        for name in names
        if not name.startswith(".")
    )
    return f"<ul>{items}</ul>"


def _file(page: Page, path: str) -> str:
    original, copy = ROOT / path, Path(page.app.outdir, "source", path)
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(original, copy)
    lexer = NotationLexer if path.endswith(".txt") else find_lexer_class_for_filename(path)
    formatter = HtmlFormatter(linenos="inline", linespans="line")
    text = original.read_text(encoding="utf-8")
    code = highlight(text, (lexer or TextLexer)(stripnl=False), formatter)
    code = page.prose.with_clause_links(code)
    return f'<p><a href="{escape(original.name)}" download>Download this file</a></p>{code}'
