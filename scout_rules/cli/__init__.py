"""The `scout-rules` command: arguments in, a library call, text out."""

import io
import signal
import sys
from contextlib import suppress
from typing import Any

import click

from scout_rules.cli.checking import check, demo, init, serve, vectors
from scout_rules.cli.common import BadInput
from scout_rules.cli.explaining import explain
from scout_rules.cli.moves import moves
from scout_rules.cli.records import convert, perft, verify

INTERRUPTED, PIPE_CLOSED = 130, 141


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except OSError as error:
            # Python would try the unwritten text again as it exits.
            with suppress(OSError):
                sys.stdout.close()
            if isinstance(error, BrokenPipeError):
                ctx.exit(PIPE_CLOSED)
            raise BadInput(f"{error.filename or 'output'}: {error.strerror or error}") from None


@click.group(
    "scout-rules",
    cls=_Commands,
    commands=[check, convert, demo, explain, init, moves, perft, serve, vectors, verify],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 all is well, 1 a rule is broken, 2 bad usage or unreadable input, "
    "3 the adapter failed or nothing was checked.",
)
@click.version_option(package_name="scout-rules")
def commands() -> None:
    """The rules of the card game SCOUT. Start with `scout-rules demo`."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A CI server's stop, or a closed terminal, must clean up as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        with suppress(AttributeError):
            if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
                signal.signal(getattr(signal, name), signal.default_int_handler)
    commands(prog_name="scout-rules")
