"""Known failures of format 2: green while nothing changes, and red when something does."""

from functools import cache

import pytest

from scout_rules.conformance import check
from scout_rules.findings.report import KnownFault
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


@cache
def listed(*texts, **options):
    return tuple(
        KnownFault(each.clause, each.signs, each.players, each.record, each.message)
        for each in run(texts, **options).findings
    )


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
