"""A pytest plugin that runs the collected tests against mutants, each in a process of its own.

The tests are collected once. They are then run once, to see which lines each one reaches. A mutant
meets only the tests that reach it, the likeliest first, and dies at the first failure.
"""

import gc
import multiprocessing
import os
import resource
import signal
import time
from collections import defaultdict
from multiprocessing.connection import wait

import coverage
import pytest
from _pytest.runner import runtestprotocol
from hypothesis import Phase, settings

from tools.mutation.functions import empty_the_caches, install, live_functions

MOST_BYTES = 4 << 30
FORK = multiprocessing.get_context("fork")


class Runner:
    """`killers` maps a mutant's key to the test that killed it. Those given are tried first."""

    def __init__(self, functions, mutants, killers, workers):
        self.functions, self.mutants, self.workers = functions, mutants, workers
        self.earlier_killers, self.killers = killers, {}
        self.finished = False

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
        self.seconds, self.reached_by = _in_a_process(self._survey)
        self._try_the_mutants()
        self._try_the_true_code()
        self.finished = True
        return True

    def _survey(self):
        """How long each test takes, and which tests reach each line."""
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
                    return RuntimeError(f"{name} fails with no mutant:\n{report.longreprtext}")
            seconds[name] = time.process_time() - began
        tracer.stop()
        return seconds, {path: tracer.get_data().contexts_by_lineno(path) for path in paths}

    def _try_the_mutants(self):
        kills = defaultdict(lambda: defaultdict(int))

        def attempts():
            for mutant in self.mutants:
                by_line = self.reached_by[mutant.function.path]
                tests = {test for line in mutant.lines for test in by_line.get(line, ())}
                earlier, kills_here = self.earlier_killers.get(mutant.key), kills[mutant.function]

                def cost(test, earlier=earlier, kills_here=kills_here):
                    return test != earlier, self.seconds[test] / (1 + 20 * kills_here[test])

                yield mutant, mutant.source, sorted(sorted(tests & set(self.tests)), key=cost)

        for done, (mutant, killer) in enumerate(self._run(attempts()), start=1):
            if killer:
                self.killers[mutant.key] = killer
                kills[mutant.function][killer] += 1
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
                raise RuntimeError(f"{killer} fails alone with {mutant.function.name} unchanged")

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
    if isinstance(result, Exception):
        raise result
    return result
