"""Writing reports to files, without ever replacing anything else."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import click

from scout_rules.cli.common import BadInput

_REPORT = re.compile(rb'\s*+(\Z|\{[^\[{]*"conforms":|(<\?xml[^>]*+>\s*+)?<testsuite)')


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Before any work, so that none is lost."""
    taken = {os.path.realpath(each) for each in inputs if each and each != "-"}
    for output in filter(None, outputs):
        real = output if output == "-" else os.path.realpath(output)
        if real in taken:
            raise BadInput(f"{output} would be overwritten by the report: choose another file")
        taken.add(real)
        try:
            if output != "-":
                _check_file(output)
        except OSError as error:
            raise BadInput(f"{output} cannot be written: {error.strerror}") from None


def _check_file(output: str) -> None:
    path = Path(output)
    if output.startswith("-"):
        raise BadInput(f"a file name for the report is missing before {output}")
    is_writable = os.access(path if path.exists() else path.parent, os.W_OK)
    if path.is_dir() or not path.parent.is_dir() or not is_writable:
        raise BadInput(f"{output} cannot be written: it must be a file in a folder that exists")
    if path.is_file():
        with path.open("rb") as file:
            if not _REPORT.match(file.read(2**16)):
                raise BadInput(
                    f"{output} is not an earlier report, and would be overwritten: "
                    "choose another file, or remove it"
                )


def write(path: str | None, text: str) -> None:
    if path == "-":
        click.echo(text.encode(), nl=False)
    elif path:
        try:
            Path(path).write_bytes(text.encode())
        except OSError as error:
            raise BadInput(f"{path} cannot be written: {error.strerror}") from None
