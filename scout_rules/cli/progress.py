"""A progress bar for a check, on a terminal only."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    console = Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto")
    columns = TextColumn("Checking"), BarColumn(), TextColumn("{task.completed:,} requests")
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("")
        yield lambda sent, planned: bar.update(task, completed=sent, total=planned)
