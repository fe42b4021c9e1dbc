"""The standard streams: their encoding and width, and the exit status when they fail."""

import errno
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from scout_rules.findings.text import WIDTH, wrapping_at
from scout_rules.formats.errors import printable

BAD_USAGE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def prepare() -> None:
    """Files and pipes get UTF-8, whatever the locale. A terminal keeps the encoding it shows."""
    # Python gives `None` for a stream that was closed before it started.
    if sys.stdout is None:
        raise OSError(errno.EBADF, "it is closed", "standard output")
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def terminal_width() -> AbstractContextManager[None]:
    return wrapping_at(min(WIDTH, shutil.get_terminal_size((WIDTH, 0)).columns))


@contextmanager
def honest_exit() -> Iterator[None]:
    """Click would exit with 1 for an interrupt or a closed pipe, and 1 means a broken rule."""
    try:
        yield
    except KeyboardInterrupt:
        _exit(INTERRUPTED, "Interrupted.\n")
    except BrokenPipeError:
        _exit(PIPE_CLOSED, "")
    except OSError as error:
        cause = f"{error.filename or 'output'}: {error.strerror or error}"
        _exit(BAD_USAGE, f"Error: {printable(cause)}\n")


def _exit(status: int, message: str) -> NoReturn:
    for stream, text in ((sys.stdout, ""), (sys.stderr, message)):
        if stream is None or stream.closed:
            continue
        try:
            stream.write(text)
            stream.flush()
        except OSError:
            # Python would try the unwritten text again as it exits, and then change the status.
            with suppress(OSError):
                stream.close()
    sys.exit(status)
