"""An adapter as a child process, with bounded time and memory whatever it does.

Pipes are read by threads, because Windows cannot poll them.
"""

import json
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from typing import cast

from scout_rules.conformance.adapter.process_tree import Family
from scout_rules.conformance.protocol.replies import parse_reply
from scout_rules.conformance.protocol.requests import Message
from scout_rules.conformance.protocol.trouble import (
    CannotStart,
    EndlessLine,
    Exited,
    NoReply,
    NotUtf8,
    Trouble,
)
from scout_rules.formats.errors import excerpt

TIMEOUT = 10.0
LONGEST_LINE = 16 * 2**20
_LOG_LINES, _LOG_WIDTH = 8, 300
_GRACE = 1.0
_NOT_READING = "The adapter is not reading its input: read one line for each request."


class ProcessLink:
    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = list(command), timeout
        self._adapter: _Adapter | None = None
        self._log: deque[str] = deque(maxlen=_LOG_LINES)
        self._hello: Message | None = None
        self._last_id = 0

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
        except Trouble:
            self._stop(0)
            raise

    def log(self) -> tuple[str, ...]:
        return tuple(self._log.copy())

    def close(self) -> None:
        self._stop(_GRACE)

    def _stop(self, grace: float) -> None:
        adapter, self._adapter = self._adapter, None
        if adapter:
            adapter.stop(grace)


class _Adapter:
    """One life of the process."""

    def __init__(self, command: list[str], log: deque[str]) -> None:
        self._log, self._family = log, Family()
        try:
            # `which` finds npx.cmd and its like on Windows.
            self._process = self._family.start(
                [shutil.which(command[0]) or command[0], *command[1:]]
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise CannotStart(tuple(command), cause) from None
        self._requests: SimpleQueue[Message | None] = SimpleQueue()
        self._replies: SimpleQueue[Message | Trouble | None] = SimpleQueue()
        self._hint = ""
        self._is_writing = self._is_stopped = False
        jobs = (self._converse, self._drain_errors)
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def ask(self, request: Message, timeout: float) -> Message:
        self._hint = ""
        self._requests.put(request)
        reply = self._wait(timeout, request["op"])
        if reply is None:
            raise self._exited(request["op"])
        if isinstance(reply, Trouble):
            raise reply
        return reply

    def _wait(self, timeout: float, op: str) -> Message | Trouble | None:
        """In short spells, to notice Ctrl-C on Windows and an exit that leaves the pipe open."""
        has_exited = False
        while timeout > 0:
            with suppress(Empty):
                return self._replies.get(timeout=min(timeout, 0.25))
            if has_exited:
                return None
            timeout, has_exited = timeout - 0.25, self._process.poll() is not None
        if self._is_writing:
            return NoReply(op, _NOT_READING)
        return NoReply(op, self._hint) if self._hint else NoReply(op)

    def _exited(self, op: str) -> Trouble:
        try:
            status = self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            status = None
        return Exited(op, status, self._hint) if self._hint else Exited(op, status)

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, cast(BufferedReader, self._process.stdout)
        assert stdin is not None
        with suppress(OSError), stdout, stdin:
            while (request := self._requests.get()) is not None:
                try:
                    self._is_writing = True
                    stdin.write(json.dumps(request, separators=(",", ":")).encode() + b"\n")
                    stdin.flush()
                    self._is_writing = False
                    self._replies.put(self._read_reply(stdout, request["id"]))
                except OSError:
                    self._replies.put(None)
            stdin.close()
            # Whatever the adapter says as it stops must not block it.
            while stdout.read1(2**16) and not self._is_stopped:
                pass

    def _read_reply(self, stdout: BufferedReader, wanted: int) -> Message | Trouble | None:
        while not self._is_stopped and (line := stdout.readline(LONGEST_LINE + 1)):
            if len(line) > LONGEST_LINE:
                return EndlessLine(LONGEST_LINE)
            message = _parse(line)
            if message is None or message.get("op") is not None:
                self._note(line, message)
            elif type(message.get("id")) is not int or message["id"] != wanted:
                sent = excerpt(json.dumps(message.get("id")))
                self._note(line, None)
                self._hint = (
                    f'It wrote an object with "id" {sent}: copy the request\'s id, {wanted}.'
                )
            elif not _is_utf8(line):
                return NotUtf8()
            else:
                return message
        return None

    def _note(self, line: bytes, echoed: Message | None) -> None:
        self._log.append(_text(line))
        if echoed is not None:
            self._hint = self._hint or 'It wrote an object with an "op": a reply has none.'
        elif not self._hint and (b'"id"' in line or b"'id'" in line or line.strip() == b"{"):
            self._hint = "It wrote what may be a reply, but is not JSON on one line of its own."

    def _drain_errors(self) -> None:
        stderr = cast(BufferedReader, self._process.stderr)
        with stderr:
            unfinished = b""
            while not self._is_stopped and (chunk := stderr.read1(2**16)):
                *lines, unfinished = (unfinished + chunk).rsplit(b"\n", _LOG_LINES + 1)
                self._log.extend(_text(line) for line in lines[-_LOG_LINES:] if line.strip())
                unfinished = unfinished[: _LOG_WIDTH + 1]
            if unfinished.strip():
                self._log.append(_text(unfinished))

    def stop(self, grace: float) -> None:
        try:
            self._requests.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)
        finally:
            self._family.end(self._process)
            for thread in self._threads:
                thread.join(_GRACE)
            self._is_stopped = True


def _parse(line: bytes) -> Message | None:
    text = line.decode("utf-8-sig", "replace").lstrip()
    try:
        message: Message | None = parse_reply(text) if text.startswith("{") else None
    except (ValueError, RecursionError):
        return None
    return message


def _is_utf8(line: bytes) -> bool:
    return line.isascii() or line.decode("utf-8", "replace").encode() == line


def _text(line: bytes) -> str:
    return excerpt(line[: _LOG_WIDTH + 1].decode("utf-8", "replace").rstrip(), _LOG_WIDTH)
