"""Reading the records in a file, in either form, and remembering where each part stood."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from attrs import field, frozen

from scout_rules.formats.decoding import decode
from scout_rules.formats.errors import FormatError, Place, quoted
from scout_rules.formats.json.stored import from_data
from scout_rules.formats.json.text import line_in_json, parse_json, values_in
from scout_rules.formats.notation.lines import Line, read_lines
from scout_rules.formats.notation.reader import TextReader
from scout_rules.formats.record import Record
from scout_rules.formats.tidying.games import games_in
from scout_rules.formats.tidying.page import tidied
from scout_rules.rules.position import EmptiedTable

_JSON_AT_START = re.compile(r'\s*+(\{|\[\s*[{\["\]]|\[\s*\d+\s*(,|\]\s*\Z))')


@frozen
class Document:
    """A record, and what is known of the text that it was read from."""

    record: Record
    line_of: Callable[[Place], int | None] = lambda _: None
    remarks: Mapping[Place, str] = field(factory=dict)
    """For a move that names cards that are not there: what is there."""
    lines: Mapping[int, str] = field(factory=dict)
    """By number, as they were typed, if it was in the text notation."""
    read_as: Mapping[int, str] = field(factory=dict)
    """By number, how each line in an everyday form was read."""


def read_record(source: str | bytes) -> Record:
    """Read the contents of a file: JSON or the text notation. Raises `FormatError`."""
    return read_document(source).record


def read_records(source: str | bytes) -> tuple[Record, ...]:
    """Like `read_record`, for a file that may hold several games."""
    return tuple(document.record for document in all_read(read_documents(source)))


def read_document(source: str | bytes, emptied_table: EmptiedTable | None = None) -> Document:
    first, *others = all_read(read_documents(source, emptied_table))
    if others:
        raise FormatError(f"expected one game, but the input holds {len(others) + 1}")
    return first


def all_read(games: Sequence[Document | FormatError]) -> list[Document]:
    """Raises the first error, if there is one."""
    for game in games:
        if isinstance(game, FormatError):
            raise game
    return [game for game in games if isinstance(game, Document)]


def read_documents(
    source: str | bytes, emptied_table: EmptiedTable | None = None
) -> list[Document | FormatError]:
    """Each game in a file, or why it cannot be read. There is always at least one."""
    try:
        text = decode(source)
        if len(text) < 4096 and re.fullmatch(r"[^\n]*\.(txt|jsonl?)", text):
            reason = f"expected the contents of a file, but {quoted(text)} looks like its name"
            raise FormatError(reason)
        if _JSON_AT_START.match(text):
            return [_from_json(*value) for value in values_in(text)]
        lines = [*read_lines(text)]
        page = {line.number: line.text for line in lines}
        return [_from_notation(game, page, emptied_table or "ends") for game in games_in(lines)]
    except FormatError as error:
        return [error]


def _from_json(text: str, lines_before: int) -> Document | FormatError:
    def line_of(place: Place) -> int:
        return lines_before + line_in_json(text, place)

    try:
        return Document(from_data(parse_json(text), Record), line_of)
    except FormatError as error:
        return error.on_line(lines_before + error.line if error.line else line_of(error.place))


def _from_notation(
    game: Sequence[Line], page: Mapping[int, str], reading: EmptiedTable
) -> Document | FormatError:
    try:
        lines = tidied(game)
        reader = TextReader(lines, reading)
        record = reader.read()
    except FormatError as error:
        return error
    typed, read_as = {line.number: page[line.number] for line in game}, {}
    for number, own in groupby(lines, key=lambda line: line.number):
        if (words := "; ".join(line.text for line in own)) != typed.get(number, words):
            read_as[number] = words
    return Document(record, reader.source.line_of, reader.source.remarks, typed, read_as)
