"""The options of `check`, and the slips that people make in typing them."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

import click
from attrs import frozen

from scout_rules.clauses.text import select
from scout_rules.cli import common
from scout_rules.cli.earlier_reports import ReportingCommand
from scout_rules.cli.replay_inputs import files_at
from scout_rules.conformance import Report, report_junit
from scout_rules.conformance.adapter.process import TIMEOUT
from scout_rules.conformance.checking import BUDGET, LEAST_BUDGET
from scout_rules.conformance.reports.replay_command import replay_options
from scout_rules.formats.errors import printable, quoted
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.setup import PLAYER_COUNTS


@frozen(kw_only=True)
class CheckOptions:
    command: tuple[str, ...]
    seed: int | None
    timeout: float
    budget: int
    players: list[int] | None
    clauses: list[str] | None
    known_failures: str | None
    write_known: str | None
    replay: tuple[str, ...]
    reading: EmptiedTable | None
    table: bool
    details: bool
    json_path: str | None
    junit: str | None

    def __attrs_post_init__(self) -> None:
        for flag, value in (("--players", self.players), ("--write-known", self.write_known)):
            if self.replay and value:
                raise click.UsageError(f"--replay plays given records, so {flag} cannot go with it")

    @property
    def is_quiet(self) -> bool:
        """Whether standard output is taken by a file's contents."""
        return "-" in (self.json_path, self.junit, self.write_known)

    @property
    def for_replay(self) -> list[str]:
        return replay_options(self.timeout, self.reading)


class CheckCommand(ReportingCommand):
    """Without `--`, the adapter's command starts at the first word that is no option."""

    def report_forms(self, report: Report) -> dict[str, str]:
        return {**super().report_forms(report), "junit": report_junit(report)}

    def files_read(self, given: dict[str, list[str]]) -> list[str]:
        return [*given["known_failures"], *chain(*map(files_at, given["replay"]))]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = [*args]
        rest = super().parse_args(ctx, args)
        command = ctx.params.get("command") or ()
        if command and typed[: -len(command)][-1:] != ["--"]:
            self._look_for_slips(command)
        return rest

    def _look_for_slips(self, command: Sequence[str]) -> None:
        if "--" in command and Path(command[0]).suffix.lower() in (".json", ".txt"):
            raise click.UsageError(
                f"{quoted(command[0])} stands before --, but belongs to no option. "
                "Give --replay once for each record, or give it their folder."
            )
        flags = {flag for parameter in self.params for flag in parameter.opts}
        if strays := [word for word in command[1:] if word.partition("=")[0] in flags]:
            click.echo(
                f"Note: {printable(' and '.join(strays))} comes after the adapter's command, so it "
                "goes to the adapter. Options of the check come first, then --, then the command.",
                err=True,
            )


def _words(texts: tuple[str, ...]) -> list[str]:
    return " ".join(texts).replace(",", " ").split()


def _players(
    context: click.Context, option: click.Parameter, texts: tuple[str, ...]
) -> list[int] | None:
    for word in _words(texts):
        if word not in map(str, PLAYER_COUNTS):
            raise click.BadParameter(f"the game is for 2, 3, 4 or 5 players, not {quoted(word)}")
    return [*map(int, _words(texts))] or None


def _clauses(
    context: click.Context, option: click.Parameter, texts: tuple[str, ...]
) -> list[str] | None:
    try:
        return [each.id for each in select(_words(texts))] or None
    except LookupError as error:
        raise click.BadParameter(str(error)) from None


def _seconds(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if not 0 < seconds < float("inf"):
        raise click.BadParameter("it must be a number of seconds above 0")
    return seconds


_OPTIONS = (
    click.option("--seed", type=int, metavar="N", help="Repeat the run that had this seed."),
    click.option(
        "--timeout",
        default=TIMEOUT,
        callback=_seconds,
        metavar="S",
        show_default=True,
        help="Seconds to wait for one reply.",
    ),
    click.option(
        "--budget",
        default=BUDGET,
        type=click.IntRange(LEAST_BUDGET),
        metavar="N",
        show_default=True,
        help="The most requests to send. Raise it for a nightly run.",
    ),
    click.option(
        "--players",
        multiple=True,
        callback=_players,
        metavar="3,4",
        help="Only these player counts.",
    ),
    click.option(
        "--clauses",
        multiple=True,
        callback=_clauses,
        metavar="END-2,DUO",
        help="Report only these clauses or groups.",
    ),
    click.option("--known-failures", metavar="FILE", help="Expect the faults that FILE lists."),
    click.option("--write-known", metavar="FILE", help="List this run's faults in FILE."),
    click.option(
        "--replay",
        multiple=True,
        metavar="PATH",
        help="Play only this record, folder of records or JSON report, and say what is mended. "
        "It may be repeated; - is standard input.",
    ),
    common.reading_option,
    click.option("--table", is_flag=True, help="Show how each clause fared."),
    click.option("--details", is_flag=True, help="Show every finding in full, known ones too."),
    common.json_option,
    click.option("--junit", metavar="FILE", help="Write the report as JUnit XML too."),
    click.argument("command", nargs=-1, required=True, metavar="-- COMMAND..."),
)


def check_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function
