"""A process's three pipes, used so that nothing it does can block the checker."""

import os
import select
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO, Protocol, TypeAlias

_CHUNK = 2**16
_MOST_CHUNKS_WAITING = 16

ErrorSink: TypeAlias = Callable[[bytes], None]
"""It is given what the process writes to its standard error."""


class Pipes(Protocol):
    @property
    def is_writing(self) -> bool:
        """Whether the process has yet to take some of what was sent."""

    def send(self, data: bytes) -> None:
        """Without waiting, and without an error if the process has closed its input."""

    def receive(self, seconds: float) -> bytes | None:
        """Some standard output, `b""` at its end, or `None` if there is none yet."""

    def end_input(self) -> None: ...

    def close(self) -> None:
        """Once the process has ended. What is left of its standard error is still passed on."""


def pipes_of(process: "subprocess.Popen[bytes]", errors: ErrorSink) -> Pipes:
    assert process.stdin and process.stdout and process.stderr  # noqa: PT018
    kind = PolledPipes if sys.platform != "win32" and hasattr(select, "poll") else ThreadedPipes
    return kind(process.stdin, process.stdout, process.stderr, errors)


class PolledPipes:
    """All in the caller's thread, as handing each request to another costs more than judging it."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], errors: ErrorSink):
        self._stdin, self._stdout, self._stderr, self._errors = stdin, stdout, stderr, errors
        self._unsent = b""
        self._poll = select.poll()
        self._poll.register(stdout, select.POLLIN)
        self._poll.register(stderr, select.POLLIN)
        os.set_blocking(stdin.fileno(), False)

    @property
    def is_writing(self) -> bool:
        return bool(self._unsent)

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._write()

    def _write(self) -> None:
        with suppress(OSError):
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]

    def receive(self, seconds: float) -> bytes | None:
        if self._unsent:
            # The pipe is seldom full, so trying again soon will do.
            self._write()
            seconds = min(seconds, 0.001)
        output = None
        for descriptor, _ in self._poll.poll(seconds * 1000):
            chunk = os.read(descriptor, _CHUNK)
            if not chunk:
                self._poll.unregister(descriptor)
            if descriptor == self._stdout.fileno():
                output = chunk
            else:
                self._errors(chunk)
        return output

    def end_input(self) -> None:
        self._unsent = b""
        self._stdin.close()

    def close(self) -> None:
        self.receive(0)
        for stream in (self._stdin, self._stdout, self._stderr):
            stream.close()


class ThreadedPipes:
    """A thread for each pipe, because Windows cannot poll them."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], errors: ErrorSink):
        self.is_writing = self._is_closed = False
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._output: Queue[bytes] = Queue(_MOST_CHUNKS_WAITING)
        self._threads = [
            threading.Thread(target=self._write, args=[stdin], daemon=True),
            threading.Thread(target=self._read, args=[stdout, self._keep], daemon=True),
            threading.Thread(target=self._read, args=[stderr, errors], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> bytes | None:
        with suppress(Empty):
            return self._output.get(timeout=seconds)
        return None

    def end_input(self) -> None:
        self._unsent.put(None)

    def close(self) -> None:
        self.end_input()
        self._is_closed = True
        for thread in self._threads:
            thread.join(1)

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (data := self._unsent.get()) is not None:
                self.is_writing = True
                stream.write(data)
                stream.flush()
                self.is_writing = False

    def _read(self, stream: IO[bytes], sink: Callable[[bytes], None]) -> None:
        with suppress(OSError), stream:
            while chunk := os.read(stream.fileno(), _CHUNK):
                sink(chunk)
        sink(b"")

    def _keep(self, chunk: bytes) -> None:
        while not self._is_closed:
            with suppress(Full):
                self._output.put(chunk, timeout=0.1)
                return
