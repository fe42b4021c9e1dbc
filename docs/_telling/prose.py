"""Plain text as HTML, with its clause IDs as links."""

import re
from collections.abc import Callable, Iterable, Sequence

from attrs import frozen
from htpy import Node, a, b
from markupsafe import Markup, escape

from scout_rules import Card
from scout_rules.clauses import clause, clauses

CLAUSE_ID = re.compile(rf"\b({'|'.join(each.id for each in clauses())})\b")


@frozen
class Prose:
    address: Callable[[str], str]
    """The address of a page such as `spec/show`, as seen from the page being written."""

    def __call__(self, text: str) -> Markup:
        """The text stays text, and each set is kept on one line."""
        text = re.sub(r"(?<=\d) (?=\d)", "\N{NO-BREAK SPACE}", text)
        return Markup(self.with_clause_links(str(escape(text))))

    def told(self, sentences: Iterable[str], names: Sequence[str]) -> Node:
        """A player's name is in bold where it begins a sentence."""
        parts: list[Node] = []
        for each in sentences:
            name = max((name for name in names if each.startswith(f"{name} ")), key=len, default="")
            parts += [" " if parts else "", b[name] if name else "", self(each.removeprefix(name))]
        return parts

    def with_clause_links(self, html: str) -> str:
        return CLAUSE_ID.sub(lambda match: self._link(match[0]), html)

    def clause_address(self, clause_id: str) -> str:
        chapter = clause(clause_id).chapter.removesuffix(".md")
        return f"{self.address(f'spec/{chapter}')}#{clause_id.lower()}"

    def _link(self, clause_id: str) -> str:
        address, title = self.clause_address(clause_id), clause(clause_id).title
        return str(a(".clause-id", href=address, title=title)[clause_id])


def values(cards: Iterable[Card]) -> str:
    return " ".join(str(card.up) for card in cards)
