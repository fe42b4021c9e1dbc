"""The command that writes the test vectors."""

from pathlib import Path

import click

from scout_rules import conformance
from scout_rules.cli import common, outputs
from scout_rules.cli.common import BadInput
from scout_rules.findings.text import wrapped
from scout_rules.formats.json.stored import to_json
from scout_rules.rules.position import EmptiedTable


@click.command()
@common.reading_option
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def vectors(folder: Path, reading: EmptiedTable | None) -> None:
    """Write the test vectors to DIR, as JSON records. No file is overwritten."""
    records = conformance.vectors(reading or "ends")
    texts = {folder / f"{name}.json": f"{to_json(record)}\n" for name, record in records.items()}
    with outputs.writing(str(folder)):
        for path, text in texts.items():
            if path.exists() and path.read_bytes() != text.encode():
                raise BadInput(f"{path} exists and differs. Remove it, or choose an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        if not path.exists():
            outputs.write_new(str(path), text)
    common.show(wrapped(f"Wrote {len(texts)} vectors to {folder}."))
