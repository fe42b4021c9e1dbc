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

from scout_rules.conformance.adapter.process_tree import ProcessTree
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
TIME_TO_FINISH = 5.0
"""Seconds to exit at the end of input, and as many again after SIGTERM."""
_MOMENT = 1.0
_NOT_READING = "The adapter is not reading its input: read one line for each request."


class ProcessLink:
    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = list(command), timeout
        self._adapter: _Adapter | None = None
        self._log: deque[str] = deque(maxlen=_LOG_LINES)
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
        except Trouble:
            adapter, self._adapter = self._adapter, None
            adapter.stop(to_exit=0, after_signal=_MOMENT)
            raise

    def log(self) -> tuple[str, ...]:
        return tuple(self._log.copy())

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

    def __init__(self, command: list[str], log: deque[str]) -> None:
        self._log = log
        try:
            # `which` finds npx.cmd and its like on Windows.
            self._tree = ProcessTree([shutil.which(command[0]) or command[0], *command[1:]])
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise CannotStart(tuple(command), cause) from None
        self._process = self._tree.root
        self.owes_reply = False
        self._requests: SimpleQueue[Message | None] = SimpleQueue()
        self._replies: SimpleQueue[Message | Trouble | None] = SimpleQueue()
        self._hint = ""
        self._is_writing = self._is_stopped = False
        jobs = (self._converse, self._drain_errors)
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def ask(self, request: Message, timeout: float) -> Message:
        self._hint, self.owes_reply = "", True
        self._requests.put(request)
        reply = self._wait(timeout, request["op"])
        self.owes_reply = False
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
            status = self._process.wait(_MOMENT)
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
            elif type(message.get("id")) not in (int, float) or message["id"] != wanted:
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

    def stop(self, to_exit: float, after_signal: float) -> bool:
        """End its input, then send SIGTERM, then kill. Returns whether the first was enough."""
        try:
            self._requests.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(to_exit)
            has_exited = self._process.poll() is not None
            self._tree.terminate(after_signal)
            return has_exited
        finally:
            self._tree.kill()
            for thread in self._threads:
                thread.join(_MOMENT)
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
