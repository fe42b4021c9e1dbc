"""Known failures: green while nothing changes, and red when something does."""

from functools import cache
from pathlib import Path

import pytest

from scout_rules.conformance import KnownFault, check, read_known_failures
from tests.conformance.catalogue import Plain, called, combined

KEEPS_THE_CARD = "a refused move leaves the scouted card in hand"
EIGHT = (
    "the owner pays for their hand",
    "the last card of a set earns nothing",
    "an equal set wins",
    "3 4 3 is a run",
    "the scouted card is never turned",
    "it throws on a show past the end of the hand",
    "the first seat wins a tie",
    "the low number is always up",
)


def run(texts, known=(), seed=0, budget=1200, players=(3,)):
    engine = combined(called(*texts))()
    return check(engine, seed=seed, budget=budget, players=players, known_failures=known)


def entries(report):
    return [KnownFault(e.clause, e.signs, e.players, e.record, e.message) for e in report.findings]


@cache
def listed(*texts, **options):
    return tuple(entries(run(texts, **options)))


def test_an_unchanged_engine_is_green_on_another_seed():
    report = run([KEEPS_THE_CARD], listed(KEEPS_THE_CARD), seed=1)
    assert report.exit_status == 0
    assert [(each.clause, each.known) for each in report.findings] == [("COMBO-3", True)]


@pytest.mark.parametrize(
    ("old", "new", "clause"),
    [
        (KEEPS_THE_CARD, "the show need not beat anything", "COMBO-3"),
        pytest.param("3 4 3 is a run", "a run cannot fall", "SET-3", marks=pytest.mark.slow),
    ],
)
def test_a_new_fault_under_a_listed_clause_is_red(old, new, clause):
    class Both(combined(called(old, new))):
        def is_set(self, cards):
            engines = [each.engine for each in called(old, new)]
            verdicts = {each.is_set(self, cards) for each in engines}
            is_right = Plain.is_set(self, cards)
            return not is_right if len(verdicts) > 1 else is_right

    report = check(Both(), seed=1, budget=2000, players=[3], known_failures=listed(old))
    assert report.exit_status == 1
    assert sorted((each.clause, each.known) for each in report.findings) == [
        (clause, False),
        (clause, True),
    ]


def test_a_mended_fault_is_red_and_named():
    report = run([], listed(KEEPS_THE_CARD), budget=300)
    assert (report.exit_status, report.findings) == (1, ())
    assert report.mended == listed(KEEPS_THE_CARD)


def test_a_file_that_the_release_wrote_means_what_it_did():
    known = read_known_failures(Path(__file__).with_name("written_by_6f78200.txt").read_bytes())
    texts = [
        *("the owner pays for their hand", "an equal set wins", KEEPS_THE_CARD),
        *("the low number is always up", "three players use 37 cards"),
    ]
    same = run(texts, known, seed=5, players=(3, 5))
    assert (same.exit_status, len(same.findings), same.notes) == (0, 5, ())
    mended = run(texts[3:4], known, budget=700)
    assert {each.clause for each in mended.mended} == {"SCORE-4", "RANK-3", "COMBO-3", "SETUP-2"}


def test_a_wrong_deck_at_another_player_count_is_a_new_fault():
    def dealing_9_10_to(*counts, known=()):
        class Wrong(Plain):
            def deck(self, players):
                deck = super().deck(players)
                return [[9, 10], *deck[1:]] if players in counts else deck

        return check(Wrong(), seed=0, budget=300, players=[3, 4], known_failures=known)

    known = entries(dealing_9_10_to(3))
    assert dealing_9_10_to(3, known=known).exit_status == 0
    wider = dealing_9_10_to(3, 4, known=known)
    assert (wider.exit_status, wider.mended) == (1, ())


@pytest.mark.parametrize(
    "known",
    [
        [KnownFault("SETUP-4", ("dealer/SETUP-4/order@1400",), (5,))],
        [KnownFault("SETUP-4", ("dealer/SETUP-4",), (5,))],
        {"SETUP-4": [5]},
    ],
)
def test_a_run_too_short_to_see_a_bad_shuffle_does_not_call_it_mended(known):
    report = run(["the deck is sorted by coin tosses"], known, budget=600, players=[5])
    assert (report.findings, report.clauses["SETUP-4"].status) == ((), "passed")
    assert report.exit_status == 0


def test_one_of_two_faults_of_the_shuffle_is_seen_to_be_mended():
    known = [KnownFault("SETUP-4", (f"dealer/SETUP-4/{e}@30",), (5,)) for e in ("order", "way_up")]
    report = run(["the low number is always up"], known, budget=600, players=[5])
    assert report.mended == (known[0],)
    assert [each.known for each in report.findings] == [True]


@pytest.mark.parametrize(
    ("sign", "is_mended"), [("refused/higher", True), ("refused/higher?", False)]
)
def test_with_no_record_a_fault_is_mended_only_if_it_would_have_shown(sign, is_mended):
    report = run([], [KnownFault("RANK-3", (sign,), (3,))])
    assert bool(report.mended) == is_mended
    assert ["could have missed it" in note for note in report.notes] == [True] * (not is_mended)


def test_an_unknown_sign_is_named():
    report = run([], [KnownFault("SET-3", ("refused/falling_run",))], budget=100)
    assert ['"refused/falling_run"' in note for note in report.notes] == [True]


def test_a_line_of_format_1_takes_a_finding_that_it_fits():
    class OneMore(Plain):
        def score(self, seat, is_exempt):
            return super().score(seat, is_exempt) + self.duo

    report = check(OneMore(), seed=0, budget=600, players=[2], known_failures={"DUO-7": [2]})
    assert (len(report.findings), report.exit_status) == (1, 0)


def test_but_not_if_it_has_a_finding_of_its_own():
    texts = ["an equal set wins", "a refused show costs the turn"]
    report = run(texts, {"SHOW-2": []}, budget=800)
    assert {each.clause: each.known for each in report.findings} == {
        "RANK-3": False,
        "SHOW-2": True,
    }


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "players"), [(1, (2, 3, 4, 5)), (2, (3, 4, 5)), (3, (2,))])
def test_eight_faults_are_green_on_any_seed_and_player_counts(seed, players):
    known = listed(*EIGHT, budget=12_000, players=None)
    assert len(known) == len(EIGHT)
    assert run(EIGHT, known, seed, 6000, players).exit_status == 0


@pytest.mark.slow
@pytest.mark.parametrize("text", EIGHT)
def test_one_of_eight_faults_is_seen_to_be_mended(text):
    known = listed(*EIGHT, budget=12_000, players=None)
    report = run([each for each in EIGHT if each != text], known, 4, 3500, (2, 3, 4, 5))
    assert [each.clause for each in report.mended] == [called(text)[0].clause]
