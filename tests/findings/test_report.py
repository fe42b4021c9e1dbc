"""A report is green only if all was checked, and its JSON always reads back."""

import json

import pytest

from scout_rules.conformance import Finding, Leak, Replayed, Report
from scout_rules.findings.stored import stored_findings
from scout_rules.formats import read_record
from tests.spec.schemas import schema

RECORD = read_record("short hands\ndeal: 9/1 6/8 | 9/4 | 7/3")


def test_a_replay_that_could_not_play_a_record_is_not_green():
    mended, not_run = Replayed("a", "SET-3", "passed"), Replayed("b", "SETUP-4", "untested")
    assert Report(replayed=(mended,)).exit_status == 0
    report = Report(replayed=(mended, not_run))
    assert (report.conforms, report.exit_status) == (False, 3)


@pytest.mark.parametrize(
    "text",
    ["NaN", '{"odds": [-Infinity]}', str(2**700), "[" * 150 + "]" * 150, "[" * 97 + "]" * 97],
)
def test_a_leaked_value_that_json_files_cannot_hold_is_stored_as_its_text(text):
    leak = Leak(seat=1, path="$.x", values=(json.loads(text), [7]), records=(RECORD, RECORD))
    finding = Finding(clause="INFO-1", message="", record=RECORD, leak=leak)
    written = Report(findings=(finding,)).to_json()
    assert stored_findings(written)["finding 1"].record.rounds == RECORD.rounds
    assert json.loads(written)["findings"][0]["leak"]["values"] == [text, [7]]
    schema("report").validate(json.loads(written))
