"""A clause is passed only if the run reached what could break it."""

import json

import pytest

from scout_rules.clauses import clauses
from scout_rules.conformance import ReferenceEngine, check, report_junit
from scout_rules.conformance.checking import Interrupted
from scout_rules.conformance.verdicts.coverage import NEEDS
from tests.conformance.catalogue import Plain, called, combined
from tests.conformance.catalogue.lawful import TwoSteps


def test_every_clause_has_its_needs_or_is_the_dealers_or_the_views():
    elsewhere = {"CARD-1", "SETUP-2", "SETUP-3", "SETUP-4", "DUO-2", "INFO-1", "INFO-2"}
    assert NEEDS.keys() == {clause.id for clause in clauses()} - elsewhere


def test_a_short_run_does_not_pass_what_it_did_not_reach():
    result = check(Plain(), seed=0, budget=100).clauses["END-4"]
    assert (result.status, result.blocked_by) == ("untested", ())


@pytest.mark.parametrize(
    ("feature", "partly"),
    [
        ("opening", ["HAND-2", "INFO-1", "INFO-2"]),
        ("out_of_turn", ["TURN-1"]),
        ("gapped_show", ["SET-2"]),
        ("middle_scout", ["SCOUT-1"]),
        ("moves", []),
    ],
)
def test_a_pass_names_the_feature_that_would_reach_the_rest_of_its_clause(feature, partly):
    engine = ReferenceEngine()
    engine.features = [each for each in engine.features if each != feature]
    report = check(engine, seed=0, players=[3], budget=2000)
    data = json.loads(report.to_json())
    assert sorted(data["partly_tested"]) == partly
    for clause in partly:
        assert data["clauses"][clause]["status"] == "passed"
        assert f'the feature "{feature}"' in data["clauses"][clause]["note"]
    assert report_junit(report).count("Partly tested") == len(partly)


def test_a_clause_behind_another_fault_names_it():
    engine = combined(called("an unanswered set does not end the round"))()
    result = check(engine, seed=0, players=[3], budget=1000).clauses["SCORE-4"]
    assert (result.status, result.blocked_by) == ("untested", ("END-2",))
    assert result.note.startswith("blocked by END-2")


def test_the_winners_are_asked_for_only_once_a_game_has_ended_without_them():
    class Silent(Plain):
        def state(self):
            return {key: value for key, value in super().state().items() if key != "winners"}

    ended = check(Silent(), seed=0, players=[3], budget=1500).clauses["GAME-4"]
    assert (ended.status, ended.note) == ("untested", 'needs the field "winners"')
    engine = combined(called("an unanswered set does not end the round"))()
    never_ended = check(engine, seed=0, players=[5], budget=300).clauses["GAME-4"]
    assert (never_ended.status, never_ended.blocked_by) == ("untested", ("END-2",))


def test_an_engine_that_cannot_roll_back_does_not_pass_combo_3():
    result = check(TwoSteps(), seed=0, players=[3], budget=1500).clauses["COMBO-3"]
    assert result.status == "untested"
    assert 'it needs the feature "steps"' in result.note


def test_an_interrupted_run_hands_over_what_it_had_found():
    def stop(sent, planned):
        if sent > 300:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        check(combined(called("the owner is not paid"))(), seed=0, players=[3], progress=stop)
    report = caught.value.report
    assert (report.cut_short, [each.clause for each in report.findings]) == (True, ["SCOUT-3"])
