"""A report on disk is this run's: however the run ends, the last one's green report is gone."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import click

from scout_rules.cli import outputs
from scout_rules.cli.common import BadInput
from scout_rules.cli.outputs import REPORT
from scout_rules.findings.report import Report


class ReportingCommand(click.Command):
    """It replaces earlier reports by unfinished ones before anything can fail, even an option."""

    def report_forms(self, report: Report) -> dict[str, str]:
        """By option, the text that it writes."""
        return {"json_path": report.to_json()}

    def files_read(self, given: dict[str, list[str]]) -> list[str]:
        return given["paths"]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given, help_option = self._words_by_option(ctx, args), self.get_help_option(ctx)
        if not (help_option and help_option.name in given):
            for option, text in self.report_forms(Report(cut_short=True)).items():
                for path in given[option]:
                    if not any(outputs.is_same_file(path, each) for each in self.files_read(given)):
                        _replace(path, text)
        return super().parse_args(ctx, args)

    def _words_by_option(self, ctx: click.Context, args: list[str]) -> dict[str, list[str]]:
        lenient = click.Context(
            self,
            parent=ctx.parent,
            resilient_parsing=True,
            ignore_unknown_options=True,
            allow_interspersed_args=ctx.allow_interspersed_args,
        )
        given: dict[str, list[str]] = defaultdict(list)
        for option, value in self.make_parser(lenient).parse_args([*args])[0].items():
            values = value if isinstance(value, list | tuple) else [value]
            given[option] = [each for each in values if isinstance(each, str)]
        return given


def _replace(path: str, text: str) -> None:
    with suppress(OSError):
        if path != "-" and Path(path).is_file() and outputs.is_replaceable(Path(path), REPORT):
            try:
                outputs.write(path, text)
            except BadInput:
                Path(path).unlink()
