"""One check that failed."""

from collections.abc import Callable

from attrs import frozen

from scout_rules.conformance.circumstances.situation import Circumstances
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.formats.record import Record


@frozen(eq=False)
class Failure:
    symptom: Symptom
    traits: Circumstances
    players: int
    message: str
    expected: str
    actual: str
    length: int
    """How many deals and moves lead to it."""
    record: Callable[[], Record]
    log: tuple[str, ...] = ()
    last_move: Circumstances = frozenset()
    """For a score: the traits of the move that ended the round."""
    exact: Circumstances | None = None
    """For a score: the traits whose points are just what it is out by."""
