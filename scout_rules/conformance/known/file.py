"""The known-failures file, read and written. spec/reports.md defines its two formats."""

import string
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import quote, unquote

from attrs import Factory, define

from scout_rules.clauses.text import clause as find_clause
from scout_rules.findings.report import KnownFault
from scout_rules.formats.decoding import check_length, decode, lines_of
from scout_rules.formats.errors import FormatError, printable, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.lines import HASH
from scout_rules.formats.notation.reader import read_notation
from scout_rules.formats.notation.words import read_integer
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.record import Record
from scout_rules.rules.setup import PLAYER_COUNTS

_HEADING = """\
format: 2
# Faults that are not mended yet, for `scout-rules check --known-failures`. Each has its clause, the
# signs by which a run knows it, and a record that shows it. When one is mended, delete its lines.
"""
_COMMENT_ADVICE = 'start a comment with "#"'
# Whatever else a sign holds is written as in a URL, so that a sign is always one word.
_SAFE_IN_SIGNS = "".join(set(string.punctuation) - set("#%"))


def read_known_failures(source: str | bytes) -> dict[str, tuple[int, ...]] | tuple[KnownFault, ...]:
    """Read the contents of a known-failures file, for `check`. Raises `FormatError`.

    Format 1 gives the player counts by clause, and format 2 gives the faults.
    """
    reader = _Reader(decode(source, may_be_empty=True))
    if reader.format == 1:
        return _counts_by_clause(reader.entries)
    return tuple(map(_fault, reader.entries))


def known_failures_text(faults: Iterable[KnownFault]) -> str:
    """The contents of a known-failures file of format 2."""
    return updated_text("", list(faults))


def updated_text(earlier: str | bytes, faults: Sequence[KnownFault]) -> str:
    """A file of format 2, edited to list just these faults. Every other line stays as it is.

    One of format 1 is no start for it.
    """
    text = decode(earlier, may_be_empty=True).strip()
    if _Reader(text).format == 1:
        text = _HEADING.strip()
    entries = [(entry, _fault(entry)) for entry in _Reader(text).entries]
    dropped = {number for entry, fault in entries if fault not in faults for number in entry.lines}
    lines = [
        line
        for number, line in enumerate(text.split("\n"), 1)
        if number not in dropped and (line.strip() or number + 1 not in dropped)
    ]
    kept = [fault for _, fault in entries]
    lines += [line for fault in faults if fault not in kept for line in _fault_lines(fault)]
    return "\n".join(lines) + "\n"


def _fault_lines(fault: KnownFault) -> Iterator[str]:
    yield ""
    entry = " ".join([fault.clause, *map(str, fault.players)])
    yield f"{entry}  # {printable(fault.message)}" if fault.message else entry
    for sign in fault.signs:
        yield f"  sign: {quote(sign, _SAFE_IN_SIGNS, errors='surrogatepass')}"
    if fault.record:
        for line in to_text(fault.record).strip().split("\n"):
            yield f"  | {line}".rstrip()


@define
class _Entry:
    lines: list[int]
    """Their numbers in the file. A comment on a line of its own is no part of an entry."""
    clause: str
    players: tuple[int, ...]
    comment: str
    signs: list[str] = Factory(list)
    record_lines: dict[int, str] = Factory(dict)
    """By their number in the file."""


class _Reader:
    def __init__(self, text: str) -> None:
        self.format = 1
        self.entries: list[_Entry] = []
        for number, line in lines_of(text):
            with _blaming(number):
                self._read(number, line.strip())

    def _read(self, number: int, line: str) -> None:
        if line.startswith("|"):
            self._continued(number, "a record").record_lines[number] = line.removeprefix("|")
            return
        code, *comment = HASH.split(line, 1)
        words = fold(check_length(code)).replace(",", " ").replace(":", " ").split()
        match words:
            case ["format", *rest]:
                self._set_format(read_integer(" ".join(rest)))
            case ["sign", *_]:
                self._continued(number, "a sign").signs.append(_sign(code))
            case [clause, *counts]:
                clause_id, players = find_clause(clause).id, tuple(map(_count, counts))
                self.entries.append(_Entry([number], clause_id, players, "".join(comment).strip()))

    def _set_format(self, number: int) -> None:
        if number not in (1, 2):
            raise FormatError(f"this version of scout-rules reads formats 1 and 2, not {number}")
        if self.entries and number != self.format:
            raise FormatError(f"the lines above are of format {self.format}; a file has only one")
        self.format = number

    def _continued(self, number: int, what: str) -> _Entry:
        if self.format == 1:
            raise FormatError(f'{what} needs the line "format: 2" at the top of the file')
        if not self.entries:
            raise FormatError(f"{what} must come after the line that names its clause")
        self.entries[-1].lines.append(number)
        return self.entries[-1]


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except LookupError as error:
        raise FormatError(f"{error}; {_COMMENT_ADVICE}", line) from None
    except FormatError as error:
        raise FormatError(error.reason, line) from None


def _count(word: str) -> int:
    if word not in map(str, PLAYER_COUNTS):
        raise FormatError(f"{quoted(word)} is not 2, 3, 4 or 5 players; {_COMMENT_ADVICE}")
    return int(word)


def _sign(code: str) -> str:
    words = code.partition(":")[2].split()
    if len(words) != 1:
        raise FormatError('"sign:" takes one word, as --write-known wrote it')
    return unquote(words[0])


def _counts_by_clause(entries: Sequence[_Entry]) -> dict[str, tuple[int, ...]]:
    """A line with no count stands for any, whatever other lines say."""
    counts: dict[str, set[int]] = {}
    for entry in entries:
        counts.setdefault(entry.clause, set()).update(entry.players)
    for entry in entries:
        if not entry.players:
            counts[entry.clause].clear()
    return {clause: tuple(sorted(players)) for clause, players in counts.items()}


def _fault(entry: _Entry) -> KnownFault:
    if not entry.signs:
        raise FormatError(
            f'{entry.clause} has no "sign:" line, and in format 2 a clause alone names no fault: '
            "write the entry with --write-known",
            entry.lines[0],
        )
    record = _record(entry.record_lines) if entry.record_lines else None
    return KnownFault(entry.clause, tuple(entry.signs), entry.players, record, entry.comment)


def _record(lines: dict[int, str]) -> Record:
    numbers = [*lines]
    try:
        return read_notation("\n".join(lines.values()))
    except FormatError as error:
        line = numbers[min(error.line or 1, len(numbers)) - 1]
        raise FormatError(error.reason, line, clause=error.clause) from None
