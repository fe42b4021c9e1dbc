"""What `--replay` takes: records, folders of them, and the JSON reports of earlier runs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from scout_rules.cli import common
from scout_rules.cli.common import BadInput
from scout_rules.findings.stored import Stored, stored_findings
from scout_rules.formats.errors import FormatError
from scout_rules.formats.reading import all_read, read_documents
from scout_rules.rules.position import EmptiedTable

_SUFFIXES = (".json", ".txt")


def files_in(paths: Iterable[str]) -> list[str]:
    """Each file once, with a folder's records in place of the folder."""
    files = []
    for path in paths:
        if not (found := files_at(path)):
            raise BadInput(f"{path} holds no record: none of its files ends in .json or .txt")
        files += found
    return [*dict.fromkeys(files)]


def files_at(path: str) -> list[str]:
    if path == "-" or not Path(path).is_dir():
        return [path]
    return [
        str(file)
        for file in sorted(Path(path).iterdir())
        if file.suffix.lower() in _SUFFIXES and file.is_file() and not file.name.startswith(".")
    ]


def read_all(files: Iterable[str], reading: EmptiedTable | None) -> dict[str, Stored]:
    """By the name that the report gives each. A fault of the dealer has no record."""
    return dict(named for file in files for named in _read(file, reading))


def _read(file: str, reading: EmptiedTable | None) -> Iterator[tuple[str, Stored]]:
    label, content = common.label(file), common.read_bytes(file)
    try:
        findings = stored_findings(content)
        if findings is None:
            findings = _games(content, reading)
    except FormatError as error:
        raise BadInput(f"{label}: {error}") from None
    for name, finding in findings.items():
        yield f"{label}, {name}" if name else label, finding


def _games(content: bytes, reading: EmptiedTable | None) -> dict[str, Stored]:
    """A file's only game needs no name of its own."""
    records = [document.record for document in all_read(read_documents(content, reading))]
    return {
        f"game {number}" if len(records) > 1 else "": Stored(next(iter(each.clauses), None), each)
        for number, each in enumerate(records, 1)
    }
