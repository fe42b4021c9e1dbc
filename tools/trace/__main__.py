"""`python -m tools.trace` checks this project's traceability. docs/assurance.md explains it."""

import sys
from pathlib import Path

from scout_rules.clauses import clauses
from tools.trace.command import main

NOTHING_TO_EXECUTE = {
    "CARD-4": "It says that the chips set no limit, so the engine counts no supply.",
}

sys.exit(main(Path(__file__).resolve().parents[2], "scout_rules", clauses(), NOTHING_TO_EXECUTE))
