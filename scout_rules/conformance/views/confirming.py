"""Telling a leak from noise, by playing both twins many times in random order.

A fact leaks if it is the same in every play of one twin, and something else in every play of the
other. As the order is drawn by lot, nothing that ignores the cards can keep that up: not a clock,
a counter or a coin. Each further play about halves the chance that it does.
"""

from collections.abc import Callable, Collection
from itertools import islice
from operator import itemgetter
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
)
from scout_rules.conformance.views.twins import Twins
from scout_rules.conformance.views.watching import Watcher

LIKELY, CERTAIN = 6, 24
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

    def glance(self, twins: Twins) -> set[Fact]:
        """What differs in a single play of each, less what is known to be noise."""
        one = self._watcher.last_look(twins, 0)
        other = one and self._watcher.last_look(twins, 1)
        if not one or not other or one.public != other.public:
            return set()
        return {
            fact for fact in self.differences(one.view, other.view) if fact.kind not in self.noise
        }

    def confirm(
        self, twins: Twins, plays: int, counts: Callable[[Fact], bool], seen: Collection[Fact] = ()
    ) -> Difference | None:
        """The facts that count, and that tell the twins apart in so many plays.

        If there are none, whatever was `seen` to differ before is taken for noise.
        """
        rest = [0, 1] * (plays // 2 - 2)
        order = self._rng.sample([0, 0, 1, 1], 4) + self._rng.sample(rest, len(rest))
        looks = ((side, self._watcher.last_look(twins, side)) for side in order)

        # Two plays of each come first: the keys that they share are no random ids.
        opening = [look for _, look in sorted(islice(looks, 4), key=itemgetter(0)) if look]
        if len(opening) < 4 or opening[0].public != opening[2].public:
            return None
        one, one_again, other, other_again = (look.view for look in opening)
        self._names |= (keys_of(one) & keys_of(one_again)) | (keys_of(other) & keys_of(other_again))
        due = facts_of(one, self._names), facts_of(other, self._names)

        suspects = set(filter(counts, disagreements(*due)))
        suspects -= self._unsteady(due[0], one_again) | self._unsteady(due[1], other_again)
        for side, look in looks if suspects else ():
            if look is None:
                return None
            if look.view != (one, other)[side]:
                suspects -= self._unsteady(due[side], look.view)
            if not suspects:
                break
        if not suspects:
            self.noise |= {fact.kind for fact in seen if counts(fact)}
            return None
        facts = sorted(suspects, key=_how_telling)
        return Difference(facts, *located(facts[0], (one, other), self._names))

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
