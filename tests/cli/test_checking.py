"""The commands for an engine's author, as a user runs them."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.cli.running import LAWFUL_RECORD, SCOUT_RULES, run

FAULTY = [sys.executable, "-m", "scout_rules.conformance.demo"]
QUICK = ["--seed", "1", "--budget", "1500", "--timeout", "60"]
PRINTED_REPLAY = r"^scout-rules check --replay - --timeout 60 -- .* <<'END'\n(.+)^END$"


pytestmark = pytest.mark.usefixtures("empty_folder")


def test_the_reference_passes_and_no_file_is_left(tmp_path):
    command = [*SCOUT_RULES, "check", *QUICK, "--", *SCOUT_RULES, "serve"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "seed 1" in done.stdout
    assert "\x1b" not in done.stdout
    assert [*tmp_path.iterdir()] == []


def test_a_finding_comes_in_three_forms_with_a_command_that_replays_it():
    result = run("check", *QUICK, "--json", "out.json", "--junit", "out.xml", "--", *FAULTY)
    assert result.exit_code == 1
    (finding,) = json.loads(Path("out.json").read_text())["findings"]
    assert (finding["clause"], finding["basis"]) == ("SCORE-4", "rulebook")
    assert ElementTree.parse("out.xml").find(".//failure/..").get("name").startswith("SCORE-4")

    printed = re.search(
        PRINTED_REPLAY,
        result.stdout,
        re.M | re.S,
    )
    for record in [json.dumps(finding["record"])] + ([printed[1]] if os.name == "posix" else []):
        again = run("check", "--timeout", "60", "--replay", "-", "--", *FAULTY, stdin=record)
        assert (again.exit_code, again.stdout.count("BROKEN SCORE-4")) == (1, 1)


def test_a_known_failure_exits_0():
    Path("known.txt").write_text("SCORE-4 3  # to mend\n")
    result = run("check", *QUICK, "--players", "3", "--known-failures", "known.txt", "--", *FAULTY)
    assert (result.exit_code, result.stdout.count("KNOWN SCORE-4")) == (0, 1)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_the_demo_on_a_terminal_shows_progress_and_honours_no_color(no_colour):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": no_colour}
    environment = {key: value for key, value in environment.items() if value}
    with subprocess.Popen(
        [*SCOUT_RULES, "demo"], stdout=theirs, stderr=theirs, env=environment
    ) as demo:
        os.close(theirs)
        screen = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                screen += chunk
    assert demo.returncode == 0
    assert b"SCORE-4" in screen
    assert re.search(rb"Checking [^\n]* requests", screen)
    assert bool(re.search(rb"\x1b\[[\d;]*3\d[\d;]*m", screen)) != bool(no_colour)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["check"], "COMMAND"),
        (["check", "--players", "6", "--", "x"], "2, 3, 4 or 5"),
        (["check", "--clauses", "SCOR-4", "--", "x"], "SCORE-4"),
        (["check", "--timeout", "nan", "--", "x"], "seconds"),
        (["check", "--reading", "continues", "--", "x"], "emptied-table=continues"),
        (["check", "--replay", "missing.txt", "--", "x"], "missing.txt"),
        (["check", "--known-failures", "game.txt", "--", "x"], "game.txt: line 1"),
        (["check", "--json", "game.txt", "--", "x"], "would be overwritten"),
        (["check", "--json", "adapter.py", "--", "python", "adapter.py"], "would be overwritten"),
        (["check", "--junit", "--", "python", "adapter.py"], "file name for the report is missing"),
        (["check", "--json", "game.txt/out", "--", "x"], "cannot be written"),
        (["check", "--replay", "game.txt", "--players", "3", "--", "x"], "cannot go with it"),
        (["check", "--json", "out", "--junit", "out", "--", "x"], "would be overwritten"),
        (["check", "--json", "nowhere/out.json", "--", "x"], "cannot be written"),
        (["init", "cobol"], "python"),
        (["vectors", "game.txt"], "is a file"),
    ],
)
def test_bad_usage_exits_2_names_the_cause_and_loses_nothing(words, cause):
    Path("game.txt").write_text(LAWFUL_RECORD)
    result = run(*words)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert Path("game.txt").read_text() == LAWFUL_RECORD


def test_an_adapter_that_does_not_start_exits_3():
    result = run("check", "--json", "-", "--", "no-such-adapter")
    assert result.exit_code == 3
    assert json.loads(result.stdout)["conforms"] is False


def test_serve_answers_bad_requests_with_errors_and_goes_on():
    deal = {"op": "deal", "hands": [[[5, 2], [1, 9]], [[3, 1]], [[4, 1]]], "first": None, "x": 1}
    show = {"type": "show", "start": 0, "count": 1, "x": 1}
    requests = [
        {"op": "play", "seat": 0, "move": show},
        {"op": "dance"},
        {**deal, "hands": [[[5, 5]], [[3, 1]]]},
        deal,
        {"op": "play", "seat": 0, "move": show | {"start": -1}},
        {"op": "play", "seat": True, "move": show},
        {"op": "play", "seat": 1, "move": show},
        {"op": "play", "seat": 0, "move": show},
    ]
    lines = ["not JSON", "", *(json.dumps({"id": at, **each}) for at, each in enumerate(requests))]
    replies = [*map(json.loads, run("serve", stdin="\n".join(lines)).stdout.splitlines())]
    assert [reply["id"] for reply in replies] == [None, *range(len(requests))]
    kinds = "error error unsupported error state error error rejected state"
    assert [[*reply][1] for reply in replies] == kinds.split()
    assert replies[-1]["state"]["table"] == [[5, 2]]


def test_serve_declares_the_reading_that_it_is_given():
    hello = run("serve", "--reading", "emptied-table=continues", stdin='{"id":1,"op":"hello"}')
    assert json.loads(hello.stdout)["readings"] == {"emptied-table": "continues"}


def test_vectors_are_written_once_and_never_over_a_changed_file():
    assert run("vectors", "new/folder").exit_code == 0
    mine, other = sorted(Path("new/folder").glob("*.json"))[-2:]
    mine.write_text("mine")
    other.unlink()
    result = run("vectors", "new/folder")
    assert (result.exit_code, mine.read_text(), other.exists()) == (2, "mine", False)
    assert mine.name in result.stderr


@pytest.mark.parametrize(("dashes", "is_noted"), [([], True), (["--"], False)])
def test_an_option_after_the_command_gets_a_note_unless_dashes_came_first(dashes, is_noted):
    result = run("check", *dashes, "no-such-adapter", "--budget", "200")
    assert ("--budget comes after the adapter's command" in result.stderr) == is_noted
