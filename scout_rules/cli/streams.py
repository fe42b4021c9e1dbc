"""The standard streams: their encoding and width, and the exit status when they fail."""

import errno
import io
import os
import shutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import click

from scout_rules.findings.text import WIDTH, wrapping_at
from scout_rules.formats.errors import printable

BAD_USAGE, OUR_FAILURE, INTERRUPTED, PIPE_CLOSED = 2, 70, 130, 141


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
    """An interrupt, a closed pipe or a crash would exit with 1, which means a broken rule."""
    try:
        yield
    except KeyboardInterrupt:
        _exit(INTERRUPTED, "Interrupted.\n")
    except OSError as error:
        if is_closed_pipe(error):
            _exit(PIPE_CLOSED, "")
        cause = f"{error.filename or 'output'}: {error.strerror or error}"
        _exit(BAD_USAGE, f"Error: {printable(cause)}\n")
    except (click.ClickException, click.exceptions.Exit):
        raise
    except MemoryError:
        _exit(OUR_FAILURE, "Error: scout-rules ran out of memory.\n")
    except Exception:
        lines = [*traceback.format_exc().splitlines(), "Error: this is a bug in scout-rules."]
        _exit(OUR_FAILURE, "".join(f"{printable(line)}\n" for line in lines))


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)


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
