"""Clauses on the site: their anchors, their links to code and tests, and links to them."""

import re
from collections.abc import Callable
from html import escape
from itertools import groupby

from _telling.prose import CLAUSE_ID
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from _scout_site.page import Page, folded, raw
from _scout_site.sources import address_of
from scout_rules.clauses import Clause, clauses
from scout_rules.clauses.trace import Link, links_of

_CHINESE = re.compile(r"([\u4e00-\u9fff]+)")
_LEGEND = """
## How to read a picture

A card's value is its large number. ▶ marks the player on turn, "chips" are Scout chips, and S&S is
an unspent Scout & Show chip. Raised cards have just moved. Cards with a dashed edge are those of a
refused move.
"""
_NO_LINKS_INSIDE = (
    nodes.literal,
    nodes.FixedTextElement,
    nodes.reference,
    addnodes.pending_xref,
    addnodes.download_reference,
    addnodes.desc_signature,
)


def add_contents(app: Sphinx, docname: str, source: list[str]) -> None:
    """The specification's own list of chapters is its table of contents."""
    if docname == "spec/README":
        chapters = re.findall(r"^\| \[[^]]+\]\(([\w-]+)\.md\)", source[0], flags=re.MULTILINE)
        source[0] += _LEGEND + "\n```{toctree}\n:hidden:\n" + "\n".join(chapters) + "\n```\n"


def dress_clauses(page: Page, doctree: nodes.document) -> None:
    here = {each.id: each for each in clauses() if f"spec/{each.chapter}" == f"{page.name}.md"}
    metadata = page.app.env.metadata[page.name]
    if here:
        metadata["tocdepth"] = 2
    for section in list(doctree.findall(nodes.section)):
        title = next(section.findall(nodes.title))
        lead = title.astext().partition(":")[0]
        if lead in here:
            section["ids"] = list(dict.fromkeys([lead.lower(), *section["ids"]]))
            metadata["myst_slugs"][lead.lower()] = (section.line, lead.lower(), title.astext())
            _dress(page, section, here[lead])
        elif here and lead in ("Example", "Limit"):
            section["classes"].append("worked")
            badge = nodes.inline("", lead, classes=["badge", f"of-{lead.lower()}"])
            title[0:1] = [badge, nodes.Text(title[0].astext().removeprefix(f"{lead}:"))]


def _dress(page: Page, section: nodes.section, clause: Clause) -> None:
    section["classes"] += ["clause", clause.basis]
    end = section.first_child_matching_class(nodes.section) or len(section)
    basis = next(i for i, node in enumerate(section) if node.astext().startswith("Basis:"))
    section[1:end] = [
        nodes.container("", *section[1:basis], classes=["statement"]),
        nodes.container("", *section[basis:end], *_trace(page, clause), classes=["grounds"]),
    ]


def _trace(page: Page, clause: Clause) -> list[nodes.Node]:
    links = links_of(clause.id)
    code = (
        ", ".join(_link(page, link) for link in links.code)
        or f"none. {escape(links.nothing_to_execute or '')}"
    )
    files = "".join(
        f"<li>{escape(path)}: {', '.join(_link(page, test) for test in tests)}</li>"
        for path, tests in groupby(links.tests, key=lambda link: link.path)
    )
    tests = folded(f"Tests ({len(links.tests)})", raw(f'<ul class="tests">{files}</ul>'))
    return [raw(f'<p class="code"><strong>Code:</strong> {code}</p>'), *tests]


def _link(page: Page, link: Link) -> str:
    address = address_of(page, link.path, link.name)
    return f'<a href="{address}" title="{escape(link.path)}"><code>{escape(link.name)}</code></a>'


def link_clause_ids(page: Page, doctree: nodes.document) -> None:
    _replace(doctree, CLAUSE_ID, lambda clause_id: _clause_link(page, clause_id))


def _clause_link(page: Page, clause_id: str) -> nodes.reference:
    title = next(each.title for each in clauses() if each.id == clause_id)
    address = page.prose.clause_address(clause_id)
    return nodes.reference(
        "", clause_id, refuri=address, internal=True, reftitle=title, classes=["clause-id"]
    )


def mark_chinese(doctree: nodes.document) -> None:
    """So that browsers choose Traditional forms, and screen readers the right voice."""
    _replace(doctree, _CHINESE, lambda words: raw(f'<span lang="zh-Hant">{words}</span>'))


def _replace(
    doctree: nodes.document, pattern: re.Pattern[str], make: Callable[[str], nodes.Node]
) -> None:
    for text in list(doctree.findall(nodes.Text)):
        parts = pattern.split(text)
        if len(parts) > 1 and not _is_inside(text, _NO_LINKS_INSIDE) and not _heads_clause(text):
            made = [make(part) if i % 2 else nodes.Text(part) for i, part in enumerate(parts)]
            # Equal texts compare equal, so find this one by identity.
            place = next(i for i, node in enumerate(text.parent) if node is text)
            text.parent[place : place + 1] = made


def _heads_clause(text: nodes.Text) -> bool:
    return isinstance(text.parent, nodes.title) and "clause" in text.parent.parent["classes"]


def _is_inside(node: nodes.Node, kinds: tuple[type, ...]) -> bool:
    return node is not None and (isinstance(node, kinds) or _is_inside(node.parent, kinds))
