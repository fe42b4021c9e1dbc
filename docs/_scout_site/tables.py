"""Tables that fit the page."""

import re

from docutils import nodes

from _scout_site.page import raw

_LONG_CELL, _LONG_CODE = 50, 20


def fit(doctree: nodes.document) -> None:
    for cell in doctree.findall(nodes.entry):
        # On a phone, a table should scroll sooner than set a sentence one word to a line.
        if len(cell.astext()) > _LONG_CELL:
            cell["classes"].append("long")
        for code in list(cell.findall(nodes.literal)):
            if len(code.astext()) > _LONG_CODE:
                code.parent.replace(code, _breakable(code.astext()))


def _breakable(code: str) -> list[nodes.Node]:
    """The code, with leave to start a new line after a comma, a slash or an underscore."""
    first, *others = re.findall(r"[^,/_]+[,/_]*|[,/_]+", code)
    parts: list[nodes.Node] = [nodes.Text(first)]
    for part in others:
        parts += [raw("<wbr>"), nodes.Text(part)]
    return [raw('<code class="literal notranslate">'), *parts, raw("</code>")]
