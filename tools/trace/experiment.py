"""Breaking each clause's functions, to see which of its tests notice.

A test shows a clause if it passes as things are, and one of its own checks fails while a function
of that clause is broken.
"""

import os
import time
import traceback
from collections import defaultdict
from functools import cache, partial
from pathlib import Path

import pytest
from attrs import frozen

from scout_rules.clauses.trace import Link
from tools.runner import FORK, error_of, in_a_process, is_skip, with_tests
from tools.trace.breakages import function_at, replace
from tools.trace.evidence import NOT_CALLED, NOT_NOTICED, Evidence

MOST_CALLS = 50_000
"""A test has this many calls of a broken function, over all its cases, in which to fail."""


@frozen
class Run:
    """How one case of a test went."""

    outcome: str
    """passed, skipped, check failed, or crashed."""
    called: frozenset = frozenset()
    seconds: float = 0


class Experiment:
    def __init__(self, root, package, marks, wanted):
        self.evidence = Evidence()
        self.root, self.package, self.marks, self.wanted = root, package, marks, wanted
        self.unbroken_run = cache(self._unbroken_run)
        self.broken_calls = defaultdict(partial(FORK.RawValue, "i"))

    def gather(self, collection):
        self.evidence.failures += collection.unreadable
        for item in collection.every_test:
            for mark in item.iter_markers("clauses"):
                self.evidence.claims.setdefault(link_of(item), set()).add(mark.args)
        cases = defaultdict(list)
        for item in collection.chosen:
            if not item.get_closest_marker("xfail"):
                for clause in sorted(claims_of(item) & self.wanted):
                    cases[clause, link_of(item)].append(item)
        for (clause, test), items in cases.items():
            self._judge(clause, test, items)
        return self.evidence

    def functions_of(self, clauses):
        return [function for function, mark in self.marks.items() if clauses & {*mark.clauses}]

    def _judge(self, clause, test, items):
        """Try the cases of a test, until it is a link and has nothing more to show."""
        evidence, reason = self.evidence, None
        for item in items:
            functions = [
                each for each in self.functions_of({clause}) if self._is_open(clause, test, each)
            ]
            if (clause, test) in evidence.shown and not functions:
                break
            unbroken = self.unbroken_run(item)
            if unbroken.outcome != "passed":
                continue
            reason = reason or NOT_CALLED
            for function in functions:
                if function in unbroken.called and self._is_open(clause, test, function):
                    reason = NOT_NOTICED
                    if breakage := self._noticed(item, function, unbroken.seconds):
                        evidence.shown.setdefault((clause, test), (function, breakage.words))
                        evidence.watched.add((clause, function))
        if reason and (clause, test) not in evidence.shown:
            evidence.refused[clause, test] = reason

    def _is_open(self, clause, test, function):
        """Whether breaking this function for this test could still add to the evidence."""
        evidence = self.evidence
        return (clause, test) not in evidence.shown or (clause, function) not in evidence.watched

    def _unbroken_run(self, item):
        def work():
            called = set()
            for function in self.functions_of(claims_of(item)):
                note_first_call(function, called)
            began = time.process_time()
            outcome = self._outcome(item)
            return Run(outcome, frozenset(called), time.process_time() - began)

        run = in_a_process(work) or Run("crashed")
        if run.outcome not in ("passed", "skipped"):
            self.evidence.failures.append(item.nodeid)
        return run

    def _noticed(self, item, function, seconds):
        """The first breakage of the function at which a check of this case fails."""
        for breakage in self.marks[function].breakages:
            calls = self.broken_calls[link_of(item), function, breakage]
            if calls.value < MOST_CALLS:
                work = partial(self._broken_run, item, function, breakage, calls, seconds)
                if in_a_process(work) == "check failed":
                    return breakage
        return None

    def _broken_run(self, item, function, breakage, calls, seconds):
        def counting(true, *given, **named):
            calls.value += 1
            if calls.value > MOST_CALLS:
                os._exit(0)
            return breakage.call(true, *given, **named)

        replace(function_at(function), counting)
        return self._outcome(item, seconds)

    def _outcome(self, item, usual_seconds=None):
        error = error_of(item, usual_seconds)
        if error is None:
            return "passed"
        if is_skip(error):
            return "skipped"
        return "check failed" if self._is_a_check(error) else "crashed"

    def _is_a_check(self, error):
        """An assertion of the test or of an invariant. One in the code under test is a crash."""
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        file, package = Path(frame.f_code.co_filename), self.root / self.package
        is_inside = file.is_relative_to(package) and not file.is_relative_to(package / "testing")
        return isinstance(error, AssertionError | pytest.fail.Exception) and not is_inside


def link_of(item):
    """All the cases of a parametrized test are one link."""
    return Link(*item.nodeid.partition("[")[0].split("::", 1))


def claims_of(item):
    return {clause for mark in item.iter_markers("clauses") for clause in mark.args}


def note_first_call(link, called):
    function = function_at(link)
    code, defaults = function.__code__, function.__kwdefaults__

    def noting(true, *given, **named):
        called.add(link)
        function.__code__, function.__kwdefaults__ = code, defaults
        return true(*given, **named)

    replace(function, noting)


def gather_evidence(root, package, marks, wanted, tests):
    """Try the tests of the `wanted` clauses. `tests` are pytest's arguments that choose them."""
    for function in marks:
        function_at(function)  # Imported once, and not in every process.
    experiment = Experiment(root, package, marks, wanted)
    return with_tests([f"--rootdir={root}", *tests], experiment.gather)
