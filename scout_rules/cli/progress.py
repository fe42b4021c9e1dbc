"""Progress bars, on a terminal only."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

Item = TypeVar("Item")


def _console() -> Console:
    return Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto")


def tracked(items: Sequence[Item], task: str) -> Iterator[Item]:
    """The items, with a bar and a clock for as long as they are being worked through."""
    columns = TextColumn(task, markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=_console(), transient=True, refresh_per_second=4) as bar:
        yield from bar.track(items)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    columns = TextColumn("Checking"), BarColumn(), TextColumn("{task.completed:,} requests")
    with Progress(*columns, console=_console(), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("")
        yield lambda sent, planned: bar.update(task, completed=sent, total=planned)
