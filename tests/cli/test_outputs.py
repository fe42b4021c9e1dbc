"""Each file is written whole or not at all, and nothing of anyone else's is lost."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from scout_rules.cli import common
from tests.cli.running import LAWFUL_RECORD, SCOUT_RULES, run

pytestmark = pytest.mark.usefixtures("empty_folder")

NO_ADAPTER = ["--", "no-such-adapter"]
OTHERS = [
    "  hand Ann: 1/2",
    "print('conforms')",
    '{"name": "conforms", "rounds": []}',
    '{"conforms": true, "results": []}',
    '<?xml version="1.0"?><testsuites><testsuite name="pytest" tests="3"/></testsuites>',
    '<testsuite name="com.example.GameTest"/>',
]
RELEASED_JUNIT = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n'
    '  <testsuite name="SCOUT rules: mine" tests="0" />\n</testsuites>\n'
)


@pytest.mark.parametrize("option", ["--json", "--junit"])
def test_a_report_replaces_an_empty_file_or_a_report_and_nothing_else(option, empty_folder):
    path, words = Path("out"), ["check", option, "out", *NO_ADAPTER]
    path.touch()
    assert run("check", "--known-failures", "out", *words[1:]).exit_code == 2
    assert [run(*words).exit_code for _ in range(2)] == [3, 3]
    path.write_text(RELEASED_JUNIT)
    assert run(*words).exit_code == 3
    for precious in OTHERS:
        path.write_text(precious)
        assert (run(*words).exit_code, path.read_text()) == (2, precious)
    assert [*empty_folder.iterdir()] == [empty_folder / "out"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_report_keeps_its_link_and_its_mode():
    Path("real.json").touch(0o600)
    Path("link.json").symlink_to("real.json")
    run("check", "--json", "link.json", *NO_ADAPTER)
    assert Path("link.json").is_symlink()
    assert json.loads(Path("real.json").read_text())["conforms"] is False
    assert Path("real.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize(("full", "other"), [("--json", "--junit"), ("--junit", "--json")])
def test_a_report_that_fails_does_not_cost_the_others(full, other):
    result = run("check", full, "/dev/full", other, "out", *NO_ADAPTER)
    assert result.exit_code == 2
    assert "/dev/full cannot be written: No space left" in result.stderr
    assert "Cannot start" in result.stdout
    assert "Cannot start" in Path("out").read_text()


def test_a_write_that_fails_part_way_leaves_no_cut_file_and_no_green_report(empty_folder):
    resource = pytest.importorskip("resource")
    Path("out.json").write_text('{"format": 1, "conforms": true}')

    def with_small_files(*words):
        return subprocess.run(
            [*SCOUT_RULES, *words],
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )

    for words in (
        ["check", "--json", "out.json", "--junit", "new.xml", *NO_ADAPTER],
        ["init", "python", "--output", "adapter.py"],
    ):
        done = with_small_files(*words)
        assert done.returncode == 2
        assert "cannot be written: File too large" in done.stderr
    assert [each.name for each in empty_folder.iterdir()] == ["out.json"]
    assert json.loads(Path("out.json").read_text())["conforms"] is False


def test_a_read_only_folder_is_named_as_the_cause(monkeypatch):
    # The superuser may write anywhere, so a real folder would not do.
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "touch", refuse)
    result = run("check", "--json", "out.json", *NO_ADAPTER)
    assert result.exit_code == 2
    assert "out.json cannot be written: Permission denied" in result.stderr


def test_both_reports_are_well_formed_when_the_adapter_does_not_start():
    assert run("check", "--json", "a", "--junit", "b", *NO_ADAPTER).exit_code == 3
    assert json.loads(Path("a").read_text())["cut_short"] is False
    assert ElementTree.parse("b").getroot().get("errors") == "1"


def test_init_writes_what_it_would_print_and_overwrites_nothing():
    assert run("init", "python", "--output", "adapter.py").exit_code == 0
    assert Path("adapter.py").read_bytes() == run("init", "python").stdout_bytes
    Path("adapter.py").write_text("mine")
    again = run("init", "python", "--output", "adapter.py")
    assert (again.exit_code, Path("adapter.py").read_text()) == (2, "mine")
    assert "adapter.py exists" in again.stderr


@pytest.mark.parametrize(
    ("path", "cause"), [(".", "it is a folder"), ("no/a.py", "No such file"), ("", "is missing")]
)
def test_init_names_why_it_cannot_write(path, cause):
    result = run("init", "python", "--output", path)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_two_reports_whose_names_differ_only_in_case_are_refused(empty_folder):
    result = run("check", "--json", "Case.out", "--junit", "case.out", *NO_ADAPTER)
    assert result.exit_code == 2
    assert "case.out would be overwritten" in result.stderr
    assert [*empty_folder.iterdir()] == []


GREEN = '{"format": 1, "conforms": true}'


@pytest.mark.parametrize(
    "words",
    [
        ["check", "--json", "out", "--known-failures", "missing.txt", *NO_ADAPTER],
        ["check", "--players", "9", "--json", "out", *NO_ADAPTER],
        ["check", "--json", "out", "--junit", "no/folder", *NO_ADAPTER],
        ["check", "--json", "out"],
        ["verify", "--no-such-option", "game.txt", "--json", "out"],
    ],
)
def test_a_run_that_cannot_begin_leaves_no_green_report(words):
    Path("out").write_text(GREEN)
    assert run(*words).exit_code == 2
    assert json.loads(Path("out").read_text())["conforms"] is False


@pytest.mark.parametrize("stop", [KeyboardInterrupt, BrokenPipeError])
def test_a_referee_that_is_stopped_leaves_no_green_report(stop, monkeypatch):
    def show(lines):
        raise stop

    Path("out").write_text(GREEN)
    monkeypatch.setattr(common, "show", show)
    assert run("verify", "--json", "out", "-", stdin=LAWFUL_RECORD).exit_code in (130, 141)
    assert json.loads(Path("out").read_text())["conforms"] is False


@pytest.mark.parametrize("words", [["--help"], ["--replay", "out.json"], ["--replay", "."]])
def test_a_report_stays_if_the_run_would_read_it_or_only_gives_help(words):
    Path("out.json").write_text(GREEN)
    run("check", "--json", "out.json", *words, *NO_ADAPTER)
    assert Path("out.json").read_text() == GREEN
