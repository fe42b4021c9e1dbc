"""`python -m tools.trace` checks this project's traceability. docs/assurance.md explains it."""

import sys
from pathlib import Path

from scout_rules.clauses import clauses
from tools.trace.command import main

NOTHING_TO_EXECUTE = {
    "CARD-4": "It says that the chips set no limit, so the engine counts no supply.",
}

ROOT = Path(__file__).resolve().parents[2]
TESTS = [
    str(ROOT / "tests"),
    "-m=clauses and not (slow or site or catalogue)",
    # The proofs run on symbolic values, which no breakage fits. Mutation testing measures them.
    f"--ignore={ROOT / 'tests/proofs'}",
]

sys.exit(main(ROOT, "scout_rules", clauses(), NOTHING_TO_EXECUTE, TESTS))
