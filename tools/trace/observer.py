"""A pytest plugin that watches which marked functions each marked test really calls.

Only the body of a test counts, in this process and thread, and only if the test passes. Imports
and fixtures do not count: they are shared, so their calls would be credited by the order of tests.
"""

import gc
import sys
from collections import defaultdict
from functools import cache
from itertools import count

import pytest
from attrs import Factory, define

from scout_rules.clauses.trace import Link


@define
class Evidence:
    claims: dict = Factory(dict)
    """By test, the IDs in each of its marks. Long tests are here too, though they are not run."""
    passed: set = Factory(set)
    """(clause, test): the test names the clause, and passed."""
    observed: set = Factory(set)
    """(clause, test): it also called a function that is marked with the clause."""
    executed: set = Factory(set)
    """(clause, function): a passing test that names the clause called the function."""
    failures: list = Factory(list)


class Observer:
    def __init__(self, root, package, marks):
        self.evidence = Evidence()
        self.root, self.package, self.marks = root, package, marks
        self.called = set()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        for item in items:
            for mark in item.iter_markers("clauses"):
                self.evidence.claims.setdefault(self.link(item), set()).add(mark.args)

    def pytest_collectreport(self, report):
        if report.failed:
            self.evidence.failures.append(report.nodeid)

    def pytest_collection_finish(self, session):
        # The first case of every test runs before any second one, which is then seldom needed.
        cases = defaultdict(count)
        session.items.sort(key=lambda item: next(cases[self.link(item), *sorted(claims_of(item))]))
        self.caches = [
            each
            for each in gc.get_objects()
            if type(each) is type(cache(id))
            and str(getattr(each, "__module__", "")).split(".")[0] == self.package
        ]

    def link(self, item):
        """All the cases of a parametrized test are one link."""
        return Link(*item.nodeid.partition("[")[0].split("::", 1))

    def unseen(self, item, called):
        """Return the functions whose call would still add to the evidence."""
        test, evidence = self.link(item), self.evidence
        wanted = set()
        for clause in claims_of(item):
            functions = {function for function, ids in self.marks.items() if clause in ids}
            if (clause, test) not in evidence.observed and not functions & called:
                wanted |= functions
            wanted |= {each for each in functions if (clause, each) not in evidence.executed}
        return wanted - called

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        known = all((clause, self.link(item)) in self.evidence.passed for clause in claims_of(item))
        if known and not self.unseen(item, set()):
            pytest.skip("earlier cases of this test have shown all that this one could")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        # A warm cache would skip a marked function.
        for each in self.caches:
            each.cache_clear()
        self.called = called = set()
        wanted = self.by_frame(self.unseen(item, called))

        def watch(frame, event, argument):
            """Returning None asks for calls only, not lines. It stops once all is seen."""
            nonlocal wanted
            if function := wanted.get((frame.f_code.co_filename, frame.f_code.co_qualname)):
                called.add(function)
                wanted = self.by_frame(self.unseen(item, called))
            if not wanted:
                sys.settrace(None)

        sys.settrace(watch)
        try:
            return (yield)
        finally:
            sys.settrace(None)

    def by_frame(self, functions):
        return {(str(self.root / each.path), each.name): each for each in functions}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item):
        report = yield
        if report.failed:
            self.evidence.failures.append(item.nodeid)
        if report.when == "call" and report.passed:
            for clause in claims_of(item):
                functions = [each for each in self.called if clause in self.marks[each]]
                self.evidence.passed.add((clause, self.link(item)))
                self.evidence.observed.update((clause, self.link(item)) for _ in functions)
                self.evidence.executed.update((clause, each) for each in functions)
        return report


def claims_of(item):
    return {clause for mark in item.iter_markers("clauses") for clause in mark.args}


def observe(root, package, marks):
    """Run the marked tests, and return the evidence."""
    observer = Observer(root, package, marks)
    options = ["-q", "-n0", "-m", "clauses", "--tb=short", "--continue-on-collection-errors"]
    status = pytest.main([*options, f"--rootdir={root}", str(root / "tests")], plugins=[observer])
    if status and not observer.evidence.failures:
        observer.evidence.failures.append(f"pytest (exit status {int(status)})")
    return observer.evidence
