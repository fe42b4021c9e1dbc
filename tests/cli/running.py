"""Running the command, in this process or as a user does."""

import sys
from pathlib import Path

from click.testing import CliRunner

from scout_rules.cli import commands

SCOUT_RULES = [sys.executable, "-m", "scout_rules"]
LAWFUL_RECORD = "short hands\ndeal: 5/2 1/9 | 3/1 | 4/1\nshow 5\n"


def run(*words, stdin=None, env=None):
    words = [*map(str, words)]
    return CliRunner().invoke(commands, words, input=stdin, env=env, catch_exceptions=False)


def adapter_with(*faults):
    """The command of an adapter whose engine has these faults of the catalogue."""
    root = Path(__file__).parents[2]
    script = (
        f"import sys; sys.path.insert(0, {str(root)!r}); "
        "from scout_rules.conformance import serve; "
        "from tests.conformance.catalogue import FAULTS, Plain, combined; "
        "faults = [each for each in FAULTS if each.text in sys.argv]; "
        "serve(combined(faults)() if faults else Plain())"
    )
    return [sys.executable, "-c", script, *faults]
