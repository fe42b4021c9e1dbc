"""From the bytes that people save to text with plain line ends."""

import json
import re
from collections.abc import Iterator

from scout_rules.formats.errors import FormatError

MOST_BYTES = 64 * 2**20
MOST_LINES = 1_000_000
LONGEST_LINE = 10_000
_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)  # As in a bug report.


def decode(source: str | bytes, may_be_empty: bool = False) -> str:
    if not isinstance(source, str | bytes):
        raise TypeError(f"expected the contents of a file, not a {type(source).__name__}")
    if len(source) > MOST_BYTES:
        raise FormatError(f"the input is larger than the limit of {MOST_BYTES // 2**20} MiB")
    try:
        text = source if isinstance(source, str) else source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        raise _not_text(error.object[: error.start].decode(error.encoding, "replace")) from None
    if "\x00" in text:
        raise _not_text(text.partition("\x00")[0])
    # Ctrl-Z ends a file that was joined by the Windows `copy` command.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    text = _FENCE.sub("", text)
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


def _not_text(before: str) -> FormatError:
    line = len(f"{before}.".splitlines())
    return FormatError("this is not plain text in UTF-8: save it as that", line)
