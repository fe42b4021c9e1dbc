"""Change the rules in small ways, and fail unless a test notices each change that matters."""

import argparse
import json
import math
import os
import sys
from pathlib import Path

from tools.mutation.experiment import Experiment
from tools.mutation.functions import functions_in
from tools.mutation.mutants import mutants_of
from tools.mutation.verdict import LIST, change_of, equivalents, report, stale
from tools.runner import with_tests

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGES = (
    "scout_rules.rules",
    "scout_rules._arguments",
    "scout_rules._wording",
    "scout_rules.analysis",
)
ONLY_WORDS = "analysis.allowed."
"""It words the answer of `scout-rules moves`, and decides nothing."""
PROOFS = ("tests/proofs/test_refinement.py", "tests/proofs/test_contracts.py")
PROVED_CLAUSES = ("HAND", "TURN", "SHOW", "SCOUT", "COMBO", "END", "SCORE", "GAME", "DUO")
# This counts the live objects, which the runner disturbs.
LEFT_OUT = "--deselect=tests/rules/test_package.py::test_no_state_outlives_its_game"


def parse_options():
    parser = argparse.ArgumentParser("python -m tools.mutation", description=__doc__)
    parser.add_argument(
        "--proofs",
        action="store_true",
        help="change each token of turns, endings and scores, and run only the proofs",
    )
    parser.add_argument("--only", default="", metavar="PREFIX", help="such as rules.endings")
    parser.add_argument("--workers", type=int, default=1, help="how many mutants to try at once")
    parser.add_argument("--resume", action="store_true", help="skip what was killed before")
    parser.add_argument(
        "--equivalents", action="store_true", help="also try the mutants listed as equivalent"
    )
    parser.add_argument(
        "--give-up",
        type=float,
        default=math.inf,
        metavar="SECONDS",
        help="for a quick look: the time that the tests may take for each mutant",
    )
    parser.add_argument("-k", default="", metavar="EXPRESSION", help="choose tests, as in pytest")
    return parser.parse_args()


def is_chosen(function, options):
    is_proved = any(clause.startswith(PROVED_CLAUSES) for clause in function.clauses)
    is_wanted = function.name.startswith(options.only) and not function.name.startswith(ONLY_WORDS)
    return is_wanted and (is_proved or not options.proofs)


def judges_of(function, options):
    """The paths of the tests that its mutants meet."""
    if options.proofs:
        return PROOFS
    return ("tests/analysis",) if function.name.startswith("analysis.") else ("tests/rules",)


def main():
    options = parse_options()
    os.chdir(CHECKOUT)
    functions = [function for package in PACKAGES for function in functions_in(package)]
    mutants = [
        mutant
        for function in functions
        if is_chosen(function, options)
        for mutant in mutants_of(function, every_token=options.proofs)
    ]
    if not mutants:
        sys.exit(f"there is nothing to mutate in functions whose names start with {options.only!r}")

    listed = equivalents(LIST.read_text(encoding="utf-8"))
    memory = Path(".mutation_cache", "proofs.json" if options.proofs else "unit_tests.json")
    earlier = json.loads(memory.read_bytes()) if memory.exists() else {}
    to_try = [
        mutant
        for mutant in mutants
        if not (options.resume and mutant.key in earlier)
        and (options.equivalents or change_of(mutant) not in listed)
    ]
    judges = {mutant.function: judges_of(mutant.function, options) for mutant in mutants}
    experiment = Experiment(to_try, judges, earlier, options.workers, options.give_up)
    tests = sorted({path for paths in judges.values() for path in paths})
    found = with_tests([LEFT_OUT, "-k", options.k, *tests], experiment.killers)

    tried = {mutant.key for mutant in to_try}
    killers = {key: test for key, test in earlier.items() if key not in tried} | found
    memory.parent.mkdir(exist_ok=True)
    memory.write_text(json.dumps(killers), encoding="utf-8")
    problems, table = report(mutants, killers if options.resume else found, listed)
    problems += stale(listed, functions)
    print(*problems, "", *table, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
