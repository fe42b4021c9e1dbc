"""The `scout-rules` command: arguments in, a library call, text out."""

import atexit
import gc
import math
import os
import signal
import sys
import time
from difflib import get_close_matches
from glob import glob
from importlib import import_module
from typing import Any

import click

from scout_rules.cli import streams

# By command, the module that defines it. Only the one that is asked for is loaded.
_MODULES = {
    "check": "checking",
    "convert": "records",
    "demo": "demo",
    "explain": "explaining",
    "init": "adapters",
    "moves": "moves",
    "perft": "records",
    "serve": "adapters",
    "vectors": "vectors",
    "verify": "records",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            if not ctx.resilient_parsing and (near := get_close_matches(cmd_name, _MODULES, 1)):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {near[0]!r}?")
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with streams.honest_exit():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with streams.honest_exit(), streams.terminal_width():
            return super().invoke(ctx)


@click.group(
    "scout-rules",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 all is well, 1 a rule is broken, 2 bad usage or unreadable input, "
    "3 the adapter failed or nothing was checked, 70 scout-rules itself failed.",
)
@click.version_option(package_name="scout-rules")
def commands() -> None:
    """The rules of the card game SCOUT. Start with `scout-rules demo`."""


def main() -> None:
    # A command keeps most of the objects that it makes, so searching them for garbage seldom pays.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    _interrupt_on_signals()
    words = sys.argv[1:]
    # Windows shells leave wildcards to the program. An adapter's command goes as typed.
    if sys.platform == "win32" and words[:1] != ["check"]:
        words = [name for word in words for name in _expanded(word)]
    with streams.honest_exit():
        streams.prepare()
        commands(words, prog_name="scout-rules")


def _expanded(word: str) -> list[str]:
    """Only `*` and `?` are wildcards. Click's own expansion takes `game[1].txt` for `game1.txt`."""
    if os.path.exists(word):
        return [word]
    pattern = os.path.expanduser(word)
    return sorted(glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]


def _interrupt_on_signals() -> None:
    """A CI server's stop, or a closed terminal, must clean up as Ctrl-C does."""
    last = -math.inf

    def interrupt(number: int, frame: object) -> None:
        # Wrappers such as `timeout` pass one stop on twice, which would break off the clean-up.
        nonlocal last
        if time.monotonic() - last > 1:
            last = time.monotonic()
            raise KeyboardInterrupt

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
            signal.signal(number, interrupt)
