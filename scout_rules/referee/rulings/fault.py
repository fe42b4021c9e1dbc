"""A fault in a record, before it is given a line and becomes a finding."""

from collections.abc import Iterator
from typing import NamedTuple

from scout_rules.formats.errors import Place
from scout_rules.formats.steps import Step


class Fault(NamedTuple):
    place: Place
    clauses: tuple[str, ...]
    message: str
    expected: str = ""
    actual: str = ""


def rule_on_mark(step: Step, place: Place, allowed_by: str) -> Iterator[Fault]:
    """For a step that the record marks as rejected: whether it is, and by that clause."""
    refusal, marked = step.refusal, step.source.clause
    if refusal is None:
        message = "This is marked as rejected, but it is legal."
        yield Fault(place, (allowed_by,), message, "legal", "rejected")
    elif marked and marked != refusal.clause:
        message = f"This is rightly rejected, but for another clause: {refusal.reason}."
        yield Fault(place, (refusal.clause,), message, refusal.clause, marked)
