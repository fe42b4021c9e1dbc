"""What each part of a run hands back: the search, the dealer's test, the views and the steps."""

from collections import Counter

from attrs import Factory, define

from scout_rules.findings.report import Finding, Problem


@define
class Outcome:
    findings: list[Finding] = Factory(list)
    passes: Counter[tuple[str, int]] = Factory(Counter)
    """How many checks passed, by clause and player count."""
    problems: list[Problem] = Factory(list)
    notes: list[str] = Factory(list)

    def add(self, other: "Outcome") -> None:
        self.findings += other.findings
        self.passes += other.passes
        self.problems += other.problems
        self.notes += other.notes
