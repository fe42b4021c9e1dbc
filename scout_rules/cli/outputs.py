"""Writing files: in UTF-8, each whole or not at all, and never over anything else."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from attrs import frozen

from scout_rules.cli.common import BadInput
from scout_rules.cli.streams import is_closed_pipe
from scout_rules.formats.errors import quoted

output_option = click.option(
    "--output", default="-", metavar="FILE", help="Write this new file, in place of printing."
)


@frozen
class FileKind:
    """A kind of file that a later run may replace, known by how we begin it."""

    name: str
    opening: re.Pattern[bytes]


REPORT = FileKind(
    "report",
    re.compile(
        rb'\s*+\{\s*+"format":\s*+\d++,\s*+"conforms":'
        rb'|\s*+<\?xml[^>]*+>\s*+<testsuites[^>]*+>\s*+<testsuite name="SCOUT rules: '
    ),
)


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if is_closed_pipe(error):
            raise
        raise BadInput(f"{path} cannot be written: {error.strerror}") from None


def write_new(path: str, text: str) -> None:
    """Write a file that does not exist yet. `-` is standard output."""
    if path == "-" or _is_device(Path(path)):
        write(path, text)
        return
    _check_name(path, "output")
    with writing(path):
        try:
            _create(Path(path), text)
        except FileExistsError:
            raise BadInput(f"{path} exists: choose another file, or remove it") from None


def check_outputs(
    outputs: Iterable[str | None], inputs: Iterable[str | None], kind: FileKind = REPORT
) -> None:
    """Whether `write` may be given these paths. Call it before any work, so that none is lost."""
    taken = [each for each in inputs if each and each != "-"]
    for output in filter(None, outputs):
        if any(is_same_file(output, each) for each in taken):
            raise BadInput(f"{output} would be overwritten by the {kind.name}: choose another file")
        taken.append(output)
        if output != "-":
            _check_name(output, kind.name)
            with writing(output):
                _check_file(output, kind)


def is_same_file(one: str, other: str) -> bool:
    """Two new names that differ only in case are one file on Windows and macOS."""
    if "-" in (one, other):
        return one == other
    if os.path.exists(one) and os.path.exists(other):
        return Path(one).samefile(other)
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


def _check_name(output: str, what: str) -> None:
    if not output or output.startswith("-"):
        raise BadInput(f"a file name for the {what} is missing before {quoted(output)}")
    if Path(output).is_dir() or output.endswith(("/", os.sep)):
        raise BadInput(f"{output} cannot be written: it is a folder")


def _check_file(output: str, kind: FileKind) -> None:
    """Trying is the one way to learn the true cause, on every system."""
    path = Path(output)
    if not path.exists():
        draft = _draft_of(path.resolve())
        draft.touch()
        draft.unlink()
    elif path.is_file() and not is_replaceable(path, kind):
        raise BadInput(
            f"{output} is not an earlier {kind.name} of scout-rules, and would be overwritten: "
            "choose another file, or remove it"
        )


def is_replaceable(path: Path, kind: FileKind) -> bool:
    """Whether the file is empty or of this kind. Raises `OSError` if it cannot be written."""
    with path.open("r+b") as file:
        opening = file.read(2**16)
    return not opening.strip() or bool(kind.opening.match(opening))


def write(path: str | None, text: str) -> None:
    """Write to a path that has passed `check_outputs`. A failure leaves the file as it was."""
    if path == "-":
        click.echo(text.encode(), nl=False)
    elif path:
        with writing(path):
            if _is_device(Path(path)):
                Path(path).write_bytes(text.encode())
            else:
                _replace(Path(path).resolve(), text)


def _is_device(path: Path) -> bool:
    """Or a pipe: what is written to it replaces nothing."""
    with suppress(OSError):
        return path.exists() and not path.is_file() and not path.is_dir()
    return False


def _draft_of(path: Path) -> Path:
    return path.with_name(f".scout-rules-{secrets.token_hex(4)}.tmp")


def _create(path: Path, text: str) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(text.encode())
    except BaseException:
        path.unlink()
        raise


def _replace(path: Path, text: str) -> None:
    draft = _draft_of(path)
    try:
        _create(draft, text)
    except PermissionError:
        # The file itself may be writable, in a folder that is not.
        path.write_bytes(text.encode())
        return
    try:
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError:
        # A file that is mounted into a container cannot be replaced, only written.
        shutil.copyfile(draft, path)
    finally:
        draft.unlink(missing_ok=True)
