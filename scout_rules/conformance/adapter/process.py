"""An adapter as a child process, with bounded time and memory whatever it does."""

import json
import time
from collections import deque
from collections.abc import Callable, Sequence

from scout_rules.conformance.adapter.log import Log
from scout_rules.conformance.adapter.pipes import pipes_of
from scout_rules.conformance.adapter.process_tree import ProcessTree
from scout_rules.conformance.protocol.errors import (
    AdapterError,
    CannotStart,
    EndlessLine,
    Exited,
    NoReply,
    NotUtf8,
)
from scout_rules.conformance.protocol.replies import parse_reply
from scout_rules.conformance.protocol.requests import Message
from scout_rules.formats.errors import excerpt

TIMEOUT = 10.0
LONGEST_LINE = 16 * 2**20
TIME_TO_FINISH = 5.0
"""Seconds to exit at the end of input, and as many again once it is asked to stop."""
_MOMENT, _SPELL = 1.0, 0.25
_NOT_READING = "The adapter is not reading its input: read one line for each request."
_NOT_ONE_LINE = "It wrote what may be a reply, but is not JSON on one line of its own."
_ECHOED = 'It wrote an object with an "op": a reply has none.'

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class ProcessLink:
    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = list(command), timeout
        self._adapter: _Adapter | None = None
        self._log = Log()
        self._hello: Message | None = None
        self._last_id = 0
        self._exits_by_itself = True

    def ask(self, request: Message) -> Message:
        if request["op"] in ("deal", "shuffle"):
            self._log.clear()
        if self._adapter is None:
            self._adapter = _Adapter(self._command, self._log)
            if self._hello:
                self.ask(self._hello)
        if request["op"] == "hello":
            self._hello = request
        self._last_id += 1
        try:
            return self._adapter.ask({"id": self._last_id, **request}, self._timeout)
        except AdapterError:
            adapter, self._adapter = self._adapter, None
            adapter.stop(to_exit=0, after_signal=_MOMENT)
            raise

    def log(self) -> tuple[str, ...]:
        return self._log.lines()

    def close(self) -> None:
        adapter, self._adapter = self._adapter, None
        if adapter is None:
            return
        # One that has ignored the end of its input once, or may be hung, is not worth the wait.
        is_worth_waiting = self._exits_by_itself and not adapter.owes_reply
        to_exit = TIME_TO_FINISH if is_worth_waiting else _MOMENT
        self._exits_by_itself = adapter.stop(to_exit, after_signal=TIME_TO_FINISH)


class _Adapter:
    """One life of the process."""

    def __init__(self, command: list[str], log: Log) -> None:
        try:
            self._tree = ProcessTree(command)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise CannotStart(tuple(command), cause) from None
        self._process, self._log = self._tree.root, log
        self._pipes = pipes_of(self._process, log.add_errors)
        self._lines: deque[bytes] = deque()
        self._unfinished = bytearray()
        self._has_ended = self.owes_reply = False
        self._hint = ""

    def ask(self, request: Message, timeout: float) -> Message:
        self._hint, self.owes_reply = "", True
        self._pipes.send(_encode(request).encode() + b"\n")
        deadline = time.monotonic() + timeout
        while True:
            while not self._lines:
                self._read(request["op"], deadline)
            if reply := self._reply_in(self._lines.popleft(), request["id"]):
                self.owes_reply = False
                return reply

    def _read(self, op: str, deadline: float) -> None:
        """For a short spell, to notice Ctrl-C on Windows and an exit that leaves the pipe open."""
        if self._has_ended:
            raise self._exited(op)
        left = deadline - time.monotonic()
        if left <= 0:
            advice = _NOT_READING if self._pipes.is_writing else self._hint
            raise NoReply(op, advice) if advice else NoReply(op)
        chunk = self._pipes.receive(min(left, _SPELL))
        if chunk is None and self._process.poll() is not None:
            chunk = self._pipes.receive(_SPELL) or b""
        if chunk is not None:
            self._has_ended = not chunk
            self._split(chunk or b"\n")

    def _split(self, chunk: bytes) -> None:
        *lines, rest = chunk.split(b"\n")
        if lines and self._unfinished:
            lines[0] = bytes(self._unfinished) + lines[0]
            self._unfinished.clear()
        self._unfinished += rest
        self._lines.extend(lines)
        if len(self._unfinished) > LONGEST_LINE:
            raise EndlessLine(LONGEST_LINE)

    def _reply_in(self, line: bytes, wanted: int) -> Message | None:
        """Any other line is the engine's logging, but may show why no reply comes."""
        message = _parse(line)
        if message is None:
            if b'"id"' in line or b"'id'" in line or line.strip() == b"{":
                self._hint = self._hint or _NOT_ONE_LINE
        elif message.get("op") is not None:
            self._hint = self._hint or _ECHOED
        elif type(message.get("id")) is not int or message["id"] != wanted:
            sent = excerpt(json.dumps(message.get("id")))
            self._hint = f'It wrote an object with "id" {sent}: copy the request\'s id, {wanted}.'
        elif _is_utf8(line):
            return message
        else:
            raise NotUtf8
        self._log.add(line)
        return None

    def _exited(self, op: str) -> Exited:
        self._wait_for_exit(_MOMENT)
        status = self._process.poll()
        return Exited(op, status, self._hint) if self._hint else Exited(op, status)

    def stop(self, to_exit: float, after_signal: float) -> bool:
        """End its input, then ask it to stop, then kill. Returns whether the first was enough."""
        try:
            self._pipes.end_input()
            self._wait_for_exit(to_exit)
            has_exited = self._process.poll() is not None
            self._wait_until(self._tree.terminate(), after_signal)
            return has_exited
        finally:
            self._tree.kill()
            self._pipes.close()
            self._log.end_line()

    def _wait_for_exit(self, seconds: float) -> None:
        self._wait_until(lambda: self._process.poll() is not None, seconds)

    def _wait_until(self, is_done: Callable[[], bool], seconds: float) -> None:
        """Whatever the adapter writes meanwhile is read, so that it is not blocked."""
        deadline = time.monotonic() + seconds
        while not is_done() and time.monotonic() < deadline:
            self._pipes.receive(0.005)


def _parse(line: bytes) -> Message | None:
    text = line.decode("utf-8", "replace").removeprefix("\ufeff").lstrip()
    try:
        message: Message | None = parse_reply(text) if text.startswith("{") else None
    except (ValueError, RecursionError):
        return None
    return message


def _is_utf8(line: bytes) -> bool:
    return line.isascii() or line.decode("utf-8", "replace").encode() == line
