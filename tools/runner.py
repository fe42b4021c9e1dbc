"""Running tests against changed code, for the trace and for mutation testing.

The tests are collected once. Each trial then has a forked process to itself, so nothing that a
change leaves in a cache can reach another.
"""

import gc
import multiprocessing
import signal
from functools import cache
from multiprocessing.connection import wait

import pytest
from hypothesis import Phase, settings

FORK = multiprocessing.get_context("fork")
_OPTIONS = (
    "-qq",
    "--capture=no",
    "--assert=plain",
    "--tb=short",
    "--disable-plugin-autoload",
    "-pno:cacheprovider",
    "--continue-on-collection-errors",
)


class Collection:
    """A pytest plugin that hands the tests to `experiment`, in place of running them."""

    def __init__(self, experiment):
        self._experiment = experiment
        self.every_test, self.chosen, self.unreadable = [], [], []
        self.has_run, self.result = False, None

    def pytest_sessionstart(self):
        # That a test fails is all that matters, so nothing is shrunk.
        phases = [Phase.explicit, Phase.generate]
        settings.register_profile("trial", settings(), phases=phases, report_multiple_bugs=False)
        settings.load_profile("trial")

    def pytest_itemcollected(self, item):
        self.every_test.append(item)

    def pytest_collectreport(self, report):
        if report.failed:
            self.unreadable.append(report.nodeid)

    def pytest_runtestloop(self, session):
        self.chosen = session.items
        empty_the_caches()  # Collecting the tests has warmed them.
        self.result, self.has_run = self._experiment(self), True
        return True


def with_tests(arguments, experiment):
    """The result of `experiment(collection)`, for the tests that pytest's arguments choose."""
    collection = Collection(experiment)
    status = pytest.main([*_OPTIONS, *arguments], plugins=[collection])
    if not collection.has_run:
        raise SystemExit(int(status) or 2)
    return collection.result


def empty_the_caches():
    """A cache that holds the true answers would skip the changed code."""
    for each in _caches():
        each.cache_clear()


@cache
def _caches():
    return [
        each for each in gc.get_objects() if type(each) is type(_caches) and each is not _caches
    ]


def error_of(test, usual_seconds=None):
    """Run one test, and return what it raised. One that takes far too long ends its process."""
    if usual_seconds is not None:
        # A wrong result can make a loop endless. This counts processor time, so load plays no part.
        signal.setitimer(signal.ITIMER_PROF, 2 + 5 * usual_seconds)
    try:
        test.ihook.pytest_runtest_setup(item=test)
        test.ihook.pytest_runtest_call(item=test)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # Such are pytest's outcomes, and what stops a proof.
        return error
    finally:
        test.ihook.pytest_runtest_teardown(item=test, nextitem=None)
    return None


def is_skip(error):
    return isinstance(error, pytest.skip.Exception)


def in_processes(trials, workers=1):
    """For each `(key, work)`, yield the key and `work()`, or `None` if its process died."""
    gc.freeze()  # Else each process copies all memory at its first collection.
    running = {}

    def collect():
        receiver = wait(list(running))[0]
        key, process = running.pop(receiver)
        try:
            return key, receiver.recv()
        except EOFError:
            return key, None
        finally:
            process.join()

    for key, work in trials:
        receiver, sender = FORK.Pipe(duplex=False)
        process = FORK.Process(target=_send, args=(sender, work))
        process.start()
        sender.close()
        running[receiver] = key, process
        if len(running) == workers:
            yield collect()
    while running:
        yield collect()


def in_a_process(work):
    ((_, result),) = in_processes([(None, work)])
    return result


def _send(sender, work):
    sender.send(work())
