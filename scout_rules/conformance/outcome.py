"""What each part of a run hands back."""

from collections import Counter

from attrs import Factory, define

from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.findings.report import Finding, Problem
from scout_rules.formats.record import Record

MOST_PROBLEMS = 8


@define
class Outcome:
    findings: list[Finding] = Factory(list)
    passes: Counter[tuple[str, int]] = Factory(Counter)
    """How many checks passed, by clause and player count."""
    problems: list[Problem] = Factory(list)
    notes: list[str] = Factory(list)
    _topics: list[object] = Factory(list)

    def note(
        self,
        error: AdapterError,
        log: tuple[str, ...],
        record: Record | None = None,
        where: str = "",
    ) -> None:
        """Keep one problem for each way in which the adapter fails, with the shortest record."""
        problem = Problem(f"{error} {where}".rstrip(), record, log)
        if error.topic in self._topics:
            place = self._topics.index(error.topic)
            self.problems[place] = min(self.problems[place], problem, key=_length)
        elif len(self._topics) < MOST_PROBLEMS:
            self.problems.insert(len(self._topics), problem)
            self._topics.append(error.topic)

    def add(self, other: "Outcome") -> None:
        self.findings += other.findings
        self.passes += other.passes
        self.problems += other.problems
        self.notes += other.notes


def _length(problem: Problem) -> int:
    return length_of(problem.record) if problem.record else 0


def length_of(record: Record) -> int:
    """Its deals and moves, each of which costs a request."""
    return sum(1 + len(played.moves) for played in record.rounds)
