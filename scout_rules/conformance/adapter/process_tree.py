"""Starting a process so that it, and everything that it starts, can be ended."""

import os
import re
import shutil
import signal
import subprocess
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress

import psutil

_MARK = "SCOUT_RULES_ADAPTER"
_READ_BY_THE_SHELL = re.compile(r'[&|<>^%!"\r\n]')


class ProcessTree:
    """Descendants are known by their parent, their process group, or a mark that they inherit.

    Only the mark survives both a parent's exit and a new session. macOS may not let it be read.
    """

    def __init__(self, command: list[str]) -> None:
        self._mark = uuid.uuid4().hex
        # In a group of its own, the adapter is spared the Ctrl-C that is meant for the checker.
        self.root = subprocess.Popen(
            _word_for_word(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, _MARK: self._mark},
            start_new_session=sys.platform != "win32",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def terminate(self) -> Callable[[], bool]:
        """Ask every process to stop. Returns a test of whether they all have."""
        members = self._members()
        if sys.platform == "win32":
            # There `terminate` kills. Ctrl-Break goes to the whole group, if there is a console.
            with suppress(OSError):
                self.root.send_signal(signal.CTRL_BREAK_EVENT)
        else:
            for member in members:
                with suppress(psutil.Error):
                    member.terminate()
        return lambda: not any(map(_is_running, members))

    def kill(self) -> None:
        members = self._members()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.root.pid, signal.SIGKILL)
        self.root.kill()
        for member in members:
            with suppress(psutil.Error):
                member.kill()
        self.root.wait()

    def _members(self) -> set[psutil.Process]:
        members, since = set(), psutil.Process().create_time() - 1
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.create_time() >= since and self._is_ours(process):
                    members.add(process)
        if self.root.poll() is None:
            with suppress(psutil.Error):
                root = psutil.Process(self.root.pid)
                members.update([root, *root.children(recursive=True)])
        return members

    def _is_ours(self, process: psutil.Process) -> bool:
        if sys.platform != "win32" and os.getpgid(process.pid) == self.root.pid:
            return True
        return process.environ().get(_MARK) == self._mark


def _word_for_word(command: list[str]) -> list[str]:
    """`which` finds npx.cmd and its like, but Windows hands such a file's words to its shell."""
    words = [shutil.which(command[0]) or command[0], *command[1:]]
    if sys.platform == "win32" and words[0].lower().rstrip(". ").endswith((".bat", ".cmd")):
        for word in words:
            if found := _READ_BY_THE_SHELL.search(word):
                raise ValueError(
                    f"Windows would run this batch file in its shell, which reads {found[0]!r} "
                    "as its own. Name the program that the file runs instead"
                )
    return words


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
