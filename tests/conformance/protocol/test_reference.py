"""The reference engine's views, steps and opening."""

import pytest

from scout_rules.conformance import ReferenceEngine, Rejected, check
from scout_rules.conformance.protocol.requests import FEATURES
from scout_rules.conformance.steps.probe import Steps
from scout_rules.conformance.views.probe import Views
from tests.conformance.stages import run_stage

BEGIN = {"type": "begin_scout_and_show", "end": "left", "flip": True, "at": 1}


@pytest.fixture
def engine():
    """The first example of COMBO-1, after its first show."""
    engine = ReferenceEngine()
    engine.deal([[[9, 4], [9, 1], [1, 2]], [[5, 1], [3, 1], [8, 2]], [[4, 1], [6, 1]]], 0, [])
    engine.play(0, {"type": "show", "start": 0, "count": 2})
    return engine


def test_two_steps_make_a_scout_and_show(engine):
    engine.play(1, BEGIN)
    assert (engine.state()["halfway"], engine.state()["turn"]) == (True, 1)
    engine.play(1, {"type": "show", "start": 0, "count": 3})
    state = engine.state()
    assert (state["table"], state["chips"], state["turn"]) == (
        [[5, 1], [4, 9], [3, 1]],
        (1, 0, 0),
        2,
    )
    assert "halfway" not in state


def test_only_its_player_may_cancel(engine):
    before = engine.state()
    engine.play(1, BEGIN)
    with pytest.raises(Rejected):
        engine.play(2, {"type": "cancel"})
    engine.play(1, {"type": "cancel"})
    assert engine.state() == before


def test_a_first_step_that_no_show_can_follow_is_rejected(engine):
    with pytest.raises(Rejected, match="no show"):
        engine.play(1, {**BEGIN, "flip": False, "at": 0})


def test_the_opening_takes_each_choice_in_turn_before_any_show():
    engine, show = ReferenceEngine(), {"type": "show", "start": 0, "count": 1}
    engine.deal([[[9, 4]], [[5, 1], [3, 1]], [[4, 1]]], 1, [], opening=True)
    for seat, choice in ((1, "flip"), (2, "keep"), (0, "keep")):
        assert engine.state()["opening"] is True
        with pytest.raises(Rejected, match="HAND-2"):
            engine.play(seat, show)
        engine.play(seat, {"type": choice})
    state = engine.state()
    assert (state["hands"], state["turn"]) == ([[[9, 4]], [[1, 5], [1, 3]], [[4, 1]]], 1)
    assert "opening" not in state


@pytest.mark.parametrize("stage", [Views, Steps])
def test_it_passes_both_checks(stage):
    outcome = run_stage(stage, ReferenceEngine(), 500)
    assert (outcome.findings, outcome.problems, len(outcome.passes) > 0) == ([], [], True)


def test_the_manuals_subclass_has_every_feature_and_one_fault():
    class NoLongSets(ReferenceEngine):
        def play(self, seat, move):
            if move.get("count", 0) > 5:
                raise Rejected("five cards at most")
            super().play(seat, move)

    assert NoLongSets().features == FEATURES
    report = check(NoLongSets(), seed=1, budget=3000)
    assert ([finding.clause for finding in report.findings], report.problems) == (["SET-3"], ())
