"""A finding's record passes once its own fault is mended, whatever else is wrong."""

from scout_rules.conformance import check
from tests.conformance.catalogue import called, combined


def engine(*texts):
    return combined(called(*texts))()


def finding_of(text):
    (finding,) = check(engine(text), seed=0, players=[3], budget=800).findings
    return finding


def test_a_fault_that_only_shows_on_the_way_is_a_note():
    record = finding_of("an unanswered set does not end the round").record
    assert record.rounds[0].scores is None
    report = check(engine("the owner pays for their hand"), replay=record)
    assert report.conforms
    assert "Another fault showed on the way" in report.notes[0]


def test_a_fault_that_stops_the_record_short_of_its_end_is_a_finding():
    record = finding_of("an unanswered set does not end the round").record
    report = check(engine("play goes anticlockwise"), replay=record)
    assert [finding.clause for finding in report.findings] == ["TURN-1"]
