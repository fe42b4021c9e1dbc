"""The last lines that an adapter has logged, in bounded memory."""

from collections import deque

from scout_rules.formats.errors import excerpt

_MOST_LINES, _WIDTH = 8, 300


class Log:
    def __init__(self) -> None:
        self._lines: deque[bytes] = deque(maxlen=_MOST_LINES)
        self._unfinished = b""

    def add(self, line: bytes) -> None:
        if line.strip():
            self._lines.append(line[: _WIDTH + 1])

    def add_errors(self, chunk: bytes) -> None:
        """Standard error comes in pieces, which need not end with a line."""
        *lines, unfinished = (self._unfinished + chunk).rsplit(b"\n", _MOST_LINES + 1)
        self._unfinished = unfinished[: _WIDTH + 1]
        for line in lines[-_MOST_LINES:]:
            self.add(line)

    def end_line(self) -> None:
        self.add_errors(b"\n")

    def clear(self) -> None:
        self._lines.clear()

    def lines(self) -> tuple[str, ...]:
        texts = (line.decode("utf-8", "replace").rstrip() for line in self._lines.copy())
        return tuple(excerpt(text, _WIDTH) for text in texts)
