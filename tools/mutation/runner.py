"""A pytest plugin that runs the collected tests against mutants, each in a process of its own.

The tests are collected once. They are then run once, to see which lines each one reaches. A mutant
meets only the tests that reach it, the likeliest first, and dies at the first failure.
"""

import gc
import math
import multiprocessing
import os
import resource
import signal
import time
from collections import Counter, defaultdict
from itertools import accumulate
from multiprocessing.connection import wait

import coverage
import pytest
from _pytest.runner import runtestprotocol
from attrs import define, field
from hypothesis import Phase, settings

from tools.mutation.functions import empty_the_caches, install, live_functions

MOST_BYTES = 4 << 30
FORK = multiprocessing.get_context("fork")


@define(eq=False, repr=False, slots=False)  # A traceback would print every mutant.
class Runner:
    functions: list
    mutants: list
    judges: dict
    """For each function, the paths of the tests that its mutants may meet."""
    earlier_killers: dict
    workers: int = 1
    give_up: float = math.inf
    killers: dict = field(factory=dict, init=False)
    """The result: the test that killed each mutant, by the mutant's key."""
    finished: bool = field(default=False, init=False)

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self):
        # That a test fails is all that matters, so nothing is shrunk.
        settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutation")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if self.trying and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)  # Writing the report would take longer than the test.

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests could not be collected")
        self.tests = {item.nodeid: item for item in session.items}
        self.trying = False
        empty_the_caches(self.functions)
        live_functions()
        gc.freeze()  # Else each process copies all memory at its first collection.
        survey = _in_a_process(self._survey)
        if isinstance(survey, str):
            pytest.exit(survey)
        self.seconds, self.reached_by = survey
        self._try_the_mutants()
        self._try_the_true_code()
        self.finished = True
        return True

    def _survey(self):
        """How long each test takes, and which tests reach each line. Or why one failed."""
        paths = {function.path for function in self.functions}
        tracer = coverage.Coverage(data_file=None, config_file=False, include=list(paths))
        seconds = {}
        tracer.start()
        for name, item in self.tests.items():
            empty_the_caches(self.functions)
            tracer.switch_context(name)
            began = time.process_time()
            for report in runtestprotocol(item, log=False):
                if report.failed:
                    return f"{name} fails with no mutant:\n{report.longreprtext}"
            seconds[name] = time.process_time() - began
        tracer.stop()
        return seconds, {path: tracer.get_data().contexts_by_lineno(path) for path in paths}

    def _tests_for(self, mutant, kills):
        """Its killer of the last run comes first, and then those that kill quickly and often."""
        function = mutant.function
        by_line = self.reached_by[function.path]
        reaching = {test for line in mutant.lines for test in by_line.get(line, ())}
        tests = sorted(test for test in reaching if test.startswith(self.judges[function]))
        earlier = self.earlier_killers.get(mutant.key)
        tests.sort(key=lambda test: (test != earlier, self.seconds[test] / (1 + 20 * kills[test])))
        spent = accumulate((self.seconds[test] for test in tests), initial=0)
        return [test for test, before in zip(tests, spent, strict=False) if before < self.give_up]

    def _try_the_mutants(self):
        kills = defaultdict(Counter)
        attempts = (
            (mutant, mutant.source, self._tests_for(mutant, kills[mutant.function]))
            for mutant in self.mutants
        )
        for done, (mutant, killer) in enumerate(self._run(attempts), start=1):
            if killer:
                self.killers[mutant.key] = killer
                kills[mutant.function][killer] += 1
            else:
                print(f"not killed: {mutant.function.name}: {mutant.becomes}", flush=True)
            if done % 250 == 0:
                print(f"{done} of {len(self.mutants)} mutants tried", flush=True)

    def _try_the_true_code(self):
        """A test that fails anyway when it is run like this has killed nothing."""
        victims = {self.killers.get(mutant.key): mutant for mutant in self.mutants}
        controls = [
            (mutant, mutant.function.source, [killer])
            for killer, mutant in victims.items()
            if killer
        ]
        for mutant, killer in self._run(controls):
            if killer:
                pytest.exit(f"{killer} fails alone with {mutant.function.name} unchanged")

    def _run(self, attempts):
        """Yield each mutant with the test that failed, or with None."""
        running = {}

        def collect():
            mutant, tests, process, at = running.pop(wait(list(running))[0])
            process.join()
            if process.exitcode and at.value < 0:
                raise RuntimeError(f"cannot install {mutant.function.name}: {mutant.becomes}")
            return mutant, tests[at.value] if process.exitcode else None

        for mutant, source, tests in attempts:
            at = FORK.RawValue("i", -1)
            process = FORK.Process(target=self._try, args=(mutant.function, source, tests, at))
            process.start()
            running[process.sentinel] = mutant, tests, process, at
            if len(running) == self.workers:
                yield collect()
        while running:
            yield collect()

    def _try(self, function, source, tests, at):
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        install(function, source)
        self.trying = True
        for at.value, test in enumerate(tests):
            # The signal ends an endless loop. It counts processor time, so load plays no part.
            signal.setitimer(signal.ITIMER_PROF, 2 + 5 * self.seconds[test])
            runtestprotocol(self.tests[test], log=False)


def _in_a_process(work):
    """Whatever the work leaves in caches, the tests' own included, goes with its process."""
    receiver, sender = FORK.Pipe(duplex=False)
    process = FORK.Process(target=lambda: sender.send(work()))
    process.start()
    sender.close()
    result = receiver.recv()
    process.join()
    return result
