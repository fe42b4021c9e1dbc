"""Notes as an onlooker takes them. The scores are worked out from the rules."""

import pytest

from scout_rules.formats import read_record, to_json, to_text
from scout_rules.referee import verdicts
from tests.formats.samples import edited

# Three players are dealt 12 cards each.
NOTES = """Friday at Jo's
Hands hidden
3 players: Ann, Bo, Cy

Round one
Ann starts
Ann leads two nines
Bo: scout 9 from Ann as a 4 and show 5 4 3
Cy scouts Bo's 5
Ann takes the 3 off the table
End of round
Scores
Ann -10
Bo 3
Cy -13
Total -10 3 -13

Round two
Bo 7 8
Cy: 2-2
Ann scouts a 2 from Cy's set
Bo: scout 2
scores Ann -13, Bo -11, Cy 4
Totals:
Ann -23
Bo -8
Cy -9

R3
Cy 8
Ann 3 4
Bo scout 3
Cy scout 4 from Ann
Round 3: 3 -13 -12
Final scores: -20 -21 -21
Winner Ann
"""


@pytest.mark.parametrize("games", [1, 2])
def test_a_whole_game(games):
    found = [*verdicts(NOTES * games)]
    assert [(each.error, each.finding) for each in found] == [(None, None)] * games
    assert [each.sheet.totals for each in found] == [(-20, -21, -21)] * games


@pytest.mark.parametrize(
    ("old", "new", "clause", "words"),
    [
        ("Cy scouts Bo's 5", "Cy scouts Ann's 5", "SCOUT-4", "whose set"),
        ("Cy scout 4 from Ann", "Cy scout 4 from Bo", "SCOUT-4", "whose set"),
        ("Bo 7 8", "Cy starts", "GAME-2", "whose turn"),
        ("Bo: scout 2", "round over", "END-4", "round is over"),
        ("Total -10 3 -13", "Total -10 3 -12", "GAME-3", "Cy has -13"),
        ("Round 3: 3", "Round 3: -7", "SCORE-4", "3, not -7"),
        ("Winner Ann", "Winner Bo", "GAME-4", "Ann"),
    ],
)
def test_all_that_the_notes_say_is_checked(old, new, clause, words):
    text, line = edited(old, new, NOTES)
    (verdict,) = verdicts(text)
    assert (verdict.finding.clause, verdict.finding.line) == (clause, line)
    assert words in verdict.finding.message


def table(*lines):
    (verdict,) = verdicts("\n".join(["hidden hands", "players: Ann, Bo, Cy", *lines]), narrate=True)
    return verdict


def test_a_pair_is_two_cards_and_a_finding_says_how_its_line_was_read():
    verdict = table("Ann: show a pair of 9", "Bo plays a 3")
    assert (verdict.finding.clause, verdict.story[1].read_as) == ("SHOW-2", "Ann: show 9 9")
    assert verdict.finding.message.endswith('The line was read as "Bo: show 3".')
    assert verdict.rewrites[-1] == (4, "Bo plays a 3", "Bo: show 3")
    assert "read as" not in table("Ann: show 9 9", "BO:  show 3").finding.message


@pytest.mark.parametrize("cards", ["a run of 3", "a pair of 3 4", "a single 3 3", "a match of 3"])
def test_cards_that_are_not_what_they_are_called_are_refused(cards):
    error = table(f"Ann: show {cards}").error
    assert (error.line, "write every card" in error.reason) == (3, True)


def test_a_card_that_is_not_on_the_table_may_have_been_named_by_its_other_number():
    assert '"scout 7 as a 2"' in table("Ann: show 7 7", "Bo: scouted 2").finding.message


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("9 turned to 4", "9/4 turned"), ("9/4 turned to 2", "9/4 to 2 turned")],
)
def test_an_onlooker_who_says_what_a_card_is_turned_to(typed, meant):
    one, other = (table("Ann: show 9", f"Bo: scout {words}").record for words in (typed, meant))
    assert one == other is not None


SHEET = """players: Ann, Bo and Cy
Round 1: Ann 3, Bo -2, Cy 5
Round 2
scores: 1 4 -5
Total: 4 2 0
Round 3: -1 7 2
totals: 3 9 2
winner: Bo
"""


@pytest.mark.parametrize("heading", ["", "hidden hands\n", "Friday\n"])
def test_a_score_sheet_has_its_sums_checked_and_is_told_what_is_not(heading):
    (verdict,) = verdicts(heading + SHEET, narrate=True)
    assert (verdict.error, verdict.finding, verdict.sheet.winners) == (None, None, (1,))
    assert verdict.sheet.points == ((3, -2, 5), (1, 4, -5), (-1, 7, 2))
    assert verdict.unchecked == (
        "Not checked, as no moves are written: the play and the scores of rounds 1, 2 and 3.",
    )
    record = verdict.record
    assert read_record(to_text(record)) == read_record(to_json(record)) == record


@pytest.mark.parametrize(
    ("old", "new", "clause"),
    [
        ("4 2 0", "4 2 1", "GAME-3"),
        ("3 9 2", "3 8 2", "GAME-3"),
        ("winner: Bo", "winner: Ann", "GAME-4"),
        ("totals: 3 9 2", "Round 4: 0 0 0", "GAME-1"),
    ],
)
def test_a_fault_on_a_score_sheet(old, new, clause):
    text, line = edited(old, new, SHEET)
    (verdict,) = verdicts(text)
    assert (verdict.finding.clause, verdict.finding.line) == (clause, line)


def test_the_number_of_a_round_is_checked_with_its_scores():
    (verdict,) = verdicts(SHEET.replace("Round 3", "Round 5"))
    assert str(verdict.error) == "line 6: this is round 2, not round 5"


def test_a_line_of_a_sheet_cannot_have_two_rows_of_scores():
    (verdict,) = verdicts(SHEET.replace("Total: 4 2 0", "expect scores: 4 2 0"))
    assert str(verdict.error) == "line 5: this round is given two different rows of scores"


def test_moves_may_be_written_for_some_rounds_only():
    verdict = table("Round 1: 1 2 3", "round 2", "Ann: show 5", "Bo: scout 5")
    assert (verdict.finding, verdict.record.first, len(verdict.unchecked)) == (None, 2, 2)
