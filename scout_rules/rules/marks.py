"""The mark that ties a function or class to the clauses in spec/ that it implements."""

from collections.abc import Callable
from typing import TypeVar

Marked = TypeVar("Marked")


def implements(*clauses: str) -> Callable[[Marked], Marked]:
    """Record the clause IDs on the definition itself, so a call costs nothing extra."""

    def mark(definition: Marked) -> Marked:
        definition.__clauses__ = clauses  # type: ignore[attr-defined]
        return definition

    return mark
