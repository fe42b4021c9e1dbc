"""Files that users stored with the release open whole, and mean what they did."""

import json
import sys
from pathlib import Path

import pytest

from scout_rules.conformance import check, read_known_failures
from scout_rules.formats import read_record, to_json
from scout_rules.referee import verdicts
from tests.cli.running import run
from tests.released.engines import Faulty, Mended

FILES = Path(__file__).with_name("6f78200")


@pytest.mark.parametrize("name", ["hidden-hands.txt", "hidden-hands.json"])
def test_a_record_with_hidden_hands(name):
    content = (FILES / name).read_bytes()
    stored = json.loads((FILES / "hidden-hands.json").read_bytes())
    assert json.loads(to_json(read_record(content))) == stored
    (verdict,) = verdicts(content)
    assert (verdict.error, verdict.finding) == (None, None)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["known-failures-1.txt", "known-failures-2.txt"])
def test_known_failures_excuse_their_faults_and_tell_when_they_are_mended(name):
    known = read_known_failures((FILES / name).read_bytes())
    report = check(Faulty(), seed=2, budget=8000, known_failures=known)
    assert report.exit_status == 0
    assert {each.clause for each in report.findings} == {"SETUP-4", "COMBO-3", "SCORE-4", "INFO-1"}
    assert check(Mended(), seed=2, budget=8000, known_failures=known).exit_status == 1


@pytest.mark.parametrize(("engine", "status"), [("Faulty", "failed"), ("Mended", "passed")])
def test_a_report_replays(engine, status):
    script = (
        f"import sys; sys.path.insert(0, {str(FILES.parents[2])!r}); "
        "from scout_rules.conformance import serve; from tests.released import engines; "
        f"serve(engines.{engine}())"
    )
    words = ["--replay", FILES / "report.json", "--json", "-", "--", sys.executable, "-c", script]
    replayed = json.loads(run("check", *words).stdout)["replayed"]
    assert {each["clause"]: each["status"] for each in replayed} == {
        "COMBO-3": status,
        "SCORE-4": status,
        "INFO-1": status,
        "SETUP-4": "untested",  # A fault of the dealer has no record.
    }
