"""What the commands share: options, reading files, and printing."""

import os
import sys
from collections.abc import Iterable

import click
from rich.console import Console
from rich.text import Text

from scout_rules.formats.decoding import MOST_BYTES
from scout_rules.formats.errors import FormatError, printable
from scout_rules.formats.notation.headings import read_reading
from scout_rules.formats.reading import Document, read_document
from scout_rules.rules.position import EmptiedTable


class BadInput(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def _reading(
    context: click.Context, option: click.Parameter, text: str | None
) -> EmptiedTable | None:
    try:
        return None if text is None else read_reading(text)
    except FormatError as error:
        raise click.BadParameter(str(error)) from None


reading_option = click.option(
    "--reading",
    metavar="emptied-table=continues",
    callback=_reading,
    help="Follow the other reading of END-3: play goes on when the last scout empties the table.",
)
json_option = click.option(
    "--json", "json_path", metavar="FILE", help="Write the report as JSON too; - prints only that."
)


def label(path: str) -> str:
    return "standard input" if path == "-" else printable(path)


def check_standard_input() -> None:
    if sys.stdin is None:
        raise BadInput("standard input: cannot be read: it is closed")


def read_bytes(path: str) -> bytes:
    if path == "-":
        check_standard_input()
    try:
        with click.open_file(path, "rb") as file:
            content: bytes = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"{label(path)}: cannot be read: {cause}") from None
    return content


def load(path: str, reading: EmptiedTable | None = None) -> Document:
    try:
        return read_document(read_bytes(path), reading)
    except FormatError as error:
        raise BadInput(f"{label(path)}: {error}") from None


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, which means a broken rule."""
        raise BrokenPipeError


def show(lines: Iterable[Text]) -> None:
    console = _Console(soft_wrap=True, highlight=False)
    if os.environ.get("NO_COLOR") or not console.is_terminal:
        sys.stdout.writelines(f"{line.plain}\n" for line in lines)
        sys.stdout.flush()
    else:
        for line in lines:
            console.print(line)
