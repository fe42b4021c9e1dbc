"""A pytest plugin for runs under mutmut. It empties the caches, and makes mutants fail early."""

import os
import resource
import signal
import sys
from pathlib import Path

import pytest

SECONDS_FOR_A_TEST = 10  # Of processor time, so a busy machine kills no mutant.
MOST_BYTES = 4 << 30
KILLERS = Path("killers")

# Slow tests, by a part of their ID, and the only modules whose mutants they are run against.
SLOW = {
    "rules/test_listing.py": ("listing", "shows"),
    "rules/test_sampling.py": ("sampling", "rare_hands"),
    "rules/test_package.py": ("marks",),
    "test_whatever_is_played_into": ("lawful", "lawful_game"),
}


def _mutant():
    return os.environ["MUTANT_UNDER_TEST"]


def _killers():
    """The file of the tests that have killed mutants of this function."""
    return KILLERS / _mutant().partition("__mutmut_")[0]


def empty_the_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith("scout_rules.rules."):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


def _stop(number, frame):
    pytest.fail("the mutant does not finish")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    if "__mutmut_" in _mutant():
        known = _killers().read_text().splitlines() if _killers().exists() else []
        module = _mutant().split(".")[2]
        left_out = [part for part, modules in SLOW.items() if module not in modules]
        items[:] = [item for item in items if not any(part in item.nodeid for part in left_out)]
        # The sort is stable, and mutmut has put the quickest first.
        items.sort(key=lambda item: item.nodeid not in known)


def pytest_collection_finish():
    # A mutant's process is forked from one that ran the true code, and inherits its answers.
    empty_the_caches()
    if "__mutmut_" in _mutant():
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    if _mutant() == "stats":
        # mutmut is noting which tests reach which functions, and a cache would hide some.
        empty_the_caches()
    else:
        # The unmutated run has this limit too, so a test that is merely slow stops the command.
        signal.signal(signal.SIGVTALRM, _stop)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_TEST)
    try:
        return (yield)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def pytest_runtest_logreport(report):
    if report.failed and "__mutmut_" in _mutant():
        KILLERS.mkdir(exist_ok=True)
        with _killers().open("a") as file:
            print(report.nodeid, file=file)
