"""The tally of a run: the situation of every check that passed, and every failure."""

from collections import defaultdict
from collections.abc import Iterable

from scout_rules.conformance.circumstances.limits import Condition, Limit, Size
from scout_rules.conformance.circumstances.situation import Situation
from scout_rules.conformance.circumstances.symptoms import Check, Symptom
from scout_rules.conformance.play.failure import Failure


class Passes:
    """The situations in which one check passed.

    A selection of them is an integer with one bit for each, so that `&` narrows it and
    `bit_count()` counts it. Each selection is worked out only when it is first asked for.
    """

    def __init__(self, situations: Iterable[Situation] = ()) -> None:
        self.situations = list(situations)
        self._marks: dict[object, bytearray] = defaultdict(bytearray)
        self._sizes: dict[Size, list[int]] = defaultdict(list)

    def having(self, condition: Condition) -> int:
        marks = self._marks[condition]
        if isinstance(condition, Limit):
            marks.extend([n >= condition.reached for n in self.sizes(condition.size)[len(marks) :]])
        else:
            fresh = self.situations[len(marks) :]
            marks.extend([condition in situation.circumstances for situation in fresh])
        return int.from_bytes(marks, "little")

    def at(self, counts: Iterable[int]) -> int:
        """Those at any of these player counts."""
        selection = 0
        for players in counts:
            marks = self._marks[players]
            marks.extend([each.players == players for each in self.situations[len(marks) :]])
            selection |= int.from_bytes(marks, "little")
        return selection

    def count(self, conditions: Iterable[Condition], counts: Iterable[int]) -> int:
        selection = self.at(counts)
        for condition in conditions:
            selection &= self.having(condition)
        return selection.bit_count()

    def sizes(self, size: Size) -> list[int]:
        measured = self._sizes[size]
        measured.extend(map(size.measure, self.situations[len(measured) :]))
        return measured


class Evidence:
    def __init__(self) -> None:
        self.passes = {check: Passes() for check in Check}
        self.failures: list[Failure] = []

    def failures_of(self, *symptoms: Symptom) -> list[Failure]:
        return [failure for failure in self.failures if failure.symptom in symptoms]
