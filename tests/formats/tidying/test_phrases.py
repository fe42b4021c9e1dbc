"""The table of everyday forms: each example, and that no phrase drops a word with a meaning."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scout_rules.clauses.text import SPEC
from scout_rules.formats import FormatError
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import is_move
from scout_rules.formats.tidying.matching import Tidier
from scout_rules.formats.tidying.phrases import PHRASES

NAMES = ("Ann", "Bo", "Cy")
ROWS = [(kind, phrase) for kind, phrases in PHRASES.items() for phrase in phrases]
LINE_FOR = {
    "line": "{}",
    "turn": "Bo: {}",
    "move": "Bo: {}",
    "scout": "Bo: scout {}",
    "show": "Bo: show {}",
    "cards": "Bo: show {}",
    "numbers": "scores: {}",
    "seats": "winners: {}",
}
OUT = "expect ending: END-1; expect owner: "
MEANS = {
    "Ann: show 5.": "Ann: show 5",
    "(rejected by SETUP-2)": "rejected SETUP-2",
    "Ann shows 5": "Ann: show 5",
    "shows 5": "show 5",
    "--- Round two ---": "round 2",
    "end of round 1": "in round 1; expect over: yes",
    "Round 1: 2 -3 -3": "in round 1; scores: 2 -3 -3",
    "Points = 2 -3 -3": "scores: 2 -3 -3",
    "Final scores: 2 -3 -3": "totals: 2 -3 -3",
    "Winner Bo": "winners: Bo",
    "Hands hidden": "hidden hands",
    "flip: Ann and Bo": "flip: Ann, Bo",
    "expect chips: 1 / 0 / 0": "expect chips: 1 0 0",
    "first: 1": "first: 1",
    "Ann flipped her hand": "flip: Ann",
    "Bo starts": "expect turn: Bo",
    "Bo is stuck": "expect ending: DUO-6; expect turn: Bo",
    "Ann: out": f"{OUT}Ann",
    "Bo 7 8": "Bo: show 7 8",
    "Bo passes": "Bo: pass",
    "12. Ann: show 5": "Ann: show 5",
    "show 5 and goes out": f"Bo: show 5; {OUT}Bo",
    "show 5 (rejected by SHOW-2)": "Bo: show 5 rejected SHOW-2",
    "plays 5": "Bo: show 5",
    "S&S 9, shows 5 4 3": "Bo: scout 9 and show 5 4 3",
    "S&S 9, then 5 4 3": "Bo: scout 9 and show 5 4 3",
    "S&S 9, then a pair of 5": "Bo: scout 9 and show 5 5",
    "takes 9, then plays 5 4 3": "Bo: scout 9 and show 5 4 3",
    "S&S 9 5 4 3": None,
    "演出 5 4 3": "Bo: show 5 4 3",
    "挖角 5": "Bo: scout 5",
    "9 9": "Bo: show 9 9",
    "turned his hand over": "Bo: flip",
    "kept her hand": "Bo: keep",
    "passed": "Bo: pass",
    "the left 9": "Bo: scout left 9",
    "a 9 from the left": "Bo: scout left 9",
    "Ann's 9": "expect owner: Ann; Bo: scout 9",
    "9 from Ann": "expect owner: Ann; Bo: scout 9",
    "9 off the table": "Bo: scout 9",
    "9, flips it": "Bo: scout 9 turned",
    "9 as a 4": "Bo: scout 9/4 turned",
    "9 at 0": "Bo: scout 9 to position 0",
    "9 -> 0": "Bo: scout 9 to 0",
    "7, at position 3": "Bo: show 7 at 3",
    "the 7": "Bo: show 7",
    "[5, 4, 3]": "Bo: show 5 4 3",
    "an 8": "Bo: show 8",
    "pair of 9": "Bo: show 9 9",
    "two nines": "Bo: show 9 9",
    "run of 3 4 5": "Bo: show 3 4 5",
    "5 5 (pair)": "Bo: show 5 5",
    "5-4-3": "Bo: show 5 4 3",
    "543": "Bo: show 5 4 3",
    "5, 4 and 3": "Bo: show 5 4 3",
    "(2 / -3 / -3)": "scores: 2 -3 -3",
    "Ann: 2 pts; Bo (-3) and Cy -3": "scores: Ann 2, Bo -3, Cy -3",
    "Ann": "winners: Ann",
    "Ann & Bo": "winners: Ann, Bo",
}
each_row = pytest.mark.parametrize(("kind", "phrase"), ROWS, ids=[row[1].example for row in ROWS])


def read(line, where=("hidden", "opening")):
    """The lines that it is read as, or `None` if a phrase refuses it."""
    try:
        return "; ".join(Tidier(NAMES, where).lines(fold(line)))
    except FormatError:
        return None


@each_row
def test_an_example_is_read_by_its_own_phrase_as_it_is_meant(kind, phrase):
    where, example = phrase.only or ("hidden",), fold(phrase.example)
    in_use = [each for each in PHRASES[kind] if set(each.only) <= set(where)]
    assert next(each for each in in_use if Tidier(NAMES).match(each.pattern, example)) is phrase
    assert read(LINE_FOR[kind].format(example), where) == MEANS[phrase.example]


def forms_in_the_specification():
    section = (SPEC / "notation.md").read_text("utf-8").partition("## Everyday forms")[2]
    for typed, meant in re.findall(r"^\| (`.*`) \| (`.*`) \|$", section, re.MULTILINE):
        lines = "; ".join(re.findall("`(.*?)`", meant))
        yield from ((each, lines) for each in re.findall("`(.*?)`", typed))


@pytest.mark.parametrize(("typed", "meant"), [*forms_in_the_specification()])
def test_a_form_that_the_specification_gives(typed, meant):
    assert read(typed) == meant


def is_true_of(word, reading):
    """Whether the reading holds what the word says, so that the word only repeats it."""
    values = re.findall(r"(?<![/\d])\d+", re.sub(r".*show|at .*|rejected.*|;.*", "", reading))
    kinds = {"single": len(values) == 1, "pair": len(values) == 2 and len(set(values)) == 1}
    return "show" in reading and (kinds | {"run": 1 < len(values) == len(set(values))}).get(word)


MEANINGFUL = ["2", "6", "10", "two", "pair", "run", "single", "turned", "right", "Cy", "not"]


@each_row
def test_no_word_that_is_added_to_an_example_is_dropped(kind, phrase):
    where = phrase.only or ("hidden",)
    line = LINE_FOR[kind].format(phrase.example)
    words, reading = line.split(), read(line, where)
    # A number ahead of the player's name is the move's, which is not checked.
    for gap in range(1, len(words) + 1) if reading else ():
        for word in MEANINGFUL:
            longer = " ".join([*words[:gap], word, *words[gap:]])
            is_move_number = word.isdecimal() and words[gap - 1] == "12."
            assert read(longer, where) != reading or is_true_of(word, reading) or is_move_number


@each_row
def test_every_number_of_an_example_counts(kind, phrase):
    where = phrase.only or ("hidden",)
    line = LINE_FOR[kind].format(phrase.example).removeprefix("12. ")
    for digit in re.finditer(r"\d", line) if MEANS[phrase.example] else ():
        other = f"{line[: digit.start()]}6{line[digit.end() :]}"
        assert read(other, where) != read(line, where)


SOUP = [*"34599,,", *re.findall(r"\w+", "a the of to at as and then from left it pair run turned")]


@settings(max_examples=400)
@given(st.sampled_from(["shows", "scouts", "S&S"]), st.lists(st.sampled_from(SOUP), max_size=4))
def test_any_words_that_are_read_as_a_move_keep_their_meaning(verb, words):
    reading = read(" ".join([verb, *words]))
    if reading is None or not is_move(reading):
        return
    typed, kept = [word for word in words if word.isdecimal()], re.findall(r"\d+", reading)
    assert sorted(kept) == sorted(typed) or ("pair" in words and kept == typed[:1] + typed)
    assert ("turned" in reading) == ("turned" in words or "as" in words)
    assert ("left" in reading) == ("left" in words)
    assert all(is_true_of(word, reading) for word in words if word in ("pair", "run"))


@pytest.mark.parametrize("typed", ["a run of 3 5", "a run of 3", "a pair", "a pair of 9 8"])
def test_cards_that_are_not_what_they_are_called_are_refused(typed):
    with pytest.raises(FormatError, match="write every card"):
        Tidier().phrase("cards", typed)


@pytest.mark.parametrize("count", ["11", "100", "105", "1" + "0" * 30])
def test_no_more_cards_are_counted_out_than_a_set_can_have(count):
    assert Tidier().phrase("cards", "10 9s") == " ".join("9" * 10)
    assert Tidier().phrase("cards", f"{count} 9s") == f"{count} 9s"
