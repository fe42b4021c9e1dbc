"""Running one probe alone, which is far quicker than a whole check."""

from random import Random

from scout_rules.conformance.adapter.link import DirectLink
from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.loop import investigate, replay
from scout_rules.conformance.probes import probe_for

DEFAULT_VIEWS, DEFAULT_STEPS = 8000, 4000
"""The fewest requests that each has in a run with the default budget."""


def connect(engine, requests=100_000):
    return Session(DirectLink(engine), None, requests)


def run_stage(probe, engine, requests, seed=0, players=(2, 3, 4, 5)):
    session = connect(engine, requests)
    outcome = investigate(probe(session, players, Random(seed)))
    assert session.requests <= requests
    return outcome


def replay_on(engine, record):
    return replay(probe_for(connect(engine), record), record)
