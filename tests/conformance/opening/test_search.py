"""Each fault of the opening gives one small finding, and no lawful server gets any."""

import json
from contextlib import suppress
from functools import cache

import pytest
from attrs import evolve

from scout_rules.conformance import (
    KnownFault,
    ReferenceEngine,
    Rejected,
    check,
    known_failures_text,
    read_known_failures,
    report_text,
)
from scout_rules.conformance.known.signs import unknown_signs
from scout_rules.conformance.opening.probe import Opening
from scout_rules.formats import read_record, to_text
from tests.conformance.opening import servers
from tests.conformance.opening.servers import FAULTY, LAWFUL, AnyOrder
from tests.conformance.stages import replay_on, run_stage
from tests.spec.schemas import schema


def each(table):
    return pytest.mark.parametrize("server", table, ids=lambda server: server.__name__)


def having(features, server):
    return type(server.__name__, (server,), {"features": features})()


@cache
def finding_of(server):
    outcome = run_stage(Opening, server(), 1000)
    assert outcome.problems == []
    (finding,) = outcome.findings
    return finding


@each([*LAWFUL, ReferenceEngine])
def test_a_lawful_server_passes_at_every_player_count(server):
    outcome = run_stage(Opening, server(), 800)
    assert (outcome.findings, outcome.problems) == ([], [])
    assert set(+outcome.passes) == {("HAND-2", players) for players in (2, 3, 4, 5)}


@each(FAULTY)
def test_a_fault_gives_one_small_finding(server):
    finding = finding_of(server)
    assert (finding.clause, *finding.signs) == FAULTY[server]
    assert not unknown_signs(KnownFault(finding.clause, finding.signs))
    record = finding.record
    assert len(record.rounds) == 1 + finding.signs[0].endswith("/later")
    assert max(len(hand) for played in record.rounds for hand in played.hands) <= 2
    assert len(record.meta["opening"]["tries"]) <= record.players + 2


@each(FAULTY)
def test_a_finding_replays_from_its_text_until_it_is_mended(server):
    finding = finding_of(server)
    record = read_record(to_text(finding.record))
    assert [again.signs for again in replay_on(server(), record).findings] == [finding.signs]
    for mended in (AnyOrder(), ReferenceEngine()):
        outcome = replay_on(mended, record)
        assert (outcome.findings, outcome.problems) == ([], [])


class LosesEveryFlip(AnyOrder):
    def turn_over(self, seat):
        pass


class AlwaysStartsAtSeatZero(AnyOrder):
    def choose(self, seat, flips):
        super().choose(seat, flips)
        self.turn = 0


class WaitsForOneChoiceInLaterRounds(AnyOrder):
    """Its adapter does not look at the answers to the choices that it makes."""

    def begin_round(self, flip, opening):
        with suppress(Rejected):
            super().begin_round(flip, opening)

    def deal(self, *arguments, **options):
        self.is_later = False
        super().deal(*arguments, **options)

    def next(self, *arguments, **options):
        self.is_later = True
        super().next(*arguments, **options)

    def may_choose(self, seat):
        return self.is_opening() and seat not in self.chosen

    def is_opening(self):
        return len(self.chosen) < (1 if self.is_later else self.count)


@each(
    [
        servers.FifthSeatCannotChoose,
        servers.ForgetsToOpenAgain,
        LosesEveryFlip,
        servers.PlaysAtOnce,
        WaitsForOneChoiceInLaterRounds,
    ]
)
def test_a_fault_that_spoils_plain_deals_too_is_still_one_finding(server):
    report = check(server(), seed=0, players=[3, 5], budget=3000)
    assert [finding.clause for finding in report.findings] == ["HAND-2"]
    assert {clause for result in report.clauses.values() for clause in result.blocked_by} <= {
        "HAND-2"
    }
    schema("report").validate(json.loads(report.to_json()))


class HasOneRound(AnyOrder):
    def next(self, hands, flip, opening=False):
        raise RuntimeError("no second round")


class ThrowsToRefuse(AnyOrder):
    def play(self, seat, move):
        try:
            super().play(seat, move)
        except Rejected as refusal:
            raise ValueError(refusal) from None


@each([AlwaysStartsAtSeatZero, HasOneRound, ThrowsToRefuse])
def test_what_goes_as_wrong_after_a_plain_deal_is_left_to_the_search_in_play(server):
    outcome = run_stage(Opening, server(), 500)
    assert (outcome.findings, outcome.problems) == ([], [])


def test_a_listed_fault_is_known_but_a_worse_one_is_new_and_a_mended_one_is_named():
    def run(server):
        engine = having(("game", "short_hands", "opening"), server)
        return check(engine, seed=1, players=[3], budget=4000, known_failures=known)

    finding = finding_of(servers.FirstStarterAlwaysStarts)
    listed = KnownFault(finding.clause, finding.signs, record=evolve(finding.record, first=0))
    known = read_known_failures(known_failures_text([listed]))
    assert run(servers.FirstStarterAlwaysStarts).exit_status == 0
    assert run(servers.HasNoOpening).exit_status == 1
    assert [fault.signs for fault in run(AnyOrder).mended] == [finding.signs]


def test_the_report_shows_the_move_that_went_wrong():
    record = finding_of(servers.PlaysAtOnce).record
    text = report_text(check(servers.PlaysAtOnce(), replay=record))
    assert 'Move      seat 0: {"type": "show", "start": 0, "count": 1}' in text
    assert "Expected  rejected" in text


def test_only_the_features_that_it_has_are_used():
    class Modest(servers.InTurn):
        features = ("opening",)

        def deal(self, hands, first, flip, opening=False):
            assert (first, flip, len(hands[0]) >= 9) == (0, [], True)
            super().deal(hands, first, flip, opening)

        def play(self, seat, move):
            chooser = len(self.chosen)
            if not self.is_opening():
                assert seat == self.turn
            else:
                assert seat == chooser or (seat == 0 and move["type"] not in ("keep", "flip"))
            super().play(seat, move)

        next = None

    outcome = run_stage(Opening, Modest(), 600)
    assert (outcome.findings, outcome.problems) == ([], [])


def test_a_plain_deal_that_leaves_the_choices_open_is_the_adapters_problem():
    class Forgetful(AnyOrder):
        def begin_round(self, flip, opening):
            self.open()

    report = check(Forgetful(), seed=0, players=[3], budget=500)
    assert report.findings == ()
    assert '"opening" must be false' in report.problems[0].message


def test_a_run_that_gets_through_no_opening_does_not_pass_its_clause():
    class CannotStop(AnyOrder):
        def begin_round(self, flip, opening):
            assert not opening
            super().begin_round(flip, opening)

    result = check(CannotStop(), seed=0, players=[5], budget=600).clauses["HAND-2"]
    assert (result.status, result.note) == ("untested", "the run did not get through an opening")


@pytest.mark.parametrize(
    ("tries", "reason"),
    [
        (7, "meta"),
        ([{"seat": 9, "type": "keep"}], "meta"),
        ([{"seat": 0, "type": "cancel"}], "meta"),
        ([{"seat": 1, "type": "keep"}], "out_of_turn"),
    ],
)
def test_a_record_that_cannot_be_sent_is_not_called_mended(tries, reason):
    record = evolve(read_record("short hands\ndeal: 1/2 | 3/4"), meta={"opening": {"tries": tries}})
    (problem,) = replay_on(having(("short_hands", "opening"), AnyOrder), record).problems
    assert reason in problem.message
