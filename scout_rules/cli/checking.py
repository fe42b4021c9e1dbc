"""The command that checks an engine."""

import re
import secrets
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click
from attrs import evolve, frozen
from rich.text import Text

from scout_rules import conformance
from scout_rules._wording import counted
from scout_rules.cli import common, outputs, replay_inputs
from scout_rules.cli.check_options import CheckCommand, CheckOptions, check_options
from scout_rules.cli.common import BadInput
from scout_rules.cli.progress import progress_bar
from scout_rules.conformance.arguments import KnownFailures
from scout_rules.conformance.checking import Interrupted
from scout_rules.conformance.known.file import updated_text
from scout_rules.conformance.listing import faults_after, with_rarer_faults
from scout_rules.conformance.reports.replay_command import ReplayCommand
from scout_rules.conformance.reports.text import report_lines
from scout_rules.findings.report import KnownFault, Replayed, Report
from scout_rules.findings.stored import Stored
from scout_rules.findings.text import wrapped
from scout_rules.formats.errors import FormatError

# A file of format 1 was typed by its owner, so it is never replaced.
_KNOWN_FILE = outputs.FileKind(
    "known-failures file of format 2",
    re.compile(rb"(\xef\xbb\xbf)?(\s|#.*+)*+format: 2\s"),
)


@click.command(cls=CheckCommand, context_settings={"allow_interspersed_args": False})
@check_options
def check(**given: Any) -> None:
    """Check any program that speaks the protocol.

    For example: scout-rules check --seed 1 -- node adapter.mjs
    """
    options = CheckOptions(**given)
    replay_files = replay_inputs.files_in(options.replay)
    _check_outputs(options, replay_files)
    stored = replay_inputs.read_all(replay_files, options.reading)
    if options.replay and not any(each.record for each in stored.values()):
        raise BadInput(f"{', '.join(options.replay)} holds no record to replay")
    known = earlier = _read_known(options.known_failures)
    if options.write_known and options.write_known != "-" and Path(options.write_known).is_file():
        earlier = _read_known(options.write_known)
    if options.seed is None and not options.replay:
        options = evolve(options, seed=secrets.randbelow(10**6))

    started = time.monotonic()
    report = Report(seed=options.seed, cut_short=True)
    if not options.is_quiet and not options.replay:
        # First, so that a run which is cut short can be repeated too.
        common.show([Text(f"Checking with seed {options.seed}."), Text()])
    try:
        report = _run(options, known.failures, stored)
    except KeyboardInterrupt as interrupt:
        report = interrupt.report if isinstance(interrupt, Interrupted) else report
        _deliver(options, report, time.monotonic() - started)
        raise
    _deliver(options, report, time.monotonic() - started)
    if options.write_known:
        _write_known(options, report, known, earlier)
    sys.exit(report.exit_status)


def _check_outputs(options: CheckOptions, replay_files: list[str]) -> None:
    reports, inputs = [options.json_path, options.junit], [*replay_files, *options.command]
    outputs.check_outputs(reports, [*inputs, options.known_failures, options.write_known])
    outputs.check_outputs([options.write_known], inputs, _KNOWN_FILE)
    if options.write_known == "-" and "-" in reports:
        raise click.UsageError("only one of --json, --junit and --write-known can be -")
    if options.known_failures == "-" and "-" in replay_files:
        raise click.UsageError("only one of --replay and --known-failures can be -")


@frozen
class _KnownFile:
    contents: bytes
    failures: KnownFailures

    @property
    def faults(self) -> tuple[KnownFault, ...]:
        """None, if it is of format 1."""
        return self.failures if isinstance(self.failures, tuple) else ()


def _read_known(path: str | None) -> _KnownFile:
    contents = common.read_bytes(path) if path else b""
    try:
        return _KnownFile(contents, conformance.read_known_failures(contents))
    except FormatError as error:
        raise BadInput(f"{path}: {error}") from None


def _reports(options: CheckOptions, report: Report, seconds: float) -> dict[str, str]:
    """By path, what to write there."""
    texts = {}
    if options.json_path:
        texts[options.json_path] = report.to_json()
    if options.junit:
        texts[options.junit] = conformance.report_junit(
            report, options.command, options=options.for_replay, seconds=seconds
        )
    return texts


def _run(
    options: CheckOptions, known: KnownFailures | None, stored: Mapping[str, Stored]
) -> Report:
    records = {name: each.record for name, each in stored.items() if each.record}
    report = _check(
        options,
        seed=options.seed,
        budget=options.budget,
        players=options.players,
        known_failures=known,
        replay=records or None,
    )
    unplayed = [
        Replayed(name, each.clause, "untested", "it has no record, so only a full check can tell")
        for name, each in stored.items()
        if not each.record
    ]
    return evolve(report, replayed=(*report.replayed, *unplayed))


def _check(options: CheckOptions, **run: Any) -> Report:
    with progress_bar() as progress:
        return conformance.check(
            options.command,
            clauses=options.clauses,
            emptied_table=options.reading,
            timeout=options.timeout,
            progress=progress,
            **run,
        )


def _deliver(options: CheckOptions, report: Report, seconds: float) -> None:
    """Neither a closed pipe nor a full disk may cost another form of the report."""
    # Each callback runs, last first, whatever the others raise.
    with ExitStack() as deliveries:
        if not options.is_quiet:
            replay = ReplayCommand(options.command, options.for_replay)
            lines = report_lines(report, replay, table=options.table, details=options.details)
            deliveries.callback(common.show, lines)
        for path, text in _reports(options, report, seconds).items():
            deliveries.callback(outputs.write, path, text)


def _write_known(
    options: CheckOptions, report: Report, known: _KnownFile, earlier: _KnownFile
) -> None:
    """The `earlier` file is brought up to date, so nothing that its owner wrote is lost."""
    path, run = options.write_known, partial(_check, options)
    if report.problems and not report.findings:
        _tell(f"{path} was not written, as the adapter's problems may hide faults.")
        return
    listed = tuple(dict.fromkeys(known.faults + earlier.faults))
    if listed != known.faults:
        _tell(f"Looking again at the faults that {path} lists.")
        report = run(
            seed=report.seed, budget=options.budget, players=options.players, known_failures=listed
        )
    found = faults = faults_after(report, listed)
    if not report.problems:
        _tell("Looking for rarer faults to list, at each player count.")
        faults = with_rarer_faults(found, run, report.seed or 0, options.budget, options.players)
    outputs.write(path, updated_text(earlier.contents, faults))
    clauses = f": {' '.join(fault.clause for fault in faults)}" if faults else ""
    rarer = (
        f" The further runs added {len(faults) - len(found)}." if len(faults) > len(found) else ""
    )
    _tell(f"Listed {counted(len(faults), 'fault')} in {path}{clauses}.{rarer}")


def _tell(message: str) -> None:
    for line in wrapped(message):
        click.echo(line.plain, err=True)
