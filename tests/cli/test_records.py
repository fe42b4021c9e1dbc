"""`scout-rules verify`, `convert` and `perft`, and their page of the manual."""

import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from scout_rules.cli import commands
from scout_rules.formats import read_record, read_records
from tests.formats.samples import JSON, TEXT, edited
from tests.spec.schemas import schema

PAGE = (Path(__file__).parents[2] / "docs/referee.md").read_text("utf-8")
WRONG, WRONG_LINE = edited("left to 0", "left to 3")
EMPTIED = "short hands\ndeal: 7/2 7/3 1/9 | 3/1 | 4/1\nshow 7 7\n" + "scout left to 0\n" * 2


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"good.txt": TEXT, "good.json": JSON, "wrong.txt": WRONG}.items():
        Path(name).write_text(text, "utf-8")


def run(line, text=None):
    return CliRunner().invoke(commands, shlex.split(line), input=text, catch_exceptions=False)


@pytest.mark.parametrize("path", ["good.txt", "good.json", "-"])
def test_a_lawful_game_gets_its_score_sheet(path):
    result = run(f"verify {path}", TEXT.encode("utf-16"))
    assert result.exit_code == 0
    assert result.output.endswith(
        "Totals\n  小明       0\n  Zoë       -5\n  Дмитрий   -3\nWinner: 小明\n"
    )


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (TEXT.partition("3. ")[0], "The record stops in round 1, with Дмитрий to move."),
        (TEXT.partition("round 3")[0], "The record stops after round 2 of 3."),
        ("short hands\n" + "deal: 2/1 | 3/1\nshow 1 card at 0\n" * 2, "Shared win: seat 0, seat 1"),
    ],
    ids=["in a round", "after a round", "a tie"],
)
def test_how_the_sheet_ends(text, ending):
    assert run("verify -", text).output.splitlines()[-1] == ending


def test_a_fault_quotes_its_line():
    result = run("verify wrong.txt")
    assert result.exit_code == 1
    assert f"wrong.txt, line {WRONG_LINE}: 2. Zoë: scout left to 3\nBROKEN SCOUT-2" in result.output


def test_a_fault_in_json_is_given_its_place_even_on_one_line():
    text = json.dumps(json.loads(run("convert --to json wrong.txt").stdout))
    assert "line 1: rounds[0].moves[2]\nBROKEN SCOUT-2" in run("verify -", text).output
    (finding,) = json.loads(run("verify --json - -", text).stdout)["findings"]
    assert finding["path"] == "rounds[0].moves[2]"


def test_convert_warns_if_the_cards_that_were_named_may_be_lost():
    assert f"line {WRONG_LINE} breaks SCOUT-2" in run("convert --to text wrong.txt").stderr
    assert run("convert --to text good.txt").stderr == ""


def test_a_wrong_score_shows_the_position_that_was_scored():
    assert "4/1 6/1 3/7" in run("verify -", edited("2 -3 -3", "2 -3 -2")[0]).output


def test_a_card_that_does_not_exist_breaks_a_rule():
    result = run("verify -", "deal: 7/7 | 1/2")
    assert (result.exit_code, "BROKEN CARD-1" in result.output) == (1, True)


def test_narration_tells_refusals_and_stops_at_the_fault():
    output = run("verify --narrate wrong.txt").output
    assert "1. 小明 shows 7 7 on an empty table (SHOW-1).\n     # 好\n" in output
    assert "Zoë tries to show 5. Refused: 5 does not beat 7 7" in output
    assert "Zoë scouts" not in output


def test_narration_says_how_a_line_in_an_everyday_form_was_read():
    output = run("verify --narrate -", "hidden hands\nplayers: 2\nleads two 9s").output
    assert 'Line 3: "leads two 9s" is read as "show 9 9".' in output


def test_every_file_is_judged_and_reported():
    result = run("verify --json report.json missing.txt wrong.txt . good.txt")
    report = json.loads(Path("report.json").read_bytes())
    schema("report").validate(report)
    assert result.exit_code == 2
    assert "missing.txt: cannot be read" in result.stderr
    assert "good.txt: no rule is broken" in result.stdout
    assert [(each["clause"], each["source"], each["line"]) for each in report["findings"]] == [
        ("SCOUT-2", "wrong.txt", WRONG_LINE)
    ]
    assert len(report["problems"]) == 2


def test_json_alone_on_standard_output():
    assert json.loads(run("verify --json - --narrate good.txt").stdout)["conforms"] is True


def test_a_report_never_replaces_a_record():
    assert run("verify --json good.json good.txt").exit_code == 2
    assert Path("good.json").read_text("utf-8") == JSON


@pytest.mark.parametrize(
    "line", ["verify --narrate", "verify --json -", "convert --to json", "convert --to text"]
)
@pytest.mark.parametrize("text", [TEXT, WRONG, TEXT + "Friday"], ids=["lawful", "not", "unread"])
def test_outside_text_cannot_drive_the_terminal(line, text):
    escapes = "\x1b]0;x\x07\x9b2J\u202e[red]"
    text = re.sub("Friday|好", escapes, text).replace("to 3", f"to 3 # {escapes}")
    output = run(f"{line} -", text).output + run(f"{line} '{escapes}'").output
    assert "[red]" in output
    assert not set(output) & set("\x1b\x07\x9b\u202e")


def test_the_reading_option():
    assert run("verify -", f"{EMPTIED}show 1").exit_code == 1
    assert run("verify --reading emptied-table=continues -", f"{EMPTIED}show 1").exit_code == 0
    assert run("verify --reading continues -", EMPTIED).exit_code == 2
    converted = run("convert --to json --reading emptied-table=continues -", f"{EMPTIED}show 1")
    report = json.loads(run("verify --json - -", converted.stdout).stdout)
    assert (report["conforms"], report["readings"]) == (True, {"emptied-table": "continues"})


@pytest.mark.parametrize("text", [TEXT, WRONG], ids=["lawful", "not"])
def test_convert_there_and_back(text):
    data = run("convert --to json -", text).stdout
    assert read_record(run("convert --to TEXT -", data).stdout) == read_record(text)
    schema("record").validate(json.loads(data))


def test_each_game_in_a_file_gets_its_verdict():
    result = run("verify -", f"{TEXT}{WRONG}{TEXT.replace('scores', 'scroes')}")
    assert result.exit_code == 2
    assert "standard input, game 1: no rule is broken" in result.stdout
    assert f"game 2, line {TEXT.count(chr(10)) + WRONG_LINE}: 2. Zoë" in result.stdout
    assert "standard input, game 3: line" in result.stderr
    assert result.stdout.endswith("3 games: 1 lawful, 1 with a broken rule, 1 not read.\n")


@pytest.mark.parametrize("form", ["json", "text"])
def test_convert_keeps_every_game(form):
    text = TEXT + "format: 1\ndeal: 1/2 | 1/3\n" * 2
    assert len(read_records(text)) == 3
    assert read_records(run(f"convert --to {form} -", text).stdout) == read_records(text)


def test_convert_writes_utf_8_and_replaces_nothing():
    assert run("convert --to text --output new.txt good.json").exit_code == 0
    assert read_record(Path("new.txt").read_text("utf-8")) == read_record(JSON)
    assert run("convert --to json --output good.txt good.txt").exit_code == 2
    assert Path("good.txt").read_text("utf-8") == TEXT


def test_perft_shows_its_progress_on_a_terminal_only(monkeypatch):
    text = "short hands\ndeal: 2/1 7/1 | 3/1 5/1\n"
    piped = run("perft - 3", text)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    on_terminal = run("perft - 3", text)
    assert (piped.stderr, on_terminal.stdout) == ("", piped.stdout)
    assert "Counting after show 7 (2 of 2)" in on_terminal.stderr


def test_perft_counts_by_first_move():
    # After either single, seat 1 has two ways up and two places to scout it, or can show its 3.
    text = "short hands\ndeal: 2/1 7/1 | 3/1\n"
    assert run("perft - 2", text).output == "show 2: 5\nshow 7: 4\ntotal: 9\n"
    assert run("perft good.txt 1").output == "total: 0\n"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("perft wrong.txt 1", 1),
        ("perft good.txt 0", 2),
        ("perft good.txt 501", 2),
        ("perft - 1", 2),
        ("convert good.txt", 2),
    ],
)
def test_what_cannot_be_counted_or_converted(line, status):
    assert run(line, "deal: 1/2\nrejected").exit_code == status


@pytest.mark.parametrize(
    ("line", "printed"),
    re.findall(r"^```console\n\$ scout-rules (.*?)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE),
    ids=lambda value: value[:30],
)
def test_the_manual_prints_real_output(line, printed):
    for name, text in re.findall(r"as\s+`(\w+\.txt)`\.\n\n```text\n(.*?)^```", PAGE, re.S | re.M):
        Path(name).write_text(text, "utf-8")
    changes = r"`(\w+\.txt)` is `(\w+\.txt)` with\s+`(.*?)`\s+in place of\s+`(.*?)`"
    for name, original, new, old in re.findall(changes, PAGE):
        Path(name).write_text(edited(old, new, Path(original).read_text("utf-8"))[0], "utf-8")
    assert re.fullmatch(re.escape(printed).replace(re.escape("...\n"), "(?s:.*)"), run(line).output)
