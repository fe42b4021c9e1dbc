"""Reading a record in either form, and remembering where each part of it stood."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from attrs import field, frozen

from scout_rules.formats.decoding import decode
from scout_rules.formats.errors import FormatError, Place, quoted
from scout_rules.formats.json_text import line_in_json
from scout_rules.formats.record import Record
from scout_rules.formats.sitting import Sitting
from scout_rules.formats.stored import from_json
from scout_rules.formats.text_reader import TextReader
from scout_rules.rules.position import EmptiedTable

_JSON_OPENING = re.compile(r'^[ \t]*+\{\s*+"', re.MULTILINE)


@frozen
class Document:
    record: Record
    line_of: Callable[[Place], int | None] = lambda _: None
    remarks: Mapping[Place, str] = field(factory=dict)
    """For a move that names cards that are not there: what is there."""
    notation: str | None = None
    """The text, if it was in the notation."""


def read_document(source: str | bytes, emptied_table: EmptiedTable | None = None) -> Document:
    text = decode(source)
    if len(text) < 4096 and re.fullmatch(r"[^\n]*\.(txt|json)", text):
        raise FormatError(
            f"expected the contents of a file, but {quoted(text)} looks like its name"
        )
    if re.match(r'\s*+(\{|\[\s*[{\["\d\]])', text):
        return Document(from_json(text, Record), partial(line_in_json, text))
    if opening := _JSON_OPENING.search(text):
        line = text.count("\n", 0, opening.start()) + 1
        first = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
        raise FormatError(
            f'JSON starts on line {line} and nothing may come before it: a title goes in "name"',
            first,
        )
    reader = TextReader(Sitting(emptied_table=emptied_table or "ends"))
    return Document(reader.read(text), reader.line_of, reader.remarks, text)


def read_record(source: str | bytes) -> Record:
    """Read the contents of a file: JSON or the text notation. Raises `FormatError`."""
    return read_document(source).record
