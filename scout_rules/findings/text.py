"""Paragraphs for a terminal. Text from outside stays text in them."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from rich.text import Text

from scout_rules.formats.errors import printable

WIDTH = 96
LABEL_WIDTH = 10
_NARROWEST_TEXT = 12

_width = ContextVar("width", default=WIDTH)

Lines: TypeAlias = Iterator[Text]


def line_width() -> int:
    return _width.get()


@contextmanager
def wrapping_at(width: int) -> Iterator[None]:
    """Lines that are made within this block fit the width."""
    earlier = _width.set(width)
    try:
        yield
    finally:
        _width.reset(earlier)


def wrapped(text: str, label: str = "", indent: int = 0, style: str = "") -> Lines:
    start = " " * indent + (f"{label} ".ljust(LABEL_WIDTH) if label else "")
    room = max(line_width() - len(start), _NARROWEST_TEXT)
    for number, line in enumerate(textwrap.wrap(printable(text), room, break_on_hyphens=False)):
        yield Text.assemble((" " * len(start) if number else start, "bold"), (line, style))
