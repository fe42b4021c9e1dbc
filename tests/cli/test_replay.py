"""The loop of mending: `check --replay` with many records, a folder or a report."""

import json
from pathlib import Path

import pytest

from scout_rules.conformance import Finding, Problem, Report
from scout_rules.formats import read_record, to_json
from tests.cli.running import LAWFUL_RECORD, adapter_with, run
from tests.spec.schemas import schema

pytestmark = pytest.mark.usefixtures("empty_folder")

EQUAL_SET = """clauses: RANK-3
short hands
deal: 9/1 6/8 | 9/4 5/2 | 1/3
show 9
show 9  rejected
"""
OWNER = """clauses: SCORE-4
short hands
deal: 6/2 7/2 8/2 1/9 | 3/1 | 4/1
show 6 7 8
scout left to 0
scout left to 0
scores: 2 -2 -2
"""
STILL_FAULTY = ["--timeout", "60", "--", *adapter_with("the owner pays for their hand")]


def save_report(*findings, problems=()):
    Path("report.json").write_text(Report(findings=findings, problems=problems).to_json())


def finding(clause, text=None):
    return Finding(clause=clause, message="", record=text and read_record(text))


@pytest.mark.parametrize(
    "paths", [["cases/a.txt", "cases/b.txt"], ["cases/b.txt", "cases/a.txt"], ["cases"]]
)
def test_every_record_is_played_and_the_mended_one_is_named(paths):
    Path("cases").mkdir()
    Path("cases/a.txt").write_text(EQUAL_SET)
    Path("cases/b.txt").write_text(OWNER)
    Path("cases/README.md").write_text("Not a record.")
    words = [word for path in paths for word in ("--replay", Path(path))]
    result = run("check", *words, *STILL_FAULTY)
    assert result.exit_code == 1
    assert f"MENDED    RANK-3 ({Path('cases/a.txt')})" in result.stdout
    assert f"SCORE-4   {Path('cases/b.txt')}: " in result.stdout
    assert "1 of 2 records passed" in result.stdout


def test_a_report_gives_the_records_of_its_findings_and_problems():
    problem = Problem("It hung.", read_record(LAWFUL_RECORD))
    findings = finding("SETUP-4"), finding("RANK-3", EQUAL_SET), finding("SCORE-4", OWNER)
    save_report(*findings, problems=(problem,))
    result = run("check", "--replay", "report.json", "--json", "-", *STILL_FAULTY)
    report = json.loads(result.stdout)
    schema("report").validate(report)
    assert result.exit_code == 1
    assert {each["source"]: (each["clause"], each["status"]) for each in report["replayed"]} == {
        "report.json, finding 1": ("SETUP-4", "untested"),
        "report.json, finding 2": ("RANK-3", "passed"),
        "report.json, finding 3": ("SCORE-4", "failed"),
        "report.json, problem 1": (None, "passed"),
    }


def test_a_file_may_hold_several_games_and_one_with_hidden_hands_is_not_played():
    hidden = "hidden hands\nplayers: 3\nround 1\nshow 9 9\n"
    games = [to_json(read_record(text)) for text in (EQUAL_SET, hidden)]
    result = run("check", "--replay", "-", *STILL_FAULTY, stdin=f"[{','.join(games)}]")
    assert result.exit_code == 3
    assert "MENDED    RANK-3 (standard input, game 1)" in result.stdout
    assert "NOT RUN   standard input, game 2" in result.stdout


def test_it_exits_0_once_all_are_mended():
    save_report(finding("RANK-3", EQUAL_SET), finding("SCORE-4", OWNER))
    Path("report.json").write_text(Path("report.json").read_text(), encoding="utf-16")
    result = run("check", "--replay", "report.json", "--timeout", "60", "--", *adapter_with())
    assert (result.exit_code, result.stdout.count("MENDED")) == (0, 2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--replay", "empty"], "empty holds no record"),
        (["--replay", "report.json"], "report.json holds no record"),
        (["--replay", "bad.json"], "bad.json: line 2: findings[0].record"),
        (["--replay", "cases", "--json", "cases/out.json"], "would be overwritten"),
        (["--replay", "a.txt", "b.txt"], "Give --replay once for each record"),
        (["--replay", "a.txt", "--write-known", "known.txt"], "cannot go with it"),
    ],
)
def test_bad_usage_is_told_its_cause(words, cause):
    Path("empty").mkdir()
    Path("cases").mkdir()
    Path("cases/out.json").write_text(Report().to_json())
    save_report(finding("SETUP-4"))
    Path("bad.json").write_text('{"format": 1, "conforms": false,\n"findings": [{"record": {}}]}')
    result = run("check", *words, "--", "x")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_finding_that_has_no_record_keeps_a_replay_from_being_green():
    save_report(finding("SETUP-4"), finding("RANK-3", EQUAL_SET))
    options = ["--replay", "report.json", "--json", "-", "--timeout", "60"]
    result = run("check", *options, "--", *adapter_with())
    assert (result.exit_code, json.loads(result.stdout)["conforms"]) == (3, False)
