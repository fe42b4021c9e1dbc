"""The faults that are listed for a known-failures file."""

from scout_rules.conformance import Finding, KnownFault, Report
from scout_rules.conformance.listing import with_rarer_faults
from scout_rules.formats import read_record

RECORD = read_record("short hands\ndeal: 5/2 1/9 | 3/1 | 4/1\nshow 5")
LISTED = KnownFault("SCORE-4", ("wrong_score/exempt",), (3,), RECORD)


def test_a_fault_that_only_one_player_count_meets_is_added_once():
    def run(players, known_failures, **_):
        is_listed = len(known_failures) > 1
        rare = Finding(clause="CARD-4", message="", signs=("rare",), known=is_listed)
        return Report(findings=(rare,) if players[0] >= 4 else ())

    faults = with_rarer_faults((LISTED,), run, seed=0, budget=1000, players=None)
    assert faults == (LISTED, KnownFault("CARD-4", ("rare",)))


def test_a_record_that_does_not_show_its_fault_is_left_out():
    faults = with_rarer_faults((LISTED,), lambda **_: Report(mended=(LISTED,)), 0, 1000, [3])
    assert faults == (KnownFault("SCORE-4", ("wrong_score/exempt",), (3,)),)
