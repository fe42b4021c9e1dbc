"""Telling a leak from noise, by playing both twins many times in random order.

A fact leaks if it is the same in every play of one twin, and something else in every play of the
other. As the order is drawn by lot, nothing that ignores the cards can keep that up: not a clock,
a counter or a coin. Each further play about halves the chance that it does.
"""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from random import Random
from typing import Any

from attrs import frozen

from scout_rules.conformance.views.facts import (
    LENGTH,
    Fact,
    Facts,
    Kind,
    differing_facts,
    disagreements,
    facts_of,
    keys_of,
    located,
    shallow,
)
from scout_rules.conformance.views.twins import Twins
from scout_rules.conformance.views.watching import Watcher

GLANCE, LIKELY, CERTAIN = 2, 6, 24
"""Numbers of plays."""


@frozen
class Difference:
    """What has differed between twins in every play."""

    facts: list[Fact]
    """The most telling first."""
    path: str
    values: tuple[Any, Any]


class Comparer:
    """Compares views, and learns in doing so which kinds of fact are noise."""

    def __init__(self, watcher: Watcher, rng: Random) -> None:
        self._watcher, self._rng = watcher, rng
        self._names: set[str] = set()
        self.noise: set[Kind] = set()

    def differences(self, one: Any, other: Any) -> set[Fact]:
        return differing_facts(one, other, self._names)

    def confirm(
        self, twins: Twins, plays: int, counts: Callable[[Fact], bool], seen: Collection[Fact] = ()
    ) -> Difference | None:
        """The facts that count, and that tell the twins apart in so many plays.

        If there are none, whatever was `seen` to differ before is taken for noise.
        """
        rng, look_at = self._rng, partial(self._watcher.last_look, twins)
        first = {side: look_at(side) for side in rng.sample((0, 1), 2)}
        if not first[0] or not first[1] or first[0].public != first[1].public:
            return None
        one, other = shallow(first[0].view), shallow(first[1].view)
        differing = self.differences(one, other)
        is_suspect = any(counts(fact) or fact.kind not in self.noise for fact in differing)
        if plays == GLANCE or not is_suspect:
            return self._difference(set(filter(counts, differing)), (one, other), seen)

        # The keys that two plays of one twin share are no random ids.
        second = {side: look_at(side) for side in rng.sample((0, 1), 2)}
        if not second[0] or not second[1]:
            return None
        one_again, other_again = shallow(second[0].view), shallow(second[1].view)
        self._names |= (keys_of(one) & keys_of(one_again)) | (keys_of(other) & keys_of(other_again))
        due = facts_of(one, self._names), facts_of(other, self._names)

        suspects = set(filter(counts, disagreements(*due)))
        suspects -= self._unsteady(due[0], one_again) | self._unsteady(due[1], other_again)
        rest = [0, 1] * (plays // 2 - 2)
        for side in rng.sample(rest, len(rest)):
            if not suspects:
                break
            if (look := look_at(side)) is None:
                return None
            if look.view != (one, other)[side]:
                suspects -= self._unsteady(due[side], shallow(look.view))
        return self._difference(suspects, (one, other), seen)

    def _difference(
        self, facts: set[Fact], views: tuple[Any, Any], seen: Iterable[Fact]
    ) -> Difference | None:
        if not facts:
            self.noise |= {fact.kind for fact in seen}
            return None
        telling = sorted(facts, key=_how_telling)
        return Difference(telling, *located(telling[0], views, self._names))

    def _unsteady(self, due: Facts, view: Any) -> set[Fact]:
        """What another play of the same twin has changed."""
        facts = disagreements(due, facts_of(view, self._names))
        self.noise |= {fact.kind for fact in facts}
        return facts


def _how_telling(fact: Fact) -> tuple[bool, bool, int, str]:
    """A value at a long, exact path says most, and a count of whole items least."""
    kind = fact.kind
    is_vague = kind.grain in (("whole",), LENGTH)
    return kind.is_count, is_vague, -len(kind.pattern), repr((fact.subject, kind))
