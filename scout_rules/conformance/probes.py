"""Every probe, and the replay of a record by the one that stored it."""

from random import Random

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.explore.probe import Play
from scout_rules.conformance.loop import AnyProbe
from scout_rules.conformance.opening.probe import Opening
from scout_rules.conformance.steps.probe import Steps
from scout_rules.conformance.views.probe import Views
from scout_rules.formats.record import Record

PROBES: tuple[type[AnyProbe], ...] = (Play, Opening, Views, Steps)
"""In the order in which they run."""


def probe_for(session: Session, record: Record) -> AnyProbe:
    """Play is asked last, as it takes any record."""
    kind = next(each for each in reversed(PROBES) if each.has_stored(record))
    return kind(session, [record.players], Random(0))
