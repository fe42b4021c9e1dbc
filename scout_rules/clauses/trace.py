"""Which code implements a clause, and which tests fail when that code is broken.

The links are measured in a checkout by `python -m tools.trace`, and ship as trace.json.
"""

import inspect
import json
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from textwrap import dedent
from typing import Any

from attrs import frozen

from scout_rules.clauses.text import clause

__all__ = ["Code", "Link", "Links", "code_of", "links_of"]

DATA = Path(__file__).with_name("trace.json")


@frozen(order=True)
class Link:
    """A function or a test."""

    path: str
    """From the top of the repository, with forward slashes."""
    name: str

    @property
    def import_path(self) -> str:
        """As `package.module:name`."""
        return f"{self.path.removesuffix('.py').replace('/', '.')}:{self.name}"

    def __str__(self) -> str:
        return f"{self.path}::{self.name}"


@frozen
class Links:
    """One clause's row of the traceability matrix."""

    code: tuple[Link, ...]
    tests: tuple[Link, ...]
    """The tests that name the clause, pass, and fail when its code, if it has any, is broken."""
    nothing_to_execute: str | None = None
    """Why the clause has no code, if it has none."""


@frozen
class Code:
    """One of a clause's own functions, with its source."""

    link: Link
    text: str


def code_of(clause_id: str) -> tuple[Code, ...]:
    """The functions that are this clause, as they are installed. Raises as `links_of` does."""
    return tuple(Code(link, _source(link)) for link in links_of(clause_id).code)


def _source(link: Link) -> str:
    return dedent(inspect.getsource(resolve_name(link.import_path))).rstrip()


def links_of(clause_id: str) -> Links:
    """The links of this clause, in any letter case. Raises `LookupError` if there is none."""
    known = clause(clause_id).id
    if known not in _rows():
        raise LookupError(f"{known} has not been traced: run `python -m tools.trace --write`")
    row = _rows()[known]
    return Links(_links(row["code"]), _links(row["tests"]), row.get("nothing_to_execute"))


def _links(written: list[str]) -> tuple[Link, ...]:
    return tuple(Link(*each.split("::", 1)) for each in written)


@cache
def _rows() -> Any:
    return json.loads(DATA.read_text(encoding="utf-8"))
