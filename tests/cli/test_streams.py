"""Standard streams that are closed, full or in another encoding. Status 1 means a broken rule."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from scout_rules import cli
from scout_rules.cli import common
from tests.cli.running import LAWFUL_RECORD, SCOUT_RULES, run

pytestmark = pytest.mark.usefixtures("empty_folder")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


def in_shell(words, redirection):
    script = f'exec "$@" {redirection}'
    return subprocess.run(["sh", "-c", script, "sh", *SCOUT_RULES, *words], capture_output=True)


@needs_linux
@pytest.mark.parametrize(
    ("words", "redirection", "message"),
    [
        (["--version"], "> /dev/full", b"Error: output: No space left on device\n"),
        (["init", "--help"], "> /dev/full", b"Error: output: No space left on device\n"),
        (["init", "go"], ">&-", b"Error: standard output: it is closed\n"),
        (["verify", "-"], "<&-", b"Error: standard input: cannot be read: it is closed\n"),
        (["serve"], "<&-", b"Error: standard input: cannot be read: it is closed\n"),
        (["init", "cobol"], "2> /dev/full", b""),
        (["init", "cobol"], "2>&-", b""),
    ],
)
def test_a_stream_that_fails_exits_2(words, redirection, message):
    done = in_shell(words, redirection)
    assert (done.returncode, done.stderr) == (2, message)


@pytest.mark.parametrize("words", [["--version"], ["explain", "END-2"]])
def test_a_closed_pipe_exits_141_even_in_colour(words):
    reader, writer = os.pipe()
    os.close(reader)
    environment = {**os.environ, "FORCE_COLOR": "1", "NO_COLOR": ""}
    done = subprocess.run(
        [*SCOUT_RULES, *words], stdout=writer, stderr=subprocess.PIPE, env=environment
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@needs_linux
def test_a_full_standard_output_does_not_cost_the_report():
    Path("game.txt").write_text(LAWFUL_RECORD)
    words = ["check", "--replay", "game.txt", "--json", "out", "--", *SCOUT_RULES, "serve"]
    assert in_shell(words, "> /dev/full").returncode == 2
    assert json.loads(Path("out").read_text())["conforms"] is True


def test_redirected_output_is_utf_8_under_any_code_page():
    Path("小明.txt").write_text(f"title: 週五\n{LAWFUL_RECORD}", encoding="utf-8")
    done = subprocess.run(
        [*SCOUT_RULES, "verify", "小明.txt", "沒有.txt"],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    )
    assert "週五" in done.stdout.decode()
    assert "小明.txt" in done.stdout.decode()
    assert "沒有.txt" in done.stderr.decode()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("verify game?.txt", "verify game1.txt game2.txt"),
        ("verify game[1].txt game[2].txt", "verify game[1].txt game[2].txt"),
        ("verify game[1].*", "verify game[1].txt"),
        ("check -- java -cp *", "check -- java -cp *"),
    ],
)
def test_windows_expands_wildcards_in_records_and_nothing_else(typed, meant, monkeypatch):
    calls = []
    for name in ("game1.txt", "game2.txt", "game[1].txt"):
        Path(name).touch()
    monkeypatch.setattr(cli, "sys", SimpleNamespace(platform="win32", argv=["", *typed.split()]))
    monkeypatch.setattr(cli, "commands", lambda words, **settings: calls.append(words))
    monkeypatch.setattr(cli, "_interrupt_on_signals", lambda: None)
    monkeypatch.setattr(cli.streams, "prepare", lambda: None)
    cli.main()
    assert calls == [meant.split()]


@pytest.mark.parametrize(
    ("crash", "message"),
    [(MemoryError, "ran out of memory"), (KeyError, "a bug in"), (EOFError, "a bug in")],
)
def test_a_crash_of_ours_is_no_broken_rule(crash, message, monkeypatch):
    def read_bytes(path):
        raise crash

    monkeypatch.setattr(common, "read_bytes", read_bytes)
    result = run("verify", "game.txt")
    assert result.exit_code == 70
    assert message in result.stderr.splitlines()[-1]
