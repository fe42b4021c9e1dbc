"""Engines with random faults, features and fields: the checker never raises, and all replays."""

from random import Random

import pytest

from scout_rules.conformance import check, report_junit, report_text
from scout_rules.findings.stored import stored_findings
from tests.conformance.catalogue import FAULTS, Plain
from tests.conformance.opening import servers as openings
from tests.conformance.steps import engines, leftovers  # noqa: F401
from tests.conformance.views import rare_leaks, servers  # noqa: F401

QUICK, ALL = 4, 60


def drawn_engine(number):
    """Its class. Where two faults lie in one method, the first hides the other."""
    rng = Random(f"random engine {number}")
    bases = [each.engine for each in rng.sample(FAULTS, rng.randint(0, 4))]
    features = [each for each in Plain.features if rng.random() < 0.7]
    if rng.random() < 0.5:
        bases.append(rng.choice([*servers.LEAKY, *servers.LAWFUL]))
        features.append("views")
    if rng.random() < 0.5:
        bases.append(rng.choice([*engines.FAULTY, *engines.LAWFUL]))
        features.append("steps")
    if rng.random() < 0.3:
        bases.append(rng.choice([*openings.FAULTY, *openings.LEAKY, *openings.LAWFUL]))
        features += ["opening", "flip"]
    bases = [each for each in bases if sum(issubclass(other, each) for other in bases) == 1]
    declared = {
        "features": tuple(dict.fromkeys(features)),
        "optional_fields": tuple(each for each in Plain.optional_fields if rng.random() < 0.6),
        "players": tuple(sorted(rng.sample(Plain.players, rng.randint(1, 4)))),
    }
    return type(f"Engine{number}", (*bases, Plain), declared)


@pytest.mark.parametrize(
    "number",
    [*range(QUICK), *(pytest.param(n, marks=pytest.mark.catalogue) for n in range(QUICK, ALL))],
)
def test_every_finding_of_a_random_engine_replays_from_its_report(number):
    engine, budget = drawn_engine(number), (300, 1000, 2500)[number % 3]
    report = check(engine(), seed=number, budget=budget)
    assert report.requests <= budget
    assert report_text(report)
    assert report_junit(report)

    stored = stored_findings(report.to_json())
    for place, finding in enumerate(report.findings, 1):
        record = stored[f"finding {place}"].record
        if record is None:
            assert all(sign.startswith("dealer/") for sign in finding.signs)
        elif "earlier games" not in finding.message:
            again = check(engine(), replay=record)
            assert finding.clause in [each.clause for each in again.findings], again.problems
