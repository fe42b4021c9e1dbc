"""The page being built, and addresses as seen from it."""

import re
from html import escape
from pathlib import Path

from attrs import frozen
from docutils import nodes
from sphinx.application import Sphinx

from scout_rules.clauses import clause, clauses

ROOT = Path(__file__).resolve().parents[2]
CLAUSE_ID = re.compile(rf"\b({'|'.join(each.id for each in clauses())})\b")


@frozen
class Page:
    app: Sphinx
    name: str

    @property
    def directory(self) -> Path:
        return (ROOT / self.name).parent

    def address(self, other: str) -> str:
        return self.app.builder.get_relative_uri(self.name, other)

    def clause_address(self, clause_id: str) -> str:
        chapter = clause(clause_id).chapter.removesuffix(".md")
        return f"{self.address(f'spec/{chapter}')}#{clause_id.lower()}"

    def prose(self, text: str) -> str:
        """Plain text as HTML, with its clause IDs as links and each set kept on one line."""
        text = re.sub(r"(?<=\d) (?=\d)", "\N{NO-BREAK SPACE}", text)
        return self.with_clause_links(escape(text))

    def with_clause_links(self, html: str) -> str:
        return CLAUSE_ID.sub(lambda match: self._clause_link(match[0]), html)

    def _clause_link(self, clause_id: str) -> str:
        return (
            f'<a class="clause-id" href="{self.clause_address(clause_id)}" '
            f'title="{escape(clause(clause_id).title)}">{clause_id}</a>'
        )


def raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def folded(summary: str, *content: nodes.Node) -> list[nodes.Node]:
    return [
        raw(f'<details class="folded"><summary>{summary}</summary>'),
        *content,
        raw("</details>"),
    ]
