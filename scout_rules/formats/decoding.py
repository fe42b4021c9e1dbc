"""From the bytes that people save to text with plain line ends."""

import codecs
from collections.abc import Iterator

from scout_rules.formats.errors import FormatError

MOST_BYTES = 64 * 2**20
MOST_LINES = 1_000_000
LONGEST_LINE = 10_000

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(source: str | bytes, may_be_empty: bool = False) -> str:
    if not isinstance(source, str | bytes):
        raise TypeError(f"expected the contents of a file, not a {type(source).__name__}")
    if len(source) > MOST_BYTES:
        raise FormatError(f"the input is larger than the limit of {MOST_BYTES // 2**20} MiB")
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


def _decode_bytes(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None:
        # Without a mark, UTF-16 shows in the zero byte of every ASCII character.
        even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
        encoding = "utf-16-le" if odd > even else "utf-16-be" if even > odd else "utf-8"
        if max(even, odd) < len(data[:4096]) // 8:
            encoding = "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        line = before.count("\n") + before.count("\r") - before.count("\r\n") + 1
        raise FormatError(f"this is not valid {encoding.upper()}: save it as UTF-8", line) from None
