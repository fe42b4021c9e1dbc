"""The commands that give an adapter: one to fill in, and the reference engine's."""

from importlib.resources import files

import click

from scout_rules import conformance
from scout_rules.cli import common, outputs
from scout_rules.rules.position import EmptiedTable

_TEMPLATES = {"python": "py", "javascript": "mjs", "typescript": "mjs", "go": "go", "rust": "rs"}


@click.command()
@click.argument("language", type=click.Choice([*_TEMPLATES], case_sensitive=False))
@outputs.output_option
def init(language: str, output: str) -> None:
    """Write an adapter to fill in.

    For example: scout-rules init python --output adapter.py
    """
    template = files(conformance) / "templates" / f"adapter.{_TEMPLATES[language]}.txt"
    outputs.write_new(output, template.read_text(encoding="utf-8"))


@click.command()
@common.reading_option
def serve(reading: EmptiedTable | None) -> None:
    """Run the reference engine, speaking the protocol."""
    common.check_standard_input()
    conformance.serve(conformance.ReferenceEngine(reading or "ends"))
