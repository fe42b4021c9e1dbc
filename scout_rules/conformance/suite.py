"""A base class that gives a pytest suite one test for each clause."""

from collections.abc import Collection
from typing import Any, ClassVar

from scout_rules.clauses.text import clauses as all_clauses
from scout_rules.clauses.text import select
from scout_rules.conformance.adapter.process import TIMEOUT
from scout_rules.conformance.arguments import Command, KnownFailures, command_of
from scout_rules.conformance.checking import BUDGET, check
from scout_rules.conformance.protocol.engine import Engine
from scout_rules.conformance.reports.clause_tests import clause_test, problems_text
from scout_rules.conformance.reports.replay_command import ReplayCommand, replay_options
from scout_rules.findings.report import Report
from scout_rules.rules.position import EmptiedTable


class ConformanceTests:
    """Subclass it as `TestSomething`, and define `engine`. The check runs once for the class.

    The attributes mean what the arguments of `check` do: `known_failures` may be the path of the
    file that `--write-known` wrote. A clause that cannot be tested is skipped, and a known failure
    is an expected one.
    """

    seed: ClassVar[int | None] = 0
    budget: ClassVar[int] = BUDGET
    players: ClassVar[Collection[int] | None] = None
    clauses: ClassVar[Collection[str] | None] = None
    emptied_table: ClassVar[EmptiedTable | None] = None
    known_failures: ClassVar[KnownFailures | None] = None
    timeout: ClassVar[float] = TIMEOUT

    _checked: ClassVar[Report]
    _replay: ClassVar[ReplayCommand]

    def engine(self) -> Engine | Command:
        """The engine to check, or the command that starts its adapter."""
        raise NotImplementedError(f"{type(self).__name__} must define engine()")

    def _report(self) -> Report:
        if "_checked" not in vars(type(self)):
            engine = self.engine()
            options = replay_options(self.timeout, self.emptied_table)
            type(self)._replay = ReplayCommand(command_of(engine), options)
            type(self)._checked = check(
                engine,
                seed=self.seed,
                budget=self.budget,
                players=self.players,
                clauses=self.clauses,
                emptied_table=self.emptied_table,
                known_failures=self.known_failures,
                timeout=self.timeout,
            )
        return self._checked

    def pytest_generate_tests(self, metafunc: Any) -> None:
        if metafunc.function is ConformanceTests.test_clause:
            chosen = all_clauses() if self.clauses is None else select(self.clauses)
            metafunc.parametrize("clause", [each.id for each in chosen])

    def test_adapter(self) -> None:
        """The engine answered every request in the right form."""
        import pytest

        if self._report().problems:
            pytest.fail(problems_text(self._report(), self._replay), pytrace=False)

    def test_clause(self, clause: str) -> None:
        """The engine keeps the clause."""
        import pytest

        test = clause_test(self._report(), clause, self._replay)
        if test.status == "failed":
            pytest.fail(f"{test.text}\n\nThe seed was {self._report().seed}.", pytrace=False)
        if test.status == "known":
            pytest.xfail(test.message)
        if test.status == "skipped":
            pytest.skip(test.message)
