"""The commands for an engine's author."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn
from rich.text import Text

from scout_rules import conformance
from scout_rules.clauses.text import select
from scout_rules.cli import common, outputs
from scout_rules.cli.common import BadInput
from scout_rules.conformance.checking import BUDGET, LEAST_BUDGET, TIMEOUT
from scout_rules.conformance.demo import DemoEngine
from scout_rules.findings.text import report_lines, wrapped
from scout_rules.formats.errors import FormatError, quoted
from scout_rules.formats.json.stored import to_json
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.setup import PLAYER_COUNTS

_TEMPLATES = {"python": "py", "javascript": "mjs", "typescript": "mjs", "go": "go"}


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


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None] | None]:
    console = Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto")
    if not sys.stderr.isatty():
        yield None
        return
    columns = TextColumn("Checking"), BarColumn(), TextColumn("{task.completed:,} requests")
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("")
        yield lambda sent, planned: bar.update(task, completed=sent, total=planned)


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--seed", type=int, metavar="N", help="Repeat the run that had this seed.")
@click.option(
    "--timeout",
    default=TIMEOUT,
    callback=_seconds,
    metavar="S",
    show_default=True,
    help="Seconds to wait for one reply.",
)
@click.option(
    "--budget",
    default=BUDGET,
    type=click.IntRange(LEAST_BUDGET),
    metavar="N",
    show_default=True,
    help="The most requests to send. Raise it for a nightly run.",
)
@click.option(
    "--players", multiple=True, callback=_players, metavar="3,4", help="Only these player counts."
)
@click.option(
    "--clauses",
    multiple=True,
    callback=_clauses,
    metavar="END-2,DUO",
    help="Report only these clauses or groups.",
)
@click.option("--known-failures", metavar="FILE", help="Faults to expect, such as: SCORE-4 3 4 5")
@click.option("--replay", metavar="RECORD", help="Play only this record; - is standard input.")
@common.reading_option
@common.json_option
@click.option("--junit", metavar="FILE", help="Write the report as JUnit XML too.")
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
def check(
    command: tuple[str, ...],
    seed: int | None,
    timeout: float,
    budget: int,
    players: list[int] | None,
    clauses: list[str] | None,
    known_failures: str | None,
    replay: str | None,
    reading: EmptiedTable | None,
    json_path: str | None,
    junit: str | None,
) -> None:
    """Check any program that speaks the protocol."""
    if replay and players:
        raise click.UsageError("--replay plays one record, so --players cannot go with it")
    outputs.check_outputs([json_path, junit], [replay, known_failures, *command])
    record = common.load(replay, reading).record if replay else None
    try:
        known = (
            conformance.read_known_failures(common.read_bytes(known_failures))
            if known_failures
            else None
        )
    except FormatError as error:
        raise BadInput(f"{known_failures}: {error}") from None
    is_quiet = "-" in (json_path, junit)
    seed = secrets.randbelow(10**6) if seed is None else seed
    if not is_quiet and not replay:
        # First, so that a run which is cut short can be repeated too.
        common.show([Text(f"Checking with seed {seed}."), Text()])
    with _progress() as progress:
        report = conformance.check(
            command,
            seed=seed,
            budget=budget,
            players=players,
            clauses=clauses,
            emptied_table=reading,
            known_failures=known,
            replay=record,
            timeout=timeout,
            progress=progress,
        )
    # Neither a closed pipe nor a full disk may cost the other form of the report.
    try:
        if not is_quiet:
            common.show(report_lines(report, command, is_replay=record is not None))
    finally:
        outputs.write(json_path, report.to_json())
        outputs.write(junit, conformance.report_junit(report, command))
    sys.exit(report.exit_status)


@click.command()
def demo() -> None:
    """Check a bundled engine that has a planted bug, and show the report."""
    common.show([*wrapped("Checking an engine that has one planted bug, in its scoring."), Text()])
    with _progress() as progress:
        report = conformance.check(
            DemoEngine(), seed=1, budget=5000, clauses=["END", "SCORE"], progress=progress
        )
    common.show(report_lines(report, [sys.executable, "-m", DemoEngine.__module__]))
    is_found = [finding.clause for finding in report.findings] == ["SCORE-4"]
    advice = (
        "That is the planted bug. To check your own engine, start with: scout-rules init --help"
    )
    common.show([Text(), *wrapped(advice if is_found else "The planted bug was not found alone.")])
    sys.exit(0 if is_found else 1)


@click.command()
@common.reading_option
def serve(reading: EmptiedTable | None) -> None:
    """Run the reference engine, speaking the protocol."""
    conformance.serve(conformance.ReferenceEngine(reading or "ends"))


@click.command()
@click.argument("language", type=click.Choice([*_TEMPLATES], case_sensitive=False))
def init(language: str) -> None:
    """Print an adapter to fill in.

    For example: scout-rules init python > adapter.py
    """
    template = files(conformance) / "templates" / f"adapter.{_TEMPLATES[language]}.txt"
    click.echo(template.read_text(encoding="utf-8"), nl=False)


@click.command()
@common.reading_option
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def vectors(folder: Path, reading: EmptiedTable | None) -> None:
    """Write the test vectors to DIR, as JSON records. No file is overwritten."""
    records = conformance.vectors(reading or "ends")
    contents = {
        folder / f"{name}.json": f"{to_json(each)}\n".encode() for name, each in records.items()
    }
    try:
        for path, content in contents.items():
            if path.exists() and path.read_bytes() != content:
                raise BadInput(f"{path} exists and differs. Remove it, or choose an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in contents.items():
            path.write_bytes(content)
    except OSError as error:
        raise BadInput(f"{error.filename or folder} cannot be written: {error.strerror}") from None
    common.show(wrapped(f"Wrote {len(contents)} vectors to {folder}."))
