"""A record, printed with the command that plays it again."""

import os
import shlex
import subprocess
from collections.abc import Sequence

from attrs import frozen
from rich.text import Text

from scout_rules.conformance.adapter.process import TIMEOUT
from scout_rules.findings.text import Lines, wrapped
from scout_rules.formats.errors import printable
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.record import Record
from scout_rules.rules.position import EmptiedTable


@frozen
class ReplayCommand:
    adapter: Sequence[str] = ()
    """The command that starts the adapter. An engine in this process has none."""
    options: Sequence[str] = ()
    """Those of the run's options that a replay needs too, such as `--timeout 30`."""

    def lines(self, record: Record | None) -> Lines:
        """The command and the record are not indented or wrapped, so that they can be pasted."""
        if record is None:
            return
        text = [Text(line, "dim") for line in to_text(record).strip().split("\n")]
        if not self.adapter:
            yield from _caption("The record, for check(engine, replay=read_record(...)):")
            yield from text
        elif os.name == "posix":
            yield from _caption("To replay it:")
            yield Text(printable(f"{shlex.join(self._words('-'))} <<'END'"))
            yield from text
            yield Text("END")
        else:
            yield from _caption("To replay it, save the lines below as case.txt, and run:")
            yield Text(printable(subprocess.list2cmdline(self._words("case.txt"))))
            yield from text

    def _words(self, path: str) -> list[str]:
        return ["scout-rules", "check", "--replay", path, *self.options, "--", *self.adapter]


def replay_options(timeout: float, reading: EmptiedTable | None) -> list[str]:
    """What a replay command needs, to see what a run with these settings saw."""
    words = []
    if timeout != TIMEOUT:
        words += ["--timeout", f"{timeout:g}"]
    if reading:
        words += ["--reading", f"emptied-table={reading}"]
    return words


def _caption(text: str) -> Lines:
    return wrapped(text, indent=2, style="bold")
