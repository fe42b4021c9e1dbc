"""A report that a release wrote opens, and its findings replay. The file is never edited."""

import json
from pathlib import Path

import pytest

from scout_rules.conformance import ReferenceEngine, check
from scout_rules.findings.stored import stored_findings
from tests.findings.faulty import Faulty
from tests.spec.schemas import schema

RELEASED = Path(__file__).with_name("report-6f78200.json").read_bytes()


def test_it_is_still_valid():
    schema("report").validate(json.loads(RELEASED))


@pytest.mark.parametrize(("engine", "status"), [(Faulty, "failed"), (ReferenceEngine, "passed")])
def test_each_finding_replays_until_it_is_mended(engine, status):
    records = {name: stored.record for name, stored in stored_findings(RELEASED).items()}
    report = check(engine(), replay=records)
    replayed = {each.clause: each.status for each in report.replayed}
    assert replayed == dict.fromkeys(["SET-3", "TURN-1", "INFO-1"], status)
