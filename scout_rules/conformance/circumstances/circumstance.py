"""What a circumstance is: a sentence, a test, and the clause that it blames for each symptom."""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from attrs import frozen

from scout_rules.conformance.circumstances.symptoms import Symptom


@frozen
class Blame:
    clause: str
    also: tuple[str, ...] = ()
    """Clauses that fit as well."""
    unseen: tuple[str, ...] = ()
    """Clauses that fit only if the engine does not report the count that would have shown them."""
    only_with: tuple["Circumstance", ...] = ()
    """The simplest setting. The blame holds only if some failure happened there."""


# A fault that refuses a move also leaves it out of lists, or crashes on it; and so on.
_BLAMED_LIKE = {
    Symptom.UNLISTED: Symptom.REFUSED,
    Symptom.CRASH_AT_LEGAL: Symptom.REFUSED,
    Symptom.TROUBLE_AT_LEGAL: Symptom.REFUSED,
    Symptom.LISTED: Symptom.ACCEPTED,
    Symptom.CHANGED: Symptom.ACCEPTED,
    Symptom.CRASH_AT_ILLEGAL: Symptom.ACCEPTED,
    Symptom.TROUBLE_AT_ILLEGAL: Symptom.ACCEPTED,
}


@frozen(eq=False, repr=False)
class Circumstance:
    name: str
    sentence: str
    """It completes "seen where ..."."""
    test: Callable[[Any], object]
    blames: Mapping[Symptom, Blame]
    is_incidental: bool = False
    """Any failure may happen to have it, so it takes several to make it a cause."""

    def blame(self, symptom: Symptom) -> Blame | None:
        return self.blames.get(symptom) or self.blames.get(_BLAMED_LIKE.get(symptom, symptom))

    def __repr__(self) -> str:
        return self.name


def when(
    sentence: str, *, is_incidental: bool = False, **blames: Blame | str
) -> Callable[[Callable[[Any], object]], Circumstance]:
    """Make a circumstance of a test. Each keyword is a symptom, with a `Blame` or just a clause.

    One that blames nothing can still narrow down a cause, as in "a scout, after a Scout & Show".
    """
    by_symptom = {
        Symptom(symptom): Blame(blame) if isinstance(blame, str) else blame
        for symptom, blame in blames.items()
    }
    return lambda test: Circumstance(test.__name__, sentence, test, by_symptom, is_incidental)


def defined_in(module: ModuleType) -> tuple[Circumstance, ...]:
    return tuple(each for each in vars(module).values() if isinstance(each, Circumstance))
