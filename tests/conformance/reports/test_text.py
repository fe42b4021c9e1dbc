"""The text of a report: findings last and short, the table on request, and the terminal's width."""

import os

import pytest
from attrs import evolve

from scout_rules.conformance import ClauseResult, Finding, KnownFault, Leak, Report, report_text
from scout_rules.conformance.reports.replay_command import ReplayCommand, replay_options
from scout_rules.conformance.reports.text import report_lines
from scout_rules.findings.text import wrapping_at
from scout_rules.formats import read_record

RECORD = read_record(
    "short hands\ndeal: 9/1 6/8 2/3 2/4 2/5 2/6 2/7 2/8 2/9 1/4 | 9/4 | 1/3\n"
    "show 9\nshow 9 rejected"
)
BROKEN = ["SET-3", "RANK-3", "SHOW-2", "SCOUT-1", "COMBO-3", "END-2", "SCORE-4", "DUO-3"]
FINDING = Finding(
    clause="RANK-3",
    message="An illegal move was accepted: 9 does not beat 9.",
    record=RECORD,
    players=(3,),
    expected="rejected",
    actual="accepted",
)
REPORT = Report(
    findings=tuple(evolve(FINDING, clause=clause) for clause in BROKEN),
    clauses={
        **dict.fromkeys(BROKEN, ClauseResult("failed", 0)),
        "SHOW-4": ClauseResult("passed", 1200, 'more with the field "captured"'),
        **dict.fromkeys(["GAME-1", "GAME-2"], ClauseResult("untested", 0, "needs a feature")),
    },
    engine="mine",
    seed=1,
)


def lines(report, replay=None, **options):
    replay = replay or ReplayCommand(["./adapter"])
    return [line.plain for line in report_lines(report, replay, **options)]


def test_the_last_lines_name_every_finding():
    assert [line.split()[0] for line in lines(REPORT)[-11:-3]] == BROKEN


def test_a_long_message_is_listed_in_whole_sentences():
    finding = evolve(FINDING, message=f"The round went on. {'And on, ' * 30}and on.")
    assert lines(evolve(REPORT, findings=(finding,)))[-4] == "RANK-3    The round went on."


def test_a_rule_that_opens_a_list_is_quoted_with_it():
    text = report_text(evolve(REPORT, findings=(evolve(FINDING, clause="INFO-2"),)))
    assert "Only the player concerned knows their opening choice" in text


def test_many_findings_are_brief_unless_details_are_asked_for():
    assert not any("Move" in line for line in lines(REPORT))
    assert sum("Move" in line for line in lines(REPORT, details=True)) == len(BROKEN)
    assert sum("scout-rules check --replay" in line for line in lines(REPORT)) == len(BROKEN)


def test_the_table_comes_on_request_and_what_was_not_tested_always():
    assert not any(line.startswith("SHOW-4") for line in lines(REPORT))
    assert "  GAME-1 GAME-2: needs a feature" in lines(REPORT)
    (row,) = [line for line in lines(REPORT, table=True) if line.startswith("SHOW-4")]
    assert "passed      1,200" in row


def test_a_partly_tested_clause_says_what_was_left_out_and_is_counted_apart():
    partly = ClauseResult("passed", 9, "choices need a feature", is_partial=True)
    report = evolve(REPORT, findings=(), clauses={**REPORT.clauses, "HAND-2": partly})
    assert "Partly tested\n  HAND-2: choices need a feature" in "\n".join(lines(report))
    assert "1 clause passed, 1 partly tested, 2 not tested." in lines(report)[-2]
    (row,) = [line for line in lines(report, table=True) if line.startswith("HAND-2")]
    assert "partly" in row


@pytest.mark.parametrize(("status", "times"), [("passed", 1), ("failed", 1), ("untested", 0)])
def test_a_report_that_tested_views_says_what_no_feature_can_reach(status, times):
    report = evolve(REPORT, clauses={**REPORT.clauses, "INFO-1": ClauseResult(status, 0)})
    assert sum("who may ask for a view" in line for line in lines(report)) == times


def test_all_but_what_must_be_pasted_fits_a_narrow_terminal():
    with wrapping_at(40):
        narrow = lines(REPORT, table=True, details=True)
    too_wide = {line.split()[0] for line in narrow if len(line) > 40}
    assert too_wide == {"scout-rules", "deal:"}
    assert any(line.endswith("1/4") for line in narrow)


def test_a_known_fault_takes_one_line_and_a_mended_one_is_named():
    mended = KnownFault("SET-3", ("a",), message="A run cannot fall.")
    report = evolve(REPORT, findings=(evolve(FINDING, known=True),), mended=(mended,))
    text = " ".join(" ".join(lines(report)).split())
    assert "KNOWN RANK-3" in text
    assert FINDING.message not in text
    assert "MENDED SET-3" in text
    assert "A run cannot fall." in text
    assert report.exit_status == 1


def test_a_hint_and_a_leaks_twin_are_shown():
    twin = read_record("short hands\ndeal: 9/1 6/8 | 9/4 | 7/3")
    leak = Leak(seat=1, path="$.top", values=(1, 7), records=(RECORD, twin))
    finding = evolve(FINDING, hint="Pass on the first seat.", leak=leak)
    text = report_text(Report(findings=(finding,)))
    for part in ("Hint      Pass on the first seat.", "deal: 9/1 6/8 | 9/4 | 7/3"):
        assert part in text


def test_the_move_at_fault_need_not_be_the_records_last():
    report = Report(findings=(evolve(FINDING, move="seat 2: cancel"),))
    assert [line for line in lines(report) if "Move" in line] == ["  Move      seat 2: cancel"]


def test_a_run_that_was_cut_short_says_so_and_is_not_green():
    report = evolve(REPORT, findings=(), cut_short=True)
    assert "the run was cut short" in report_text(report)
    assert (report.conforms, report.exit_status) == (False, 3)


@pytest.mark.skipif(os.name != "posix", reason="quotes as a POSIX shell does")
def test_the_replay_command_keeps_the_options_that_it_needs():
    replay = ReplayCommand(["java", "-cp", "lib/*", "小"], replay_options(30, "ends"))
    assert (
        "scout-rules check --replay - --timeout 30 --reading emptied-table=ends "
        "-- java -cp 'lib/*' '小' <<'END'"
    ) in lines(REPORT, replay)
