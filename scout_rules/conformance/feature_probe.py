"""What the probes of the opening, of views and of steps have in common."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.cases.sampled import Sampler
from scout_rules.conformance.loop import Case, Failure, Fault, Probe
from scout_rules.conformance.play.driver import Driver
from scout_rules.formats.record import Record


class FeatureProbe(Probe[Case, Failure, Fault]):
    """It drives the engine through sampled games, and leaves the rules of play to that probe."""

    case_key: ClassVar[str]
    """A record holds a case under `meta[feature][case_key]`."""

    def __init__(self, session: Session, counts: Sequence[int], rng: Random) -> None:
        super().__init__(session, counts, rng)
        self.driver = Driver(session)
        self.sampler = Sampler(
            features=session.features,
            emptied_table=session.emptied_table,
            rng=rng,
            avoids=self.driver.avoids,
        )

    @classmethod
    def has_stored(cls, record: Record) -> bool:
        """`meta` is free for people's own use, so the feature's name alone does not make a case."""
        data = record.meta.get(cls.feature) if isinstance(record.meta, dict) else None
        return isinstance(data, dict) and cls.case_key in data
