"""The tally of a run: the situation of every check that passed, and every failure."""

from collections import defaultdict
from collections.abc import Iterable

from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.limits import Condition, Limit, Size
from scout_rules.conformance.circumstances.situation import Situation
from scout_rules.conformance.circumstances.symptoms import Check, Symptom
from scout_rules.conformance.play.failure import Failure


class Passes:
    """The situations in which one check passed.

    A selection of them is an integer with one bit for each, so that `&` narrows it and
    `bit_count()` counts it. Selections are brought up to date only when one is asked for.
    """

    def __init__(self, situations: Iterable[Situation] = ()) -> None:
        self.situations = list(situations)
        self._marks: dict[object, bytearray] = defaultdict(bytearray)
        self._having: dict[Circumstance, int] = defaultdict(int)
        self._selected = 0
        self._sizes: dict[Size, list[int]] = defaultdict(list)

    def having(self, condition: Condition) -> int:
        if not isinstance(condition, Limit):
            return self._selections().get(condition, 0)
        marks = self._marks[condition]
        marks.extend([n >= condition.reached for n in self.sizes(condition.size)[len(marks) :]])
        return int.from_bytes(marks, "little")

    def _selections(self) -> dict[Circumstance, int]:
        """All at once, as a situation has few of the many circumstances."""
        fresh = self.situations[self._selected :]
        marks: dict[Circumstance, bytearray] = defaultdict(lambda: bytearray(len(fresh)))
        for index, situation in enumerate(fresh):
            for circumstance in situation.circumstances:
                marks[circumstance][index] = 1
        for circumstance, marked in marks.items():
            self._having[circumstance] |= int.from_bytes(marked, "little") << 8 * self._selected
        self._selected += len(fresh)
        return self._having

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
