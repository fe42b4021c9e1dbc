"""Every kind of leak is found, made small and replayed, and no lawful server is accused."""

import json
from functools import reduce

import pytest
from attrs import evolve

from scout_rules import view
from scout_rules.conformance import check
from scout_rules.conformance.known.signs import excuses
from scout_rules.conformance.views.probe import Views
from scout_rules.findings.stored import stored_findings
from scout_rules.formats import read_record, replay, to_json, to_text
from tests.conformance.catalogue.plain import Plain
from tests.conformance.stages import DEFAULT_VIEWS, replay_on, run_stage
from tests.conformance.views import rare_leaks, servers
from tests.conformance.views.servers import LAWFUL, LEAKY

QUICK = {servers.Coins, servers.Reversing, servers.TellsAllThatIsAllowed, servers.OnlyOnTurn}
QUICK |= {servers.AllHands, servers.TheOpeningChoice, servers.TheWayUpInTheLog}
QUICK |= {servers.OneNumberInAVector, servers.InAShuffledList}
QUICK |= {rare_leaks.IdsThatHoldTheCard}


def each_of(servers):
    return [
        pytest.param(each, 700, id=each.__name__)
        if each in QUICK
        else pytest.param(each, DEFAULT_VIEWS, id=each.__name__, marks=pytest.mark.catalogue)
        for each in servers
    ]


@pytest.mark.clauses("INFO-1", "INFO-2")
@pytest.mark.parametrize(("server", "requests"), each_of(LAWFUL))
def test_a_lawful_server_passes(server, requests):
    outcome = run_stage(Views, server(), requests)
    assert (outcome.findings, outcome.problems) == ([], [])
    assert {clause for clause, _ in outcome.passes} == {"INFO-1", "INFO-2"}


@pytest.mark.clauses("INFO-1", "INFO-2")
@pytest.mark.parametrize(("server", "requests"), each_of(LEAKY))
def test_a_leak_is_found_and_replays_until_it_is_mended(server, requests):
    clause, path = LEAKY[server]
    outcome = run_stage(Views, server(), requests)
    if not outcome.findings:  # The rarest escape some runs. The benchmark counts how many.
        outcome = run_stage(Views, server(), requests, seed=1)
    (finding,) = outcome.findings
    assert (finding.clause, outcome.problems) == (clause, [])
    assert clause not in {each for each, _ in outcome.passes}

    leak = finding.leak
    assert path in leak.path
    assert leak.values[0] != leak.values[1]
    one, other = ([view(each, leak.seat) for each in replay(twin)] for twin in leak.records)
    assert one == other

    for stored in (to_text(finding.record), to_json(finding.record)):
        (again,) = replay_on(server(), read_record(stored)).findings
        (sign,) = again.signs
        assert any(excuses(listed, sign) for listed in finding.signs)
    mended = replay_on(servers.InSteps(), finding.record)
    assert (mended.findings, mended.problems) == ([], [])


@pytest.fixture(scope="module")
def all_hands():
    (finding,) = run_stage(Views, servers.AllHands(), 700).findings
    return finding


def test_shown_hands_come_down_to_one_card_each(all_hands):
    (played,) = all_hands.record.rounds
    assert played.moves == ()
    assert "length" not in all_hands.message
    assert {len(hand) for hand in played.hands} == {1}
    assert [sign.rpartition("/")[0] for sign in all_hands.signs] == ["view/cards/$.hands"]


def test_two_leaks_are_two_findings_and_each_replay_shows_its_own():
    class Both(servers.AllHands, servers.TheOpeningChoice):
        pass

    hands, opening = run_stage(Views, Both(), 1200, players=[3]).findings
    assert (hands.clause, opening.clause) == ("INFO-1", "INFO-2")
    assert not replay_on(servers.TheOpeningChoice(), hands.record).findings
    assert not replay_on(servers.AllHands(), opening.record).findings


@pytest.mark.parametrize("seed", range(3))
def test_an_event_that_moves_a_whole_log_has_one_sign_on_every_seed(seed):
    (finding,) = run_stage(Views, rare_leaks.AnEventForEachTurnedHand(), 600, seed).findings
    assert finding.signs == ("view/opening/$.log[*]",)
    assert "The length of $.log tells it too" in finding.message


@pytest.mark.parametrize("seed", range(3))
def test_a_leak_of_cards_does_not_hide_another_field_of_its_list_that_tells_a_choice(seed):
    class InOneMessage(servers.TheWayUpInTheLog):
        def view(self, seat):
            return {"sent": [{"hands": self.hands, "log": super().view(seat)["log"]}]}

    cards, *others = run_stage(Views, InOneMessage(), 3000, seed, players=[3]).findings
    is_named = "a scouted card, there and at $.sent[*].log." in " ".join(cards.evidence)
    assert is_named or [each.signs for each in others] == [("view/way-up/$.sent[*].log",)]


def test_shrinking_keeps_to_the_player_counts_of_the_run():
    (finding,) = run_stage(Views, servers.AllHands(), 1200, players=[5]).findings
    assert (finding.record.players, finding.players) == (5, (5,))


def test_players_under_fixed_ids_are_one_finding():
    class ByName(servers.Server):
        def view(self, seat):
            named = zip(("ann", "bo", "cy", "di", "ed"), self.hands, strict=False)
            return {"players": {name: {"hand": hand, "is_away": False} for name, hand in named}}

    (finding,) = run_stage(Views, ByName(), 1500).findings
    assert len(finding.signs) == 5


def test_a_listed_leak_of_one_card_does_not_excuse_every_hand():
    class OneCard(servers.Server):
        def more(self, seat):
            return {"peek": self.following(seat)[:1]}

    class EveryHand(servers.Server):
        def more(self, seat):
            return {"peek": self.hands}

    def sign_of(server, seed):
        (finding,) = run_stage(Views, server(), 500, seed).findings
        return finding.signs[0]

    listed = sign_of(OneCard, 0)
    assert excuses(listed, sign_of(OneCard, 1))
    assert not excuses(listed, sign_of(EveryHand, 1))


def nested(value, depth):
    return reduce(lambda inner, _: [inner], range(depth), value)


ODD_VALUES = {
    "not a number": [float("nan"), float("inf")],
    "huge": [2**700, 2**700 + 1],
    "deep": [nested(0, 150), nested(1, 150)],
    "nearly too deep for Python": [nested(0, 850), nested(1, 850)],
}


@pytest.mark.parametrize("kind", ODD_VALUES)
def test_a_leak_of_an_odd_value_gives_a_report_that_replays(kind):
    class Odd(servers.Server):
        def more(self, seat):
            return {"odd": ODD_VALUES[kind][self.following(seat)[0][0] % 2]}

    report = check(Odd(), seed=0, budget=400, clauses=["INFO"])
    (stored,) = stored_findings(report.to_json()).values()
    assert [each.clause for each in check(Odd(), replay=stored.record).findings] == ["INFO-1"]


def test_a_view_too_deep_for_json_is_a_problem():
    class Bottomless(servers.Server):
        def view(self, seat):
            return nested(0, 20_000)

    (problem,) = run_stage(Views, Bottomless(), 100).problems
    assert "nested too deeply" in problem.message


def test_a_leak_is_found_in_an_engine_that_also_breaks_the_rules():
    class NoScouting(servers.WhetherThePlayerOnTurnCanShow):
        def check_scout(self, move):
            raise ValueError("not written yet")

    (finding,) = run_stage(Views, NoScouting(), 800).findings
    assert finding.leak.path == "$.forced"


def test_a_flag_on_a_shown_card_is_put_down_to_the_adapter():
    (finding,) = run_stage(Views, servers.CardsRememberHowTheyWereDealt(), 700).findings
    assert "as the engine's dealer does" in finding.hint


def test_the_report_says_what_was_discounted():
    (note,) = run_stage(Views, servers.Clocks(), 400).notes
    assert "$.now" in note
    assert "$.hand" not in note


def test_a_view_that_fails_is_a_problem_with_a_record():
    class NeedsATable(servers.Server):
        def more(self, seat):
            return {"top": self.table[0]}

    (problem,) = run_stage(Views, NeedsATable(), 200).problems
    assert "IndexError" in problem.message
    assert not list(replay(problem.record))[-1].table


def test_an_engine_with_no_view_passes_nothing():
    class Declares(Plain):
        features = ("views",)

    outcome = run_stage(Views, Declares(), 300)
    assert (outcome.findings, outcome.problems, outcome.passes) == ([], [], {})
    assert "unsupported" in outcome.notes[0]


def test_a_leak_that_the_budget_cannot_confirm_is_no_pass():
    outcome = run_stage(Views, servers.AllHands(), 60, players=[2])
    assert (outcome.findings, outcome.passes) == ([], {})
    assert "larger budget" in outcome.notes[0]


@pytest.mark.parametrize(
    "change",
    [
        {"seat": 9},
        {"seat": "0"},
        {"secret": "all"},
        {"field": None},
        {"steps": "halfway"},
        {"twin": 3},
        {"twin": {"hands": [[[1, 1]]], "flip": [], "turned": []}},
        {"twin": {"hands": [[[7, 8]], [[7, 9]]], "flip": [5], "turned": []}},
        {"twin": {"hands": [[[7, 8]], [[7, 9]]], "flip": [], "turned": [4]}},
        {"twin": {"hands": [[[7, 8], [2, 3]], [[7, 9], [2, 4]]], "flip": [], "turned": []}},
    ],
    ids=json.dumps,
)
def test_a_record_that_holds_no_true_twin_is_not_replayed(all_hands, change):
    record = evolve(all_hands.record, meta={"views": all_hands.record.meta["views"] | change})
    outcome = replay_on(servers.AllHands(), record)
    assert not outcome.findings
    assert "does not describe a lawful twin" in outcome.problems[0].message


def test_a_replay_says_which_feature_it_needs(all_hands):
    (problem,) = replay_on(Plain(), all_hands.record).problems
    assert 'needs the feature "views"' in problem.message


@pytest.mark.parametrize("meta", [None, [], {"views": 12}, {"views": {"count": 12}}])
def test_peoples_own_meta_is_left_alone(all_hands, meta):
    assert Views.has_stored(all_hands.record)
    assert not Views.has_stored(evolve(all_hands.record, meta=meta))
