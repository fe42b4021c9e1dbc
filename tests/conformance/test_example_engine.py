"""The JavaScript engine that was written from the specification alone, and the guide's output."""

import os
import re
import shutil
from pathlib import Path

import pytest

from scout_rules.conformance import check, report_text
from scout_rules.formats import read_record

DOCS = Path(__file__).parents[2] / "docs"

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") or os.getenv("CI")), reason="needs Node.js"
)


def test_it_conforms():
    report = check(
        ["node", str(DOCS / "example-engine" / "adapter.mjs")], seed=0, budget=8000, timeout=60
    )
    assert (report.conforms, report.untested) == (True, ())


def test_the_guide_shows_what_its_planted_bug_really_gives(tmp_path):
    guide = (DOCS / "checking.md").read_text(encoding="utf-8")
    right, wrong = re.search(r"^-(.+)\n\+(.+)$", guide, flags=re.MULTILINE).groups()
    shutil.copytree(DOCS / "example-engine", tmp_path, dirs_exist_ok=True)
    engine = tmp_path / "engine.mjs"
    engine.write_text(engine.read_text().replace(right, wrong))
    record = read_record(re.search(r"<<'END'\n(.+?)\nEND", guide, flags=re.DOTALL)[1])
    command = ["node", str(tmp_path / "adapter.mjs")]
    report = check(command, seed=1, budget=8000, timeout=60)
    assert [finding.clause for finding in report.findings] == ["RANK-3"]
    replayed = report_text(check(command, replay=record, timeout=60))
    assert replayed[replayed.index("BROKEN") : replayed.index("  Actual")] in guide
