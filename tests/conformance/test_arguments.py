"""`check` as Python programs call it: from other tests, from threads, and with paths."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scout_rules.conformance import ReferenceEngine, check
from scout_rules.formats import read_record

RECORD = read_record("short hands\ndeal: 5/2 1/9 | 3/1 | 4/1\nshow 5")


@settings(max_examples=2)
@given(st.integers(0, 100))
def test_it_runs_inside_a_hypothesis_test(seed):
    assert check(ReferenceEngine(), seed=seed, budget=300).conforms


def test_runs_in_threads_give_what_one_alone_does():
    def run(_):
        return check(ReferenceEngine(), seed=1, budget=400)

    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(run, range(3))] == [run(None)] * 3


def test_an_engine_that_exits_does_not_end_the_checker():
    class Quitting(ReferenceEngine):
        def deal(self, hands, first, flip):
            sys.exit("no more")

    report = check(Quitting(), seed=0, budget=200)
    assert not report.conforms
    assert "no more" in report.to_json()


@pytest.mark.skipif(os.name != "posix", reason="runs a shell script")
def test_a_command_may_be_a_path_or_hold_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = Path("my adapter")
    script.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m scout_rules serve\n')
    script.chmod(0o755)
    for command in (script, ["sh", script]):
        assert check(command, replay=RECORD, timeout=60).conforms


def test_several_records_are_named_by_their_keys_or_their_places():
    named = check(ReferenceEngine(), replay={"mine": RECORD})
    listed = check(ReferenceEngine(), replay=[RECORD, RECORD])
    assert [each.source for each in named.replayed + listed.replayed] == [
        "mine",
        "record 1",
        "record 2",
    ]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"players": 3}, TypeError, r"a list of counts, such as \[3, 4\], not 3"),
        ({"players": "3,4"}, TypeError, "a list of counts"),
        ({"known_failures": {"SET-3": 3}}, TypeError, "a list of counts"),
        ({"known_failures": "missing.txt"}, FileNotFoundError, "missing.txt"),
        ({"replay": []}, ValueError, "no record"),
        ({"replay": Path("game.txt")}, TypeError, "read_record"),
        ({"timeout": "10"}, TypeError, "seconds"),
    ],
)
def test_a_bad_argument_is_told_what_would_do(options, error, message):
    with pytest.raises(error, match=message):
        check(ReferenceEngine(), **options)


def test_a_command_in_one_piece_is_told_to_come_in_words():
    (problem,) = check(["node adapter.mjs"]).problems
    assert "Give each word apart" in problem.message
