"""A record as people type it gives the same game as a clean one, or a message with the cause."""

import pytest

from scout_rules.formats import FormatError, read_record
from tests.formats.samples import edited

FRIDAY = """players: Ann, Bo, Cy
short hands
round 1
hand Ann: 2/5 1/3 8/6
hand Bo: 9/4 9/1 1/2
hand Cy: 5/1 3/2 8/2
flip: Ann
Ann: show 3
Bo: show 9 9
Cy: scout 9/4 to 1 turned and show 5 4 3
Ann: scout left to 0
Bo: scout right to 1
scores: -3 0 3
totals: -3 0 3
"""
BOTH = "scout 9/4 to 1 turned and show 5 4 3"
WAYS = {
    "Ann: show 3": [
        *("Ann: show 3.", "Ann\uff1ashow 3。", "Ann shows 3", "Ann - plays a 3!", "Ann: show3"),
        *("- Ann: showed 3", "(1) Ann: show 3", "1. Ann show 3;", "Ann: 展演3"),
    ],
    "show 9 9": ["show 9-9", "show 99", "shows a pair of 9s", "show two 9's", "show [9, 9]"],
    "Bo: show 9 9": ["Bo puts down two nines", "Bo beats it with 2 9s", "Bo laid 9,9"],
    "5 4 3": ["5-4-3", "5\u20134\u20133", "5, 4 and 3", "(5,4,3)", "543"],
    BOTH: [
        "S&S 9/4 to 1 turned, show 5 4 3",
        "S & S: 9/4 to 1 turned; 5 4 3",
        "scout & show 9/4 to 1 turned, 5 4 3",
        "Scout and Show: scout 9/4 to 1 (turned), then show 5 4 3",
        "scouts 9/4 to 1 turned over and then shows 5 4 3",
        "scout 9/4 -> 1 flipped + show 5 4 3",
        "takes 9/4 to 1, flips it and shows 5 4 3",
        "scout and show, takes 9 as a 4 to position 1, plays 5 4 3",
        "S+S 9/4 to 1 turned, 543",
    ],
    "scout left to 0": ["scouts the 5 to position 0", "scout from the left to 0"],
    "scores: -3 0 3": [
        *("scores: Ann -3, Bo 0, Cy 3", "Score: Cy +3, Ann: -3, Bo=0.", "scores: -3 / 0 / 3"),
        *("scores: Ann (-3); Bo (0); Cy (3)", "scores: -3; 0; 3.", "Round 1 scores: -3 0 3"),
        *("scores -3 0 3", "Scores - Ann -3, Bo 0, Cy 3", "Points = -3, 0, 3", "Round 1: -3 0 3"),
        *("Scores for round one: -3 0 3", "Scores\nCy: +3\nAnn: -3\nBo 0", "Score:\n-3\n0\n3"),
    ],
    "totals: -3 0 3": ["Total: Ann -3 Bo 0 Cy 3", "total -3 0 3", "Final scores: -3 0 3"],
    "round 1": [
        *("Round 1:", "--- Round 1 ---", "-----\n**Round 1**", "Round one", "R1", "Round #1"),
        *("First round", "1st round", "Round 1 of 3", "第一局"),
    ],
    "Ann, Bo, Cy": [
        "Ann, Bo and Cy",
        "Ann, Bo, and Cy.",
        "Ann Bo Cy",
        "Ann; Bo; Cy",
        "Ann, Bo & Cy",
    ],
    "flip: Ann": [
        "flip: Ann.",
        "Ann flipped her hand.",
        "Bo kept his hand\nAnn turns her hand over",
    ],
    "8/6": ["8/6."],
}


@pytest.mark.parametrize(("old", "new"), [(old, new) for old in WAYS for new in WAYS[old]])
def test_the_same_game(old, new):
    assert read_record(edited(old, new, FRIDAY)[0]) == read_record(FRIDAY)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Ann, Bo, Cy", "Ann#1234, Bo, Cy", 'cannot hold "#"'),
        ("5 4 3", "5-3", "could mean a run"),
        ("-3 0 3", "Ann -3, Bo 0", 'no number for "cy"'),
        ("-3 0 3", "Ann -3, Bo 0, Bo 3", '"bo" is listed twice'),
        ("-3 0 3", "Ann -3, Bo 0, Di 3", 'not "di 3"'),
        ("scores: -3", "scores - 3", 'not "-"'),
        ("scores: -3 0 3", "Ann -3, Bo 0, Cy 3", 'start the line with "scores:"'),
        ("Bo: show 9 9", "Bo: 9 9", 'starts with "show"'),
        ("Ann: show 3", "Bo starts", "write a move like"),
        ("-3 0 3", "Ann - 3, Bo 0, Cy 3", 'like "Ann -3"'),
    ],
)
def test_what_is_unclear_is_named_on_its_line(old, new, cause):
    text, line = edited(old, new, FRIDAY)
    with pytest.raises(FormatError) as caught:
        read_record(text)
    assert (caught.value.line, cause in caught.value.reason) == (line, True)


@pytest.mark.parametrize("words", ["shows " + "(" * 280, "S&S " + ", " * 140 + "x"], ids=len)
def test_a_line_of_nothing_but_marks_is_refused(words):
    with pytest.raises(FormatError, match="line 8"):
        read_record(FRIDAY.replace("show 3", words))


def test_a_comment_may_still_touch_the_last_name():
    assert read_record(FRIDAY.replace("Cy\n", "Cy#friends, all\n", 1)) == read_record(FRIDAY)


def test_a_name_with_and_in_it_is_one_name_if_it_is_used_so():
    assert read_record(FRIDAY.replace("Cy", "Cy and Di")).names == ("Ann", "Bo", "Cy and Di")


def test_either_apostrophe_is_the_same_name():
    text = FRIDAY.replace("Bo", "O\u2019Neil").replace("O\u2019Neil", "O'Neil", 1)
    assert read_record(text).rounds == read_record(FRIDAY).rounds


@pytest.mark.parametrize(
    "title",
    [
        *("Winter cup", "Game 1: Friday", "週五桌遊\uff1a第一局", "First night", "Dinner game"),
        *("SCOUT: the rematch", "Show time", "Players' evening", "Reading club", "Scout night 2"),
        *("Date: 2026-12-25 19:30", "Ann's birthday", "Winter cup: final", "Deal or no deal"),
        *("[2026] Finals", "Game 2: Scout night", "Ann vs Bo vs Cy", "S&S", "Round 1."),
        *("Round two", "第一局", "Points 1 2", "Score sheet for 12 May 2026", "Round over"),
    ],
)
def test_a_title(title):
    record = read_record(f"{title}\n{FRIDAY}")
    assert (record.name, record.rounds) == (title, read_record(FRIDAY).rounds)


@pytest.mark.parametrize(
    "line",
    [
        *("frist: Bo", "first player: Bo", "Starter: Bo", "fist Bo", "seeed: 1", "winer Cy"),
        *("rules: continues", "Ann: show 3", "hand Ann 2/5", "scroes: -3 0 3"),
    ],
)
def test_a_slip_is_not_a_title(line):
    with pytest.raises(FormatError, match="line 1: "):
        read_record(f"{line}\n{FRIDAY}")


@pytest.mark.parametrize("name", ["show", "Scout", "rejected"])
def test_a_name_that_is_a_word_of_the_notation_changes_no_line(name):
    lines = "short hands\ndeal: 6/2 1/9 | 3/1 | 4/1\nrejected SHOW-2\ndeal: 6/2 1/9 | 3/1 | 4/1\n"
    lines += "show 6\nscout 6 to 0\n"
    assert read_record(f"players: Ann, Bo, {name}\n{lines}").rounds == read_record(lines).rounds
