"""What the words of the text notation mean, and what a slip in them is told."""

import pytest

from scout_rules import Flip, Scout, ScoutAndShow, Show
from scout_rules.formats import FormatError, GappedShow, MiddleScout, read_record, to_text
from scout_rules.formats.notation.reader import read_notation
from tests.formats.samples import AWKWARD_NAMES, TEXT, edited

DEAL = "short hands\ndeal: 3/2 4/2 5/2 1/9 | 7/1 8/1 7/2 9/2 | 6/1\n"


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("show 8", Show(1, 1)),
        ("show 7/2", Show(2, 1)),
        ("show 7 at 2", Show(2, 1)),
        ("show 8, 7", Show(1, 2)),
        ("show 2 cards at 1", Show(1, 2)),
        ("12) seat 1: show 8", Show(1, 1)),
        ("12. 1: show 8", Show(1, 1)),
        ("scout 5 to 4", Scout("right", False, 4)),
        ("scout 3/2 flipped at 0", Scout("left", True, 0)),
        ("scout 3/2 turned to 1", Scout("left", True, 1)),
        ("scout 3/2 to 2 turned", Scout("left", True, 2)),
        ("scout 3/2 turned to position 2", Scout("left", True, 2)),
        ("scout 3/2, turned to 2, to position 4", Scout("left", True, 4)),
        ("scout left to 0 turned & show 7 8", ScoutAndShow("left", True, 0, 1, 2)),
        ("scout right to 0 and show 7 at 3", ScoutAndShow("right", False, 0, 3, 1)),
        ("show 8 9", GappedShow([1, 3])),
        ("show positions 0 2", GappedShow([0, 2])),
        ("show 2", Show(4, 1)),
        ("scout 4 to 0", MiddleScout(1, False, 0)),
        ("scout 9 to 0", MiddleScout(3, False, 0)),
        ("flip", Flip()),
    ],
)
def test_a_move(words, move):
    assert read_record(f"{DEAL}show 3 4 5\n{words}").rounds[0].moves[1].move == move


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("scores:", "scroes:", 'did you mean "scores"'),
        ("scores: 2 -3 -3", "scores 2", 'like "scores: 2 -3 -3"'),
        ("2 -3 -3", "2 -3", "3 seats, but 2 scores"),
        ("2 -3 -3", "2 x -3", 'a whole number, not "x"'),
        ("round 2", "totals: 2 -3 -3", 'write "expect totals: ..."'),
        ("format: 1", "format: 2", "reads format 1, not 2"),
        ("format: 1", "title: again", "given twice: it is also on line 1"),
        ("format: 1", "players: 4", "the deal is for 3 players"),
        ("=ends", "=goes", "a reading is"),
        ("first: 小明", "first: 3", "the first player has no hand"),
        ("Zoë, ", "ZOË, zoë, ", "the same name"),
        ("Zoë, ", "7, ", "cannot be a name"),
        ("Zoë, ", "Z\x1b[2J, ", "control character"),
        ("Zoë, ", "Z\u202e, ", "control character"),
        ("hand Zoë:", "Zoë:", 'start a hand with "hand"'),
        ("hand Zoë:", "hand Zoe:", 'did you mean "zoë"'),
        ("hand Zoë:", "hand 0:", "小明 already has a hand, on line 11"),
        ("hand Zoë: 3/1 5/1", "5/1", "cannot be broken in two"),
        ("3/1 5/1", "3 5", 'a card such as 7/2, not "3"'),
        ("round 2", "round 3", "this is round 2, not round 3"),
        ("round 2", "round too", 'like "round 2"'),
        ("round 2", "first: Zoë", "must come before the first deal"),
        ("round 2", "show 1", 'before the "scores"'),
        ("flip: 小明", "flip 小明", "opening choices go with the deal"),
        ("flip: 小明", "flip: 0 0", "listed twice"),
        ("expect chips: 1 0 0", "flip: 0", "straight after the deal"),
        ("expect chips", "expect chps", 'did you mean "chips"'),
        ("expect chips: 1 0 0", "expect hand 1: 1/2", "expected twice"),
        ("expect chips: 1 0 0", "expect hand 3: 1/2", "there is no seat 3"),
        ("小明: show 7 7", "小明 shwo 7 7", 'like "Ann: show 5 6"'),
        ("小明: show 7 7", "5: show 7 7", "there is no seat 5"),
        ("show 7 7", "shwo 7 7", 'did you mean "show"'),
        ("show 7 7", "pass", "there is no pass"),
        ("show 7 7", "show 11", "a value from 1 to 10"),
        ("show 7 7", "show 7", 'add "at" and 0 or 1'),
        ("show 7 7", "show 7 7 at 1", "starts at position 0"),
        ("show 7 7", "show 1 7", "write the cards in that order"),
        ("show 7 7", "show positions 0 1", "no gap"),
        ("left to 0", "left", "say where the card goes"),
        ("left to 0", "left to -1", "counted from 0"),
        ("left to 0", "lfet to 0", 'did you mean "left"'),
        ("left to 0", "7 to 0", 'say "left" or "right"'),
        ("left to 0", "2/7 to 0", "name the card as it lies, 7/2"),
        ("left to 0", "left turned to 0 turned", 'say "turned" once'),
        ("left to 0", "left turned to 2", "2 may be the card's other number or its position"),
        ("left to 0", "left turned to 3 to 0", "7/2 turns to 2, not to 3"),
    ],
)
def test_a_slip_is_told_its_line_and_cause(old, new, cause):
    text, line = edited(old, new)
    with pytest.raises(FormatError) as caught:
        read_record(text)
    assert cause in caught.value.reason
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited("hand Дмитрий: 4/1 6/1", "")[0], "line 11: Дмитрий has no hand"),
        ("hand 1: 1/2\nhand 2: 1/3", r"line 1: seat 0 has no hand \(seats count from 0"),
        (f"players: Ann Bo Cy\n{DEAL}", "line 1: put commas between the names"),
        ("players: Ann Bo Cy\nhand Ann: 1/2", r'line 2: .* named "ann bo cy": .* commas'),
        ("players: Ann, Bo and Cy\nfirst: Bo", r'line 2: .* named "bo and cy": .* commas'),
        (f"{DEAL}rejected\n2: show 6", "line 4: a rejected deal has no moves"),
        (f"{DEAL}round 2\nshow 6", "line 3: this round has no deal"),
        ("short hands\n\n", "line 1: there is no deal"),
    ],
    ids=lambda text: text[-25:],
)
def test_something_is_missing(text, message):
    with pytest.raises(FormatError, match=message):
        read_record(text)


@pytest.mark.parametrize(
    "title",
    ["Scout night", "Rematch", "Game #3", "25/12/2026 19:30", "[Friday]", "Round one", "第一局"],
)
def test_a_first_line_of_plain_words_is_a_title(title):
    assert read_record(f"{title}\n{DEAL}").name == title


@pytest.mark.parametrize(
    "line",
    [
        *("frist Bo", "first player is Bo", "plyers Ann Bo Cy Di"),
        *("sed 1", "shorthands", "short-hands", "reading continues", "emptied-table=continues"),
        *("show 7 7", "scout left to 0", "flip 0", "winner Ann", "tilte: Friday"),
        "7/2 7/3 | 3/1",
    ],
)
def test_a_slip_on_the_first_line_is_not_a_title(line):
    with pytest.raises(FormatError, match="line 1: "):
        read_record(f"{line}\n{DEAL}")


@pytest.mark.parametrize("name", AWKWARD_NAMES[:-5])
def test_a_player_may_be_named_like_the_notation(name):
    record = read_record(TEXT.replace("Zoë", name))
    assert record.rounds == read_record(TEXT).rounds
    assert read_record(to_text(record)) == record


@pytest.mark.parametrize("name", ["Ann Bo", "Ann and Bo", "Ann.", "No.", "to turned", "a|b"])
def test_a_name_stays_whole_though_its_parts_are_elsewhere_on_the_page(name):
    text = f"""players: Ann, Bo, {name}
        meta: "a b"
        short hands
        deal: 1/2 3/4 | 5/6 9/1 | 7/8 2/9
        Ann: show 1
        Bo: scout 1/2 to 0 turned
        expect over: no"""
    assert read_record(text).names == ("Ann", "Bo", name)


@pytest.mark.parametrize("words", ["shows 3 4 5", "show 345", "show 3 4 5.", "1. show 3 4 5"])
def test_the_grammar_alone_takes_no_everyday_form(words):
    assert read_record(DEAL + words) == read_notation(f"{DEAL}show 3 4 5")
    with pytest.raises(FormatError, match="line 3"):
        read_notation(DEAL + words)


def test_a_record_is_written_as_a_player_would():
    lines = to_text(read_record(TEXT)).splitlines()
    assert "小明: show 7 7  # 好" in lines
    assert "小明: scout 3/1 to 0 and show 3 4" in lines
    assert lines[-2:] == ["totals: 0 -5 -3", "winners: 小明"]
