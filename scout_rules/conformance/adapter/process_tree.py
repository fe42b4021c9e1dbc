"""Starting a process so that it, and everything that it starts, can be ended."""

import os
import signal
import subprocess
import sys
import uuid
from contextlib import suppress

import psutil

_MARK = "SCOUT_RULES_ADAPTER"


class Family:
    """Descendants are known by their parent, their process group, or a mark that they inherit.

    Only the mark survives both a parent's exit and a new session, and only it exists on Windows.
    """

    def __init__(self) -> None:
        self._mark = uuid.uuid4().hex

    def start(self, command: list[str]) -> "subprocess.Popen[bytes]":
        # In a group of its own, the adapter is spared the Ctrl-C that is meant for the checker.
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, _MARK: self._mark},
            start_new_session=sys.platform != "win32",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def end(self, process: "subprocess.Popen[bytes]") -> None:
        members = self._marked()
        if process.poll() is None:
            with suppress(psutil.Error):
                members += psutil.Process(process.pid).children(recursive=True)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        for member in members:
            with suppress(psutil.Error):
                member.kill()
        process.wait()

    def _marked(self) -> list[psutil.Process]:
        marked, since = [], psutil.Process().create_time() - 1
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.create_time() >= since and process.environ().get(_MARK) == self._mark:
                    marked.append(process)
        return marked
