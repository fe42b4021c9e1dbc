"""What a check promises besides finding faults: its table, its options, and what it sends."""

import gc
import json
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from scout_rules.clauses import clauses
from scout_rules.clauses.text import SPEC
from scout_rules.conformance import ReferenceEngine, Rejected, check, report_junit, report_text
from scout_rules.conformance.adapter import link
from scout_rules.formats import read_record
from tests.conformance.catalogue import FAULTS, Plain, combined
from tests.conformance.catalogue.lawful import Continuing, Featureless, Sparse, TwoSteps

SMALL = {"seed": 0, "budget": 2500}


def faulty(*texts):
    return combined([each for each in FAULTS if each.text in texts])()


def schema(name):
    return Draft202012Validator(json.loads((SPEC / "schemas" / f"{name}.json").read_text()))


@pytest.fixture
def talk(monkeypatch):
    """Every request and reply of the checks that a test makes."""
    heard, ask = [], link.DirectLink.ask

    def listening(self, request):
        sent = json.loads(json.dumps({"id": 1, **request}))
        heard.append((sent, {"id": 1, **ask(self, request)}))
        return heard[-1][1]

    monkeypatch.setattr(link.DirectLink, "ask", listening)
    return heard


@pytest.mark.slow
def test_the_default_run_tests_every_clause_and_keeps_its_promises(talk):
    report = check(ReferenceEngine(), seed=0)
    assert (report.conforms, report.untested) == (True, ())
    assert len(talk) == report.requests <= 40_000

    states = [reply["state"] for _, reply in talk if "state" in reply]
    during = [state for state in states if not state["over"]]
    assert max(len(hand) for state in during for hand in state["hands"]) >= 40
    assert max(len(state["table"]) for state in during) == 10
    assert max(sum(state["chips"]) for state in during) > 100
    for players in (2, 3, 4, 5):
        ends = [each for each in states if each.get("game_over") and len(each["totals"]) == players]
        assert {len(state["winners"]) > 1 for state in ends} == {False, True}

    for (_, before), (request, _) in pairwise(talk):
        state = before.get("state", {})
        if request["op"] in ("play", "moves", "view"):
            assert not state.get("over")
        if request["op"] == "play" and state and not state.get("halfway"):
            move, size = request["move"], len(state["hands"][request["seat"]])
            size_at_show = size + (move["type"] == "scout_and_show")
            assert move.get("at", 0) <= size + 1
            assert move.get("start", 0) + move.get("count", 0) <= size_at_show + 1
            assert move.get("end") != "right" or len(state["table"]) > 1
    requests, replies = schema("request"), schema("reply")
    for request, reply in talk[::60]:
        requests.validate(request)
        replies.validate(reply)


def test_an_adapter_with_no_feature_gets_only_full_deals_and_plain_moves(talk):
    report = check(Featureless(), **SMALL)
    turn = None
    for request, reply in talk[1:]:
        if request["op"] == "deal":
            size = {2: 11, 3: 12, 4: 11, 5: 9}[len(request["hands"])]
            assert {*map(len, request["hands"])} == {size}
            assert (request["first"], request["flip"]) == (0, [])
        else:
            assert (request["op"], request["seat"]) == ("play", turn)
            assert request["move"]["type"] != "flip"
            assert not request["move"].keys() & {"index", "indices"}
        turn = reply["state"].get("turn")
    assert report.clauses["SETUP-4"].note == 'needs the feature "dealer"'
    assert report.clauses["SCOUT-3"].note == 'more with the field "chips"'
    assert {"GAME-1", "GAME-4", "HAND-2", "SETUP-6", "DUO-2"} <= set(report.untested)


def test_the_same_seed_gives_the_same_run_and_another_seed_another(talk):
    reports, runs = [], []
    for seed in (5, 5, 6):
        reports.append(check(faulty("an equal set wins"), seed=seed, budget=1500))
        runs.append(talk.copy())
        talk.clear()
    assert (reports[0], runs[0]) == (reports[1], runs[1])
    assert runs[0] != runs[2]


def test_what_was_left_untested_is_said():
    assert check(Sparse(), **SMALL).clauses["DUO-2"].note == 'needs both rounds from "shuffle"'
    assert "the roll-back was not tested" in check(TwoSteps(), **SMALL).clauses["COMBO-3"].note
    assert check(Plain(), players=[4], **SMALL).clauses["DUO-5"].note == "needs 2 players"


def test_the_other_reading_is_a_finding_that_names_the_flag_unless_it_is_given():
    undeclared = faulty("play goes on after an emptied table, undeclared")
    (finding,) = check(undeclared, **SMALL).findings
    assert (finding.clause, finding.basis) == ("END-3", "judgment")
    assert "--reading emptied-table=continues" in finding.message
    assert check(undeclared, emptied_table="continues", **SMALL).conforms
    (finding,) = check(Continuing(), emptied_table="ends", **SMALL).findings
    assert finding.clause == "END-3"
    (finding,) = check(Plain(), emptied_table="continues", **SMALL).findings
    assert "--reading emptied-table=ends" in finding.message


def test_a_choice_of_clauses_narrows_the_report():
    engine = faulty("an equal set wins", "a score cannot be negative")
    report = check(engine, clauses=["score", "DUO-5"], **SMALL)
    assert [*report.clauses] == [f"SCORE-{number}" for number in range(1, 6)] + ["DUO-5"]
    assert [finding.clause for finding in report.findings] == ["SCORE-3"]
    assert "RANK-3" in report.notes[0]
    assert check(Plain(), clauses=["INFO"], **SMALL).exit_status == 3


@pytest.mark.parametrize(
    ("clause", "ops"), [("SETUP-4", {"shuffle"}), ("INFO-1", {"deal", "next", "play", "view"})]
)
def test_the_budget_goes_to_the_chosen_clauses(talk, clause, ops):
    report = check(ReferenceEngine(), clauses=[clause], players=[2], seed=0, budget=400)
    assert report.clauses[clause].status == "passed"
    assert {request["op"] for request, _ in talk[1:]} <= ops
    assert report.requests > 300


def test_a_clause_for_two_players_gets_only_their_games(talk):
    check(Plain(), clauses=["DUO-5"], seed=0, budget=400)
    assert {len(request["hands"]) for request, _ in talk if request["op"] == "deal"} == {2}


def test_the_garbage_collector_is_left_alone():
    seen = set()

    class Watching(Plain):
        def state(self):
            seen.add((gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()))
            return super().state()

    before = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    check(Watching(), seed=0, budget=100)
    assert seen == {before}


@pytest.mark.parametrize(
    ("known", "status", "unexpected"),
    [
        ({"COMBO-3": [3, 4, 5]}, 0, ()),
        ({"combo-3": []}, 0, ()),
        ({"COMBO-3": [3, 4]}, 1, ()),
        ({"COMBO-3": [], "SCORE-3": [2]}, 1, (("SCORE-3", (2,)),)),
        ({"COMBO-3": [], "INFO-1": []}, 0, ()),
    ],
)
def test_known_failures_still_run_and_an_unexpected_pass_fails(known, status, unexpected):
    engine = faulty("the show need not beat anything")
    report = check(engine, known_failures=known, **SMALL)
    assert [finding.clause for finding in report.findings] == ["COMBO-3"]
    assert (report.exit_status, report.unexpected_passes, report.conforms) == (
        status,
        unexpected,
        False,
    )


def test_a_clause_also_fits_a_wrong_score_only_if_its_points_make_the_difference():
    (finding,) = check(faulty("the owner pays for their hand"), players=[3, 4], **SMALL).findings
    assert (finding.clause, finding.also) == ("SCORE-4", ())


class NoLongSets(Plain):
    wrong_with = (2, 3, 4, 5)

    def play(self, seat, move):
        if move.get("count", 0) > 3 and len(self.hands) in self.wrong_with:
            raise Rejected("three cards at most")
        super().play(seat, move)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_known_failure_does_not_pass_where_the_run_hardly_tried_it(seed):
    report = check(NoLongSets(), known_failures={"SET-3": [2, 3, 4, 5]}, seed=seed, budget=1500)
    assert (report.exit_status, report.unexpected_passes) == (0, ())


def test_a_known_failure_with_the_wrong_player_counts_is_told_which():
    engine = NoLongSets()
    engine.wrong_with = (3,)
    report = check(engine, known_failures={"SET-3": [4]}, players=[3, 4], seed=1, budget=3000)
    assert report.unexpected_passes == (("SET-3", (4,)),)
    assert "but not with 3 players" in report_text(report)
    assert "Take 4 off its line" in report_text(report)


@pytest.mark.parametrize("is_bare", [False, True])
def test_a_failure_is_reduced_to_a_few_moves(is_bare):
    (fault,) = [each for each in FAULTS if each.text == "a scouted set keeps its size"]
    (finding,) = check(combined([fault], is_bare)(), **SMALL).findings
    (played,) = finding.record.rounds
    assert len(played.moves) <= 3
    assert finding.record.short_hands != is_bare


def test_the_text_of_an_engine_stays_text_in_every_report():
    nasty = "\x1b[2J\x00]]><b>[red]\u202e\ud800\n::error::"

    class Rude(Plain):
        name = nasty

        def check_insertion(self, move, hand):
            raise Rejected(nasty)

    report = check(Rude(), **SMALL)
    data = json.loads(report.to_json().encode())
    schema("report").validate(data)
    schema("record").validate(data["findings"][0]["record"])
    suite = ElementTree.fromstring(report_junit(report).encode())[0]
    assert int(suite.get("tests")) == len(clauses()) + 1
    assert int(suite.get("failures")) == len(report.findings) > 0
    for text in (report_text(report), data["findings"][0]["actual"], suite.find("*/failure").text):
        assert "\\x1b[2J\\x00]]><b>[red]\\u202e\\ud800\\n::error::" in text


def test_a_record_that_cannot_be_sent_is_a_problem_and_no_pass():
    record = read_record("short hands\ndeal: 5/2 1/9 | 3/1 | 4/1\nshow 5")
    report = check(Featureless(), replay=record)
    assert report.exit_status == 3
    assert 'needs the feature "short_hands"' in report.problems[0].message


@pytest.mark.parametrize(
    ("engine", "options", "error"),
    [
        (Plain, {}, TypeError),
        ("node adapter.js", {}, TypeError),
        ([], {}, TypeError),
        (Plain(), {"budget": 5}, ValueError),
        (Plain(), {"seed": True}, TypeError),
        (Plain(), {"known_failures": ["SET-3"]}, TypeError),
        (Plain(), {"replay": "deal: 1/2 | 1/3"}, TypeError),
        (Plain(), {"players": [6]}, ValueError),
        (Plain(), {"clauses": ["END-9"]}, LookupError),
        (Plain(), {"clauses": "END-2"}, TypeError),
        (Plain(), {"timeout": 0}, ValueError),
        (Plain(), {"emptied_table": "goes on"}, ValueError),
    ],
)
def test_bad_arguments_are_refused(engine, options, error):
    with pytest.raises(error):
        check(engine, **options)
