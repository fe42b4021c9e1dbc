"""From the bytes that people save to text with plain line ends."""

import json
import re
from collections.abc import Iterator

from scout_rules.formats.errors import FormatError

MOST_BYTES = 64 * 2**20
MOST_LINES = 1_000_000
LONGEST_LINE = 10_000

# `detect_encoding` reads a byte-order mark, or the zero byte of an ASCII character in UTF-16. A
# file with no mark may begin with a title in any script, so it is shown the first line end.
_FIRST_LINE_IN_UTF_16 = re.compile(
    rb"""\A(?!\xff\xfe|\0\0)       # no mark that this would hide,
    (?!(?:[^\0\n]*+\n){4})         # and not lines of UTF-8 with UTF-16 added to them
    (?:..){0,2000}?(?=[\r\n]\0|\0[\r\n])""",
    re.DOTALL | re.VERBOSE,
)

# What people save a game as by mistake, and how such a file begins.
_OTHER_KINDS = {
    "an RTF file": rb"\{\\rtf",
    "a Word, Excel or other zipped file": rb"PK\x03\x04",
    "a Word or Excel file": rb"\xd0\xcf\x11\xe0",
    "a PDF file": rb"%PDF-",
    "a web page": rb"(?i)\s*+<(!doctype html|html)",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a compressed file": rb"\x1f\x8b",
}


def decode(source: str | bytes, may_be_empty: bool = False) -> str:
    if not isinstance(source, str | bytes):
        raise TypeError(f"expected the contents of a file, not a {type(source).__name__}")
    if len(source) > MOST_BYTES:
        raise FormatError(f"the input is larger than the limit of {MOST_BYTES // 2**20} MiB")
    _check_kind(source[:100].encode(errors="replace") if isinstance(source, str) else source)
    text = source if isinstance(source, str) else _decode_bytes(source)
    # Ctrl-Z ends a file that was joined by the Windows `copy` command.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise FormatError("this is not text, or it mixes encodings: save it as UTF-8", line)
    if not text.strip() and not may_be_empty:
        raise FormatError("the input is empty")
    return text


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    if text.count("\n", 0, -1) >= MOST_LINES:
        raise FormatError(f"the input is longer than the limit of {MOST_LINES:,} lines")
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def check_length(code: str) -> str:
    if len(code) > LONGEST_LINE:
        raise FormatError(f"the line is longer than the limit of {LONGEST_LINE:,} characters")
    return code


def _check_kind(data: bytes) -> None:
    for kind, opening in _OTHER_KINDS.items():
        if re.match(opening, data):
            raise FormatError(f"this is {kind}, not plain text: save the game as a .txt file")


def _decode_bytes(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(_FIRST_LINE_IN_UTF_16.sub(b"", data)))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        line = len(re.split(r"\r\n?|\n", before))
        reason = f"this is not valid {error.encoding.upper()}: save it as UTF-8"
        raise FormatError(reason, line) from None
