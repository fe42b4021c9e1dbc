"""Limits, crashes, missing chapters and sums of wrong points: one finding for each fault."""

import re
from pathlib import Path

import pytest

from scout_rules.conformance import check
from tests.conformance.catalogue import Plain, called, combined
from tests.conformance.catalogue.plain import require


def findings(*texts, is_bare=False, budget=2000, **options):
    report = check(combined(called(*texts), is_bare)(), seed=0, budget=budget, **options)
    assert report.problems == ()
    return report.findings


@pytest.mark.parametrize(
    ("text", "clause", "limit"),
    [
        ("it throws once the next player holds 17 cards", "SCOUT-2", "next player holds 17 cards"),
        pytest.param(
            "a set has five cards at most", "SET-3", "has 6 cards", marks=pytest.mark.slow
        ),
        pytest.param("it throws at move 64", "END-4", "reaches move 64", marks=pytest.mark.slow),
        pytest.param(
            "the list stops at 128 moves", "TURN-2", "stops at 128 moves", marks=pytest.mark.slow
        ),
    ],
)
def test_a_limit_is_one_finding_that_names_it(text, clause, limit):
    (finding,) = findings(text, players=[4], budget=3000)
    assert (finding.clause, finding.crash) == (clause, "throws" in text)
    assert limit in finding.message


def test_a_limit_on_a_hand_says_what_size_would_do():
    facts = (Path(__file__).parents[3] / "spec" / "facts.md").read_text("utf-8")
    largest = set(re.findall(r"\[(\d+)\]\(witnesses/largest-hand", facts))
    (finding,) = findings("a hand holds 16 cards at most", players=[4], budget=1500)
    assert set(re.findall(r"\d+", finding.message.partition("can reach")[2])) == largest


def test_two_players_who_may_not_show_after_a_scout_break_duo_5_alone():
    text = "whoever has scouted must scout on, and then the turn passes"
    assert [each.clause for each in findings(text, players=[2], budget=1000)] == ["DUO-5"]


def test_a_point_for_each_show_is_seen_in_the_scores_alone():
    (finding,) = findings("a show scores 1, whatever it beats", is_bare=True, players=[3])
    assert {finding.clause, *finding.also} == {"SHOW-3", "SCORE-1"}


def test_where_the_evidence_does_not_single_out_a_clause_the_finding_says_so():
    engine = combined(called("a score is rounded down to an even number"), is_bare=True)
    report = check(engine(), seed=0, players=[3], budget=1200)
    assert ["does not single out" in each.message for each in report.findings] == [True]
    for clause in ("SCORE-1", "SCORE-2", "SCORE-3", "SHOW-3", "SCOUT-3"):
        assert report.clauses[clause].status != "passed"


def test_an_unsure_cause_joins_a_fault_of_its_clause():
    class WrapsRound(Plain):
        def check_insertion(self, move, hand):
            require(move["at"] <= len(hand) or self.moves_made % 2, "outside the hand")

        def move_card(self, move, table, hand):
            super().move_card(move | {"at": move["at"] % len(hand)}, table, hand)

    (finding,) = check(WrapsRound(), seed=0, players=[3], budget=2000).findings
    assert finding.clause == "SCOUT-2"
    assert {sign.partition("/")[0] for sign in finding.signs} == {"wrong_insertion", "accepted"}


def test_a_ranking_that_is_only_partly_wrong_is_blamed_on_the_ranking():
    class Packed(Plain):
        def strength(self, cards):
            size, is_match, lowest = super().strength(cards)
            return 10 * size + 5 * is_match + lowest

    (finding,) = check(Packed(), seed=0, budget=3000).findings
    assert {finding.clause, finding.also[0]} == {"RANK-1", "RANK-2"}


@pytest.mark.slow
def test_a_misjudged_stuck_player_is_not_laid_to_a_wrong_ending_of_five():
    class EndsEarly(combined(called("values are compared as text"))):
        def is_unanswered(self):
            return self.scouts == min(3, self.count - 1)

    found = check(EndsEarly(), seed=1, players=[2, 5], budget=8000).findings
    assert [(each.clause, each.players) for each in found] == [("RANK-3", (2, 5)), ("END-2", (5,))]


def test_a_crash_on_an_illegal_move_is_a_reduced_finding():
    (finding,) = findings("it throws on a show past the end of the hand", budget=1200)
    assert (finding.clause, finding.crash) == ("SET-2", True)
    assert finding.actual == "error: IndexError: index out of range"
    assert len(finding.record.rounds[0].moves) == 1


@pytest.mark.parametrize("is_bare", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_missing_two_player_rules_are_said_once(is_bare):
    text = "two players play by the rules for three"
    (finding,) = findings(text, is_bare=is_bare, players=[2], budget=800)
    assert finding.message.startswith("The two-player rules are missing")
    assert {finding.clause, *finding.also} >= {f"DUO-{number}" for number in range(1, 8)}


def test_a_missing_scout_and_show_is_said_once():
    (finding,) = findings("there is no Scout & Show", players=[3], budget=800)
    assert finding.message.startswith("Scout & Show is missing")


def test_two_faults_in_the_scores_each_have_a_record_that_shows_only_that_one():
    texts = "the owner is paid only for forced scouts", "the owner pays for their hand"
    paid, charged = findings(*texts, is_bare=True, players=[3, 4])
    assert (paid.clause, charged.clause) == ("SCOUT-3", "SCORE-4")
    only_paid, only_charged = (combined(called(text), is_bare=True) for text in texts)
    assert not check(only_paid(), replay=paid.record).conforms
    assert not check(only_charged(), replay=charged.record).conforms
    assert check(only_charged(), replay=paid.record).conforms
    assert check(only_paid(), replay=charged.record).conforms


@pytest.mark.slow
def test_two_faults_under_one_clause_are_two_findings():
    found = findings("the scouted card is never turned", "a card can go past the end of the hand")
    assert [each.clause for each in found] == ["SCOUT-2", "SCOUT-2"]


def test_an_adapter_that_throws_at_every_illegal_move_has_a_problem_and_no_finding():
    class Throwing(Plain):
        features = ()

        def play(self, seat, move):
            if not self.allows(self.check, move):
                raise ValueError("illegal")
            super().play(seat, move)

    report = check(Throwing(), seed=0, budget=400)
    assert (report.findings, report.exit_status) == ((), 3)
    assert 'answer "rejected" instead' in report.problems[0].message
