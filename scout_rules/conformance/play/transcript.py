"""What has been sent to an engine since the deal of its game, and what came of it."""

from typing import Any

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.circumstances.history import History
from scout_rules.conformance.circumstances.situation import Situation
from scout_rules.conformance.circumstances.symptoms import Check, Symptom
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Difference, Failure
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.steps import DealStep, Step


class Transcript:
    history: History
    """Of the latest round."""

    def __init__(self, session: Session, evidence: Evidence, start: GameSoFar) -> None:
        self.session, self.evidence, self.start = session, evidence, start
        self.game = start
        self.steps: list[Step] = []
        self._failures: list[Failure] = []

    def add(self, step: Step) -> None:
        if isinstance(step, DealStep):
            self.history = History(step, self.history if self.steps else None)
        else:
            self.history.follow(step)
        self.steps.append(step)
        self.game = step.after

    def passed(self, check: Check, situation: Situation) -> None:
        self.evidence.passes[check].situations.append(situation)

    def failed(
        self, symptom: Symptom, situation: Situation, *differences: Difference, **details: Any
    ) -> None:
        """`details` are further fields of the `Failure`."""
        # A move in a list is judged without being sent.
        unsent = [] if situation.step is self.steps[-1] else [situation.step]
        failure = Failure(
            symptom=symptom,
            situation=situation,
            steps=self.steps + unsent,
            companions=self._failures,
            differences=tuple(each for each in differences if each.expected != each.actual),
            log=self.session.link.log(),
            **details,
        )
        self._failures.append(failure)
        self.evidence.failures.append(failure)
