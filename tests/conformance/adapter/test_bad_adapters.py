"""Whatever an adapter does, the checker names the cause, stays bounded and cleans up."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, nullcontext, suppress
from pathlib import Path

import psutil
import pytest

from scout_rules.conformance import check, report_text
from scout_rules.conformance.adapter import pipes
from scout_rules.conformance.adapter.process import ProcessLink
from scout_rules.conformance.adapter.process_tree import ProcessTree
from scout_rules.conformance.protocol.errors import AdapterError
from tests.conformance.catalogue import Plain

SCRIPT = Path(__file__).with_name("bad_adapter.py")
needs_signal = pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM")


def adapter(*words):
    return [sys.executable, str(SCRIPT), *map(str, words)]


def assert_gone(pid_file):
    def is_running(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        return False

    pids = json.loads(pid_file.read_text())
    # A killed process takes a moment to go.
    for _ in range(100):
        if any(map(is_running, pids)):
            time.sleep(0.05)
    assert [*filter(is_running, pids)] == []


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("exit", 'exited with status 1 before it answered "hello"'),
        ("endless line", "16 MiB with no line end"),
        ("bad utf-8", "not valid UTF-8"),
        ("version", '"protocol" must be 1'),
        ("players", '"players" must be a list of integers'),
        ("no players", "Nothing was checked"),
        ("reading", '"readings" must be like'),
        ("exit at deal", 'exited with status 7 before it answered "deal"'),
        ("error at deal", 'answered "deal" with "error": no <deal> \\x1b[31m'),
        ("no state", '"state" must be an object, but is absent'),
        ("over", '"over" must be true or false, but is 0'),
        ("turn", '"turn" must be an integer, but is true'),
        ("hands", '"hands" must be a list of 3 hands'),
        ("cards", 'must be a pair of integers, [up, down], but is "7/2"'),
        ("chips", '"chips" must be a list of 3 integers'),
    ],
)
def test_a_bad_reply_is_one_problem_with_its_cause(how, cause):
    report = check(adapter(how), seed=0, timeout=30)
    assert (report.exit_status, report.findings) == (3, ())
    assert [cause in problem.message for problem in report.problems] == [True]
    assert "\x1b" not in report_text(report)


@pytest.mark.parametrize(
    ("how", "advice"),
    [
        ("no flush", "flush standard output"),
        ("flood", "flush standard output"),
        ("error flood", "flush standard output"),
        ("wrong id", 'an object with "id" "1"'),
        ("echo", 'an object with an "op"'),
        ("pretty", "not JSON on one line"),
        ("deep", "not JSON on one line"),
        ("hang at deal", 'No reply to "deal"'),
    ],
)
def test_a_reply_that_never_comes_is_explained(how, advice):
    report = check(adapter(how), seed=0, timeout=1.5)
    assert report.exit_status == 3
    assert advice in report.problems[0].message
    assert sum(map(len, report.problems[0].log)) < 3000


def test_a_missing_command_is_named():
    report = check(["no-such-adapter"])
    assert report.exit_status == 3
    assert 'Cannot start "no-such-adapter"' in report.problems[0].message
    assert len(report.untested) == len(report.clauses)


def test_the_log_is_shown_beside_a_crash_as_text():
    (problem,) = check(adapter("exit")).problems
    assert problem.log == ("ImportError: no engine \\x1b[2J here",)


def test_an_adapter_that_does_not_read_cannot_block_the_checker():
    link = ProcessLink(adapter("deaf"), timeout=2)
    try:
        link.ask({"op": "hello"})
        with pytest.raises(AdapterError, match="not reading its input"):
            link.ask({"op": "deal", "more than a pipe holds": "x" * 2**21})
    finally:
        link.close()


@pytest.mark.parametrize(
    ("how", "outcome"),
    [
        ("float id", None),
        ("exit", "exited with status 1"),
        ("endless line", "16 MiB"),
        ("deaf", "not reading its input"),
    ],
)
def test_the_threads_that_windows_needs_do_the_same(how, outcome, monkeypatch):
    monkeypatch.setattr(pipes, "PolledPipes", pipes.ThreadedPipes)
    failure = pytest.raises(AdapterError, match=outcome) if outcome else nullcontext()
    with closing(ProcessLink(adapter(how), timeout=3 if how == "deaf" else 30)) as link, failure:
        for size in (0, 2**21):
            assert link.ask({"op": "hello", "padding": "x" * size})["name"] == "bad"
    assert bool(link.log()) == (how == "exit")


def test_a_request_may_be_larger_than_a_pipe():
    with closing(ProcessLink(adapter("float id"), timeout=30)) as link:
        assert link.ask({"op": "hello", "padding": "x" * 2**19})["name"] == "bad"


def test_an_integer_may_be_written_as_a_float():
    with closing(ProcessLink(adapter("float id"), timeout=30)) as link:
        assert repr(link.ask({"op": "hello"})["players"]) == "[3]"


@pytest.mark.parametrize(
    "how", ["saves at exit", pytest.param("saves on SIGTERM", marks=needs_signal)]
)
def test_an_adapter_has_time_to_finish(how, tmp_path):
    with closing(ProcessLink(adapter(how, tmp_path / "saved"), timeout=30)) as link:
        link.ask({"op": "hello"})
    assert (tmp_path / "saved").exists()


def test_an_adapter_that_is_asked_to_stop_is_not_yet_killed():
    ignore = "signal.signal(getattr(signal, 'SIGBREAK', signal.SIGTERM), signal.SIG_IGN)"
    script = f"import signal; {ignore}; print(flush=True); print(input())"
    tree = ProcessTree([sys.executable, "-c", script])
    tree.root.stdout.readline()
    tree.terminate()
    assert tree.root.communicate(b"alive\n")[0].strip() == b"alive"


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_what_an_adapter_left_is_asked_to_stop_even_if_its_mark_is_unreadable(monkeypatch):
    def refuse(process):
        raise psutil.AccessDenied

    monkeypatch.setattr(psutil.Process, "environ", refuse)
    child = "trap 'echo asked; exit' TERM; echo ready; for _ in $(seq 600); do sleep 0.05; done"
    tree = ProcessTree(["sh", "-c", 'sh -c "$0" &', child])
    with tree.root:
        assert (tree.root.stdout.readline(), tree.root.wait()) == (b"ready\n", 0)
        tree.terminate()
        assert tree.root.stdout.read() == b"asked\n"


@pytest.mark.skipif(os.name != "nt", reason="needs batch files")
@pytest.mark.parametrize("word", ["a^b", "x&echo", "%PATH%", 'a"b', "plain", "two words"])
def test_a_batch_file_gets_its_words_as_typed_or_is_refused(word, tmp_path):
    batch, heard = tmp_path / "adapter.cmd", tmp_path / "heard"
    note = f"import sys; open(r'{heard}', 'w').write(sys.argv[1])"
    batch.write_text(f'@"{sys.executable}" -c "{note}" %*\n')
    (problem,) = check([str(batch), word]).problems
    if word in ("plain", "two words"):
        assert heard.read_text() == word
    else:
        assert "in its shell" in problem.message
        assert not heard.exists()


def test_logging_on_either_stream_is_harmless():
    assert check(adapter("noisy"), seed=0, budget=300, timeout=30).conforms


def test_a_crash_is_reported_with_its_record_and_the_run_goes_on():
    report = check(adapter("crash on a long set"), seed=0, budget=1500, timeout=30)
    crash, score = report.findings
    assert (crash.crash, report.problems) == (True, ())
    assert crash.record.rounds[-1].moves[-1].move.count > 6
    assert crash.log == ("index out of range",)
    assert score.clause == "SCORE-3"
    assert "earlier games" not in score.message
    assert report.exit_status == 1


def test_a_fault_that_a_new_process_does_not_show_says_so():
    (finding,) = check(adapter("leaky"), seed=0, budget=1000, timeout=30).findings
    assert "only after earlier games" in finding.message
    assert "SETUP-5" in finding.also


@pytest.mark.parametrize("how", ["children, exit", "children, hang", "lingering"])
def test_no_process_is_left_behind(how, tmp_path):
    check(adapter(how, tmp_path / "pids"), budget=100, timeout=3 if "hang" in how else 30)
    assert_gone(tmp_path / "pids")


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt_ends_the_adapter_without_a_traceback(name, tmp_path):
    pids = tmp_path / "pids"
    command = [sys.executable, "-m", "scout_rules", "check", "--timeout", "90", "--"]
    with subprocess.Popen(
        [*command, *adapter("children, hang", pids)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as checker:
        while not pids.exists() and checker.poll() is None:
            time.sleep(0.05)
        checker.send_signal(getattr(signal, name))
        _, errors = checker.communicate(timeout=60)
    assert (checker.returncode, errors) == (130, "Interrupted.\n")
    assert_gone(pids)


def test_an_answer_that_differs_on_replay_is_a_problem_and_no_finding():
    class Unsteady(Plain):
        rounds_ever = 0

        def score(self, seat, is_exempt):
            self.rounds_ever += seat == 0 and self.moves_made < 6
            return super().score(seat, is_exempt) + (self.rounds_ever == 3 and self.moves_made < 6)

    report = check(Unsteady(), seed=0, budget=1500)
    assert (report.exit_status, report.findings) == (3, ())
    assert "answered differently" in report.problems[0].message


def test_an_error_is_a_crash_at_a_legal_move_and_at_an_illegal_one():
    class Throwing(Plain):
        features = ()

        def check_insertion(self, move, hand):
            hand[move["at"]]

    report = check(Throwing(), seed=0, budget=3000)
    assert report.problems == ()
    assert report.findings[0].clause == "SCOUT-2"
    assert all(each.crash for each in report.findings)
    assert "IndexError" in report.findings[0].log[-1]
