"""Reading a record in either form, and remembering where each part of it stood."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from attrs import field, frozen

from scout_rules.formats.decoding import decode
from scout_rules.formats.errors import FormatError, Place, quoted
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.json.stored import from_json
from scout_rules.formats.json.text import line_in_json
from scout_rules.formats.notation.reader import TextReader
from scout_rules.formats.record import Record
from scout_rules.rules.position import EmptiedTable

_JSON_OPENING = re.compile(r'^[ \t]*+\{\s*+"', re.MULTILINE)
_LOOK_AHEAD = 2**16


@frozen
class Document:
    record: Record
    line_of: Callable[[Place], int | None] = lambda _: None
    remarks: Mapping[Place, str] = field(factory=dict)
    """For a move that names cards that are not there: what is there."""
    notation: str | None = None
    """The text, if it was in the notation."""


def read_document(source: str | bytes, emptied_table: EmptiedTable | None = None) -> Document:
    text = _unfenced(decode(source))
    if len(text) < 4096 and re.fullmatch(r"[^\n]*\.(txt|json)", text):
        raise FormatError(
            f"expected the contents of a file, but {quoted(text)} looks like its name"
        )
    if re.match(r'\s*+(\{|\[\s*[{\["\d\]])', text):
        return Document(from_json(text, Record), partial(line_in_json, text))
    reader = TextReader(GameSoFar(emptied_table=emptied_table or "ends"))
    try:
        return Document(reader.read(text), reader.line_of, reader.remarks, text)
    except FormatError:
        if ("rounds", 0) not in reader.lines:
            _check_for_late_json(text[:_LOOK_AHEAD])
        raise


def _check_for_late_json(text: str) -> None:
    if opening := _JSON_OPENING.search(text):
        line = text.count("\n", 0, opening.start()) + 1
        first = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
        raise FormatError(
            f'JSON starts on line {line} and nothing may come before it: a title goes in "name"',
            first,
        ) from None


def _unfenced(text: str) -> str:
    """Without the Markdown fence that a bug report puts round it. Lines keep their numbers."""
    opening, body = re.match(r"(\s*+)```\w*+[ \t]*+(?=\n)", text), text.rstrip()
    if opening and body.endswith("\n```"):
        return opening[1] + body[opening.end() : -3]
    return text


def read_record(source: str | bytes) -> Record:
    """Read the contents of a file: JSON or the text notation. Raises `FormatError`."""
    return read_document(source).record
