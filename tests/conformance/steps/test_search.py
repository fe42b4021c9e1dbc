"""Every fault between the steps is found, reduced and replayed. No lawful engine is accused."""

import json
from unittest.mock import Mock

import pytest
from attrs import evolve

from scout_rules.conformance import Rejected, check
from scout_rules.conformance.steps.probe import Steps
from scout_rules.formats import read_record, to_json, to_text
from tests.conformance.catalogue.plain import Plain
from tests.conformance.stages import DEFAULT_STEPS, replay_on, run_stage
from tests.conformance.steps import engines, leftovers
from tests.conformance.steps.engines import FAULTY, LAWFUL

QUICK = {*LAWFUL, engines.CancelIsAScout, engines.CancelLosesAnUnreportedChip}
QUICK |= {engines.ALosingShowCostsTheTurnUnreported, engines.AnyoneMayCancel, engines.ScoutsAgain}
QUICK |= {engines.StepsSpendNoChip, engines.CrashesOnCancel}
QUICK |= {leftovers.AfterACancelTheHandMayBeTurned}


def each_of(engines):
    return [
        pytest.param(each, 600, id=each.__name__)
        if each in QUICK
        else pytest.param(each, DEFAULT_STEPS, id=each.__name__, marks=pytest.mark.catalogue)
        for each in engines
    ]


@pytest.mark.clauses("COMBO-1", "COMBO-3")
@pytest.mark.parametrize(("engine", "requests"), each_of(LAWFUL))
def test_a_lawful_engine_passes(engine, requests):
    outcome = run_stage(Steps, engine(), requests)
    assert (outcome.findings, outcome.problems) == ([], [])
    assert {clause for clause, _ in outcome.passes} == {"COMBO-1", "COMBO-3"}


@pytest.mark.parametrize(("engine", "requests"), each_of(FAULTY))
def test_a_fault_is_found_and_replays_until_it_is_mended(engine, requests):
    outcome = run_stage(Steps, engine(), requests)
    (finding,) = outcome.findings
    assert (finding.clause, outcome.problems) == (FAULTY[engine], [])
    assert finding.crash == (engine in (engines.CrashesOnCancel, engines.CrashesOnALateCancel))
    for stored in (to_text(finding.record), to_json(finding.record)):
        (again,) = replay_on(engine(), read_record(stored)).findings
        assert set(again.signs) <= set(finding.signs)
    mended = replay_on(engines.TwoSteps(), finding.record)
    assert (mended.findings, mended.problems) == ([], [])


@pytest.fixture(scope="module")
def kept_payment():
    (finding,) = run_stage(Steps, engines.CancelKeepsThePayment(), 1200).findings
    return finding


def test_a_finding_is_short_and_ends_at_what_goes_wrong(kept_payment):
    assert len(kept_payment.record.rounds[0].moves) <= 3
    assert kept_payment.signs == ("steps/left/cancel/chips",)
    assert '"cancel"' in kept_payment.evidence[-1]


def test_one_fault_does_not_hide_others():
    class Several(engines.CancelKeepsTheCard, engines.ScoutsAgain, engines.AnyoneMayFinish):
        pass

    findings = run_stage(Steps, Several(), DEFAULT_STEPS).findings
    assert {sign for finding in findings for sign in finding.signs} == {
        "steps/left/cancel/cards",
        "steps/accepted/scout",
        "steps/accepted/other-seat",
    }


def test_faults_that_need_no_steps_are_left_to_the_main_search():
    class Careless(engines.TwoSteps):
        def check_seat(self, seat):
            pass

        def beats(self, cards, table):
            return not table or self.strength(cards) >= self.strength(table)

        def capture(self, move):
            self.captured[self.turn] += 1

    assert run_stage(Steps, Careless(), 1200).findings == []


@pytest.mark.parametrize("requests", range(150, 400, 50))
def test_a_failure_that_the_budget_cannot_reduce_is_still_reported(requests):
    engine = engines.CancelKeepsThePayment()
    engine.cancel = Mock(side_effect=engine.cancel)
    outcome = run_stage(Steps, engine, requests, players=[3])
    assert bool(outcome.findings) == engine.cancel.called


def test_a_first_step_that_is_refused_whole_too_is_left_to_the_main_search():
    class OnlyTheFirstSeatHasAChip(engines.TwoSteps):
        def starting_combos(self):
            return [not self.duo] + [False] * (self.count - 1)

    assert run_stage(Steps, OnlyTheFirstSeatHasAChip(), 1200).findings == []


class ARefusedShowCostsAPoint(engines.TwoSteps):
    def set_up(self, hands, flip):
        super().set_up(hands, flip)
        self.fines = [0] * self.count

    def play(self, seat, move):
        try:
            super().play(seat, move)
        except Rejected:
            self.fines[seat] += move["type"] == "show"
            raise

    def score(self, seat, is_exempt):
        return super().score(seat, is_exempt) - self.fines[seat]


class ARefusedMiddleScoutPaysLater(engines.TwoSteps):
    def set_up(self, hands, flip):
        super().set_up(hands, flip)
        self.owed = []

    def play(self, seat, move):
        try:
            super().play(seat, move)
        except Rejected:
            self.owed += [self.owner] if "index" in move and not self.duo else []
            raise
        while self.owed:
            self.chips[self.owed.pop()] += 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("engine", [ARefusedShowCostsAPoint, ARefusedMiddleScoutPaysLater])
def test_harm_that_shows_late_is_not_blamed_on_steps_that_it_does_not_need(engine, seed):
    outcome = run_stage(Steps, engine(), 1500, seed)
    assert (outcome.findings, outcome.problems) == ([], [])


@pytest.mark.parametrize("engine", [ARefusedShowCostsAPoint, ARefusedMiddleScoutPaysLater])
def test_such_harm_is_one_finding_of_play(engine):
    (finding,) = check(engine(), seed=1, budget=12_000, players=[3, 4]).findings
    assert not Steps.has_stored(finding.record)


def test_a_finding_names_the_move_that_was_wrongly_accepted():
    (finding,) = run_stage(Steps, engines.ScoutsAgain(), 600).findings
    assert (finding.expected, finding.actual) == ("rejected", "accepted, and halfway")
    assert json.loads(finding.move.partition(": ")[2])["type"] == "scout"


def test_a_cancel_is_not_blamed_for_what_a_losing_show_left():
    (finding,) = run_stage(Steps, leftovers.ALosingShowCountsAsAScout(), 2000).findings
    assert finding.signs == ("steps/left/rejection/hidden",)


def test_a_missing_flag_is_put_down_to_the_adapter():
    (finding,) = run_stage(Steps, engines.NeverSaysHalfway(), 200).findings
    assert '"halfway": true' in finding.hint


@pytest.mark.parametrize(
    "detour",
    [
        3,
        {"round": 0},
        {"round": 0, "move": 0},
        {"round": 0, "move": 1, "halfway": [{"seat": 7, "type": "cancel"}]},
        {"round": 0, "move": 1, "halfway": [{"seat": 0, "type": "dance"}]},
        {"round": 0, "move": 1, "afterwards": [{"seat": 0, "type": "flip"}]},
    ],
    ids=json.dumps,
)
def test_a_malformed_detour_is_not_replayed(kept_payment, detour):
    record = evolve(kept_payment.record, meta={"steps": {"detours": [detour]}})
    (problem,) = replay_on(engines.TwoSteps(), record).problems
    assert "does not describe a Scout & Show in steps" in problem.message


def test_a_replay_says_which_feature_it_needs(kept_payment):
    (problem,) = replay_on(Plain(), kept_payment.record).problems
    assert 'needs the feature "steps"' in problem.message


@pytest.mark.parametrize("meta", [None, {"steps": 12}, {"steps": {"count": 12}}])
def test_peoples_own_meta_is_left_alone(kept_payment, meta):
    assert Steps.has_stored(kept_payment.record)
    assert not Steps.has_stored(evolve(kept_payment.record, meta=meta))
