"""Which test kills each mutant.

The tests are run once, to see which lines each one reaches. A mutant meets only the tests that
reach it, the likeliest first, and dies at the first failure.
"""

import math
import resource
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import accumulate, starmap

import coverage
import pytest
from attrs import define

from tools.mutation.functions import install, live_functions
from tools.runner import FORK, empty_the_caches, error_of, in_a_process, in_processes, is_skip

MOST_BYTES = 4 << 30


@define(eq=False, repr=False, slots=False)  # A traceback would print every mutant.
class Experiment:
    mutants: list
    judges: dict
    """For each function, the paths of the tests that its mutants may meet."""
    earlier_killers: dict
    workers: int = 1
    give_up: float = math.inf

    def killers(self, collection):
        """The test that killed each mutant, by the mutant's key."""
        if collection.unreadable:
            pytest.exit("the tests could not be collected")
        self.tests = {test.nodeid: test for test in collection.chosen}
        live_functions()
        survey = in_a_process(self._survey)
        if not isinstance(survey, tuple):
            pytest.exit(survey or "the tests crashed with no mutant")
        self.seconds, self.reached_by = survey
        killers = self._try_the_mutants()
        self._try_the_true_code(killers)
        return killers

    def _survey(self):
        """How long each test takes, and which tests reach each line. Or why one failed."""
        paths = {function.path for function in self.judges}
        tracer = coverage.Coverage(data_file=None, config_file=False, include=list(paths))
        seconds = {}
        tracer.start()
        for name, test in self.tests.items():
            empty_the_caches()
            tracer.switch_context(name)
            began = time.process_time()
            if (error := error_of(test)) and not is_skip(error):
                return f"{name} fails with no mutant: {error!r}"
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
        killers, kills = {}, defaultdict(Counter)
        attempts = (
            (mutant, mutant.source, self._tests_for(mutant, kills[mutant.function]))
            for mutant in self.mutants
        )
        for done, (mutant, killer) in enumerate(self._run(attempts), start=1):
            if killer:
                killers[mutant.key] = killer
                kills[mutant.function][killer] += 1
            else:
                print(f"not killed: {mutant.function.name}: {mutant.becomes}", flush=True)
            if done % 250 == 0:
                print(f"{done} of {len(self.mutants)} mutants tried", flush=True)
        return killers

    def _try_the_true_code(self, killers):
        """A test that fails anyway when it is run like this has killed nothing."""
        victims = {killers.get(mutant.key): mutant for mutant in self.mutants}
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

        def trial(mutant, source, tests):
            at = FORK.RawValue("i", -1)  # It outlives a process that is ended.
            return (mutant, tests, at), partial(self._survives, mutant.function, source, tests, at)

        for (mutant, tests, at), survives in in_processes(starmap(trial, attempts), self.workers):
            if not survives and at.value < 0:
                raise RuntimeError(f"cannot install {mutant.function.name}: {mutant.becomes}")
            yield mutant, None if survives else tests[at.value]

    def _survives(self, function, source, tests, at):
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        install(function, source)
        for at.value, name in enumerate(tests):
            if (error := error_of(self.tests[name], self.seconds[name])) and not is_skip(error):
                return False
        return True
