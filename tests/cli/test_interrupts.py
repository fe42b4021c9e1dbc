"""A run that is stopped leaves reports that say so, and never the last run's green ones."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from scout_rules.conformance import Report, report_junit
from tests.cli.running import SCOUT_RULES

pytestmark = [
    pytest.mark.usefixtures("empty_folder"),
    pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals"),
]

# It stops the checker at a fixed point in the run, by which its fault has been seen.
ADAPTER = """
import os, sys
from scout_rules.conformance import serve
from scout_rules.conformance.demo import DemoEngine

class Engine(DemoEngine):
    deals = 0

    def deal(self, *arguments):
        self.deals += 1
        if self.deals == int(sys.argv[2]):
            os.kill(os.getppid(), int(sys.argv[1]))
        super().deal(*arguments)

serve(Engine())
"""


def stopped_by(number, at_deal):
    Path("out.json").write_text(Report().to_json())
    Path("out.xml").write_text(report_junit(Report()))
    options = ["--json", "out.json", "--junit", "out.xml", "--write-known", "known.txt"]
    adapter = [sys.executable, "-c", ADAPTER, str(int(number)), str(at_deal)]
    done = subprocess.run(
        [*SCOUT_RULES, "check", "--seed", "1", "--timeout", "90", *options, "--", *adapter],
        capture_output=True,
        text=True,
    )
    report = json.loads(Path("out.json").read_text())
    assert (report["cut_short"], report["conforms"]) == (True, False)
    assert "cut short" in ElementTree.parse("out.xml").find(".//error").get("message")
    assert not Path("known.txt").exists()
    return done, report


def test_a_stopped_run_reports_what_it_had_found():
    done, report = stopped_by(signal.SIGTERM, at_deal=150)
    assert (done.returncode, report["seed"]) == (130, 1)
    assert "the run was cut short" in done.stdout
    assert [finding["clause"] for finding in report["findings"]] == ["SCORE-4"]


def test_a_killed_run_leaves_no_green_report():
    stopped_by(signal.SIGKILL, at_deal=1)
