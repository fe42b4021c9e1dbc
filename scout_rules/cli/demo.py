"""The command that shows what a check finds."""

import sys

import click
from rich.text import Text

from scout_rules import conformance
from scout_rules.cli import common
from scout_rules.cli.progress import progress_bar
from scout_rules.conformance.demo import DemoEngine
from scout_rules.conformance.reports.replay_command import ReplayCommand
from scout_rules.conformance.reports.text import report_lines
from scout_rules.findings.text import wrapped

_FOUND = "That is the planted bug. To check your own engine, start with: scout-rules init --help"
_NOT_FOUND = "The planted bug was not found alone."


@click.command()
def demo() -> None:
    """Check a bundled engine that has a planted bug, and show the report."""
    common.show([*wrapped("Checking an engine that has one planted bug, in its scoring."), Text()])
    with progress_bar() as progress:
        report = conformance.check(
            DemoEngine(), seed=1, budget=5000, clauses=["END", "SCORE"], progress=progress
        )
    replay = ReplayCommand([sys.executable, "-m", DemoEngine.__module__])
    common.show(report_lines(report, replay))
    is_found = [finding.clause for finding in report.findings] == ["SCORE-4"]
    common.show([Text(), *wrapped(_FOUND if is_found else _NOT_FOUND)])
    sys.exit(0 if is_found else 1)
