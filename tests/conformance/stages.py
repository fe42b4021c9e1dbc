"""Running the check of views or of steps alone, which is far quicker than a whole check."""

from random import Random

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.adapter.link import DirectLink

DEFAULT_VIEWS, DEFAULT_STEPS = 8000, 4000
"""The fewest requests that each has in a run with the default budget."""


def connect(engine, requests=1000):
    return Connection(DirectLink(engine), None, requests)


def run_stage(stage, engine, requests, seed=0, players=(2, 3, 4, 5)):
    connection = connect(engine, requests)
    outcome = stage(connection, players, Random(seed))
    assert connection.requests <= requests
    return outcome
