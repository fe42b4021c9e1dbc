"""Views are compared during the opening too."""

import pytest

from scout_rules.conformance.known.signs import excuses
from scout_rules.conformance.views.probe import Views
from scout_rules.formats import read_record, to_text
from tests.conformance.opening.servers import (
    LAWFUL,
    LEAKY,
    AnyOrder,
    SendsEveryHandDuringTheOpening,
)
from tests.conformance.stages import replay_on, run_stage


@pytest.mark.parametrize("server", [each for each in LAWFUL if "views" in each.features])
def test_a_lawful_opening_leaks_nothing(server):
    outcome = run_stage(Views, server(), 1200, players=(2, 3))
    assert (outcome.findings, outcome.problems) == ([], [])


@pytest.mark.parametrize("server", LEAKY)
def test_a_leak_during_the_opening_alone_is_found_and_replays(server):
    (finding,) = run_stage(Views, server(), 4000, players=(2, 3)).findings
    clause, field = LEAKY[server]
    assert (finding.clause, finding.leak.path[: len(field)]) == (clause, field)
    record = read_record(to_text(finding.record))
    assert "chosen" in record.meta["views"]
    assert [again.clause for again in replay_on(server(), record).findings] == [clause]
    mended = replay_on(AnyOrder(), record)
    assert (mended.findings, mended.problems) == ([], [])


class GoesOnSendingThem(AnyOrder):
    def more(self, seat):
        return {"dealt": self.hands}


@pytest.mark.parametrize("seed", range(3))
def test_a_listed_leak_of_the_opening_does_not_excuse_that_field_in_play(seed):
    def sign_of(server, seed):
        (finding,) = run_stage(Views, server(), 1200, seed, players=(3,)).findings
        return finding.signs[0]

    listed = sign_of(SendsEveryHandDuringTheOpening, 9)
    assert excuses(listed, sign_of(SendsEveryHandDuringTheOpening, seed))
    assert not excuses(listed, sign_of(GoesOnSendingThem, seed))
