"""The referee names the first fault of a record, with its line and its clause."""

import pytest

from scout_rules.conformance import verify
from scout_rules.formats import FormatError, read_record, to_text
from scout_rules.referee import verdicts
from tests.formats.samples import JSON, TEXT, edited

THREE = "short hands\ndeal: 6/2 7/2 8/2 1/9 | 3/1 5/1 | 4/1 6/1\n"
TWO = "short hands\ndeal: 7/2 7/3 1/9 | 3/1 5/1\n"
EMPTIED = "short hands\ndeal: 7/2 7/3 1/9 | 3/1 | 4/1\nshow 7 7\n" + "scout left to 0\n" * 2


def finding_of(source, **options):
    (finding,) = verify(source, **options).findings
    return finding


def case(old, new, clause, words):
    return pytest.param(old, new, clause, words, id=f"{clause} {new}")


@pytest.mark.parametrize(
    ("old", "new", "clause", "words"),
    [
        case("show 7 7", "show 8", "SET-2", "7/2 7/3 1/9, which does not hold 8"),
        case("show 7 7", "show 7/2 1", "SET-2", "does not hold 7/2 1 side by side"),
        case("show 7 7", "show 7 1", "SET-3", "7 1 is not a set"),
        case("show 7 7", "scout left to 0", "SCOUT-1", "the table is empty"),
        case("show 7 7", "flip", "HAND-2", 'under "flip"'),
        case("show 7 7", "show 7 7 rejected", "SHOW-1", "but it is legal"),
        case(
            "小明: show 7 7", "Zoë: show 3", "TURN-1", "by Zoë is illegal: it is the turn of 小明"
        ),
        case("  rejected SHOW-2", "", "SHOW-2", "5 does not beat 7 7"),
        case("rejected SHOW-2", "rejected SET-3", "SHOW-2", "for another clause"),
        case("left to 0", "9 to 0", "SCOUT-1", "so 9 is not there"),
        case("left to 0", "left to 3", "SCOUT-2", "0 to 2, not at 3"),
        case("and show 3 4", "and show 4 1", "SET-3", "not a set"),
        case("hand Zoë: 3/1 5/1", "hand Zoë: 3/1 2/7", "CARD-3", "two places"),
        case("4/1 6/1", "4/1 6/10", "SETUP-2", "10"),
        case("hand Zoë: 3/1 5/1", "hand Zoë:", "SETUP-3", "Zoë"),
        case("Zoë: 7/2 3/1 5/1", "Zoë: 3/1 5/1", "SCOUT-2", '"hand Zoë" is wrong'),
        case("chips: 1 0 0", "chips: 0 1 0", "SCOUT-3", '"chips" is wrong'),
        case("chips: 1 0 0", "turn: Zoë", "TURN-1", "whose turn it is"),
        case("chips: 1 0 0", "over: yes", "END-4", "whether the round is over"),
        case("chips: 1 0 0", "winners: Zoë", "GAME-1", "nobody has won"),
        case("chips: 1 0 0", "scores: 0 0 0", "END-4", "Дмитрий still has a move to make"),
        case("2 -3 -3", "1 -3 -3", "SCORE-4", "= 2, not 1"),
        case("2 -3 -3", "2 3 3", "SCORE-3", "= -3, not 3"),
        case("0 -2 2", "0 -2 1", "SCORE-1", "Дмитрий scores 1 captured"),
        case("0 -2 2", "-1 -2 1", "SCORE-2", "小明 scores 0 captured + 1 in chips"),
        case("0 -5 -3", "0 -5 3", "GAME-3", "Дмитрий has -3, not 3"),
        case("winners: 小明", "winners: Zoë", "GAME-4", "that of 小明"),
    ],
)
def test_a_fault_has_its_line_and_clause(old, new, clause, words):
    text, line = edited(old, new)
    finding = finding_of(text)
    assert (finding.clause, finding.line) == (clause, line)
    assert words in finding.message
    assert finding_of(finding.record).clause == clause


@pytest.mark.parametrize(
    ("text", "clause", "words"),
    [
        (f"{THREE}show 6\ndeal: 1/2 | 1/3 | 1/4", "END-4", "round 1 has not ended"),
        (f"{EMPTIED}deal: 1/2 | 1/3", "GAME-1", "3 players, not 2"),
        (f"{EMPTIED}deal: 1/2 | 1/3 | 1/4\nexpect turn: 0", "GAME-2", "turn"),
        (f"{EMPTIED}show 1", "END-4", "--reading emptied-table=continues"),
        (f"{THREE}show 6\nscout left to 0\n1: show 6", "TURN-1", "Scout & Show is one move"),
        (f"{THREE}rejected", "SETUP-3", "but it is legal"),
        (f"seed: 1\n{THREE}", "SETUP-4", "the seed 1"),
        (f"first: 0, with 1/2\n{THREE}", "SETUP-6", "lacks it"),
        (f"{TWO}expect chips: 0 0", "DUO-1", "chips"),
        (f"{TWO}show 7 7\nscout left to 0\nexpect turn: 0", "DUO-5", "turn"),
        ("deal: 1/2\nrejected\ntotals: 0", "GAME-1", "no round was played"),
        ("deal: 1/2", "SETUP-1", "unlawful"),
    ],
    ids=lambda value: value[-20:],
)
def test_other_faults(text, clause, words):
    assert finding_of(text).clause == clause
    assert words in finding_of(text).message


UNANSWERED = f"{THREE}show 6 7 8\nscout left to 0\nscout left to 0\n"  # 2 -3 -3
STUCK = (  # 3 -5
    "short hands\ndeal: 9/1 9/2 9/3 9/4 9/5 9/6 9/7 1/2 | 3/1 5/1\nshow 9 9 9 9 9 9 9\n"
    + "scout left to 0\n" * 3
)
OUT = "short hands\ndeal: 4/2 1/9 2/3 | 6/1 6/2 | 3/1 7/1\nshow 4\nshow 6 6\n"  # -2 1 -2


@pytest.mark.parametrize(
    ("game", "scores", "clause"),
    [
        pytest.param(UNANSWERED, "1 -3 0", "SCORE-4", id="the wrong seat is spared"),
        pytest.param(UNANSWERED, "2 0 -3", "SCORE-4", id="a second seat is spared"),
        pytest.param(STUCK, "2 0", "DUO-7", id="the wrong one of two is spared"),
        pytest.param(OUT, "0 1 -2", "SCORE-3", id="someone is spared after END-1"),
        pytest.param(UNANSWERED, "0 -3 -3", "SCORE-2", id="chips are left out"),
        pytest.param(STUCK, "0 -5", "DUO-7", id="unspent chips are left out"),
        pytest.param(UNANSWERED, "2 0 0", "SCORE-3", id="hands are left out"),
        pytest.param(UNANSWERED, "3 -3 -3", "SCORE-5", id="the table is scored"),
        pytest.param(UNANSWERED, "3 -2 -2", "SCORE-5", id="Scout & Show chips are scored"),
        pytest.param(UNANSWERED, "0 -2 -2", "SCOUT-3", id="the scouts are paid"),
        pytest.param(UNANSWERED, "1 -3 -2", "END-2", id="the last scout is not finished"),
        pytest.param(STUCK, "6 -5", "DUO-4", id="the owner is paid with two players"),
        pytest.param(OUT, "-2 0 -2", "SCORE-1", id="captured cards are left out"),
    ],
)
def test_a_wrong_score_is_put_down_to_the_slip_that_gives_it(game, scores, clause):
    assert finding_of(f"{game}scores: {scores}").clause == clause


def test_a_card_that_does_not_exist_is_a_finding():
    finding = finding_of("short hands\ndeal: 7/7 | 3/1")
    assert (finding.clause, finding.line) == ("CARD-1", 2)


def test_only_the_first_fault_is_named_and_its_record_stops_there():
    finding = finding_of(TEXT.replace("left to 0", "left to 3").replace("-5", "5"))
    assert [len(played.moves) for played in finding.record.rounds] == [3]
    assert finding.record.totals is None


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("Cy: show 4", ("Cy tries to show 4.", "it is the turn of Ann, not Cy (TURN-1).")),
        ("show 6 8", ("Ann tries to show 6 8.", "which does not hold 6 8 side by side (SET-2).")),
        ("flip", ("Ann tries to turn the hand over.", "only once (HAND-2).")),
        ("show 6 7 8\nscout 7 to 0", ("Bo tries to scout 7/2.", "7 is not at an end (SCOUT-1).")),
        ("show 6 7\nscout 6 to 0 and show 3", ("Bo tries to scout 6/2 and show 3.", "(COMBO-3).")),
        ("show 5", ("Ann tries to show.", "which does not hold 5 (SET-2).")),
    ],
)
def test_a_refused_move_is_told_with_its_names_and_cards(line, sentences):
    (verdict,) = verdicts(f"players: Ann, Bo, Cy\n{THREE}{line} rejected", narrate=True)
    tried, why = verdict.story[-1].sentences
    assert (tried, why[-len(sentences[1]) :]) == sentences


def test_a_fault_in_json_has_its_line():
    text, line = edited('"at": 2', '"at": 3', JSON)
    assert (finding_of(text).clause, finding_of(text).line) == ("SCOUT-2", line)
    assert finding_of(read_record(text)).line is None


def test_what_could_have_been_played_is_legal():
    start = f"{THREE}show 1\n"
    instead = finding_of(f"{start}show 3 5").expected
    assert instead.startswith(
        "seat 1 could show 3; or show 5; or scout 1/9, either way up, to a position from 0 to 2; "
    )
    assert verify(start + instead.partition("such as ")[2]).findings == ()


def test_the_reading_of_a_record_overrides_the_callers():
    text = f"{EMPTIED}show 1"
    assert verify(text, emptied_table="continues").findings == ()
    declared = f"reading: emptied-table=ends\n{text}"
    assert finding_of(declared, emptied_table="continues").also == ("END-3",)
    with pytest.raises(ValueError, match="emptied_table must be"):
        verify(text, emptied_table="goes on")


def test_a_rejected_deal_does_not_decide_the_number_of_players():
    text = "players: A, B\nshort hands\ndeal: 1/2\nrejected SETUP-1\ndeal: 1/2 | 1/3\nA: show 1\n"
    record = read_record(f"{text}totals: 3 2")
    assert (record.players, verify(to_text(record)).findings) == (2, ())


def test_unreadable_input_is_an_error_and_not_a_finding():
    with pytest.raises(FormatError, match="line 20"):
        verify(TEXT.replace("scores", "scroes"))
