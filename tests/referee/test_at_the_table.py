"""Notes as an onlooker takes them. The scores are worked out from the rules."""

import pytest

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
