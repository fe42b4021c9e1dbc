"""`python -m tools.trace` checks this project's traceability. docs/assurance.md explains it."""

import sys
from pathlib import Path

from scout_rules.clauses import clauses
from tools.trace.command import main

NOTHING_TO_EXECUTE = {
    "CARD-4": "It says that the chips set no limit, so the engine counts no supply.",
}

# Each test is run again for each breakage, so only quick ones can be tried.
NOT_TRIED = [
    "tests/proofs",  # They run on symbolic values, which no breakage fits.
    "tests/facts",
    "tests/naive",
    "tests/exhaustive/test_reduced_game.py",
    "tests/analysis/test_counting.py",
    "tests/analysis/test_sampling",
    "tests/conformance",
    "tests/rl",
]

ROOT = Path(__file__).resolve().parents[2]
TESTS = [
    str(ROOT / "tests"),
    "-m=clauses and not (slow or site or catalogue)",
    *(f"--deselect={prefix}" for prefix in NOT_TRIED),
]

sys.exit(main(ROOT, "scout_rules", clauses(), NOTHING_TO_EXECUTE, TESTS))
