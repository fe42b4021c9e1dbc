"""The one error that reading raises, and how outside text is made safe to print."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeAlias

Place: TypeAlias = tuple[str | int, ...]
"""Where something is in a JSON value: `("rounds", 0, "moves", 3)`."""

# Whatever could move a cursor, reorder a line, or break UTF-8 or XML.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class FormatError(ValueError):
    """The input cannot be read. `line` counts from 1, and is `None` if no line is to blame.

    `clause` is set when the input is well formed, but describes what the rules forbid.
    """

    def __init__(
        self, reason: str, line: int | None = None, place: Place = (), clause: str | None = None
    ) -> None:
        super().__init__(reason, line, place, clause)
        self.reason = reason
        self.line = line
        self.place = place
        self.clause = clause

    def on_line(self, line: int | None) -> "FormatError":
        return FormatError(self.reason, line, self.place, self.clause)

    def __str__(self) -> str:
        where = [f"line {self.line}" if self.line else "", place_text(self.place)]
        return printable(": ".join(filter(None, [*where, self.clause, self.reason])))


def place_text(place: Place) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    return "".join(steps).removeprefix(".")


def printable(text: str) -> str:
    """The text with its control characters spelt out."""
    return text if text.isprintable() else CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def excerpt(text: str, longest: int = 60) -> str:
    return printable(text[:longest]) + ("..." if len(text) > longest else "")


def quoted(text: str, longest: int = 60) -> str:
    return f'"{excerpt(text, longest)}"'


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A clause to append to a message, if the word looks like a slip for one of the choices."""
    near = get_close_matches(unicodedata.normalize("NFKC", word[:60]).casefold(), list(choices), 1)
    return f' (did you mean "{near[0]}"?)' if near else ""
