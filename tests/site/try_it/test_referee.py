"""The tab that referees a record and steps through it."""

import pytest

from scout_rules.clauses import clauses
from scout_rules.formats import read_record, to_json
from tests.site.pages import ROOT

pytestmark = pytest.mark.site

DEAL = "players: Ann, Bo, Cy\nshort hands\ndeal: 7/2 7/3 1/9 | 3/1 5/1 | 4/1 6/1\n"
LAWFUL = DEAL + "Ann: show 7 7\nBo: scout left to 0\nCy: scout left to 0\nscores: 2 -3 -3\n"
UNLAWFUL = DEAL + "Ann: show 7 7\nBo: show 5\n"


@pytest.mark.parametrize("clause", clauses(), ids=lambda clause: clause.id)
def test_every_example_opens_and_each_of_its_last_steps_shows(tab, clause):
    for example in clause.examples:
        referee = tab("referee", record=example.text)
        assert referee.text(".verdict.yes")
        for button in ("last", "back"):
            assert referee.tap(button).page.select(".steps svg")
            if referee.page.find("a", string="Try a move of your own from here"):
                ask = referee.follow("Try a move of your own from here")
                assert ask.page.select_one(".allowed").has_attr("open")
                assert not ask.text(".verdict")


@pytest.mark.parametrize("record", [LAWFUL, to_json(read_record(LAWFUL))], ids=["text", "JSON"])
def test_a_lawful_record_has_its_scores_and_is_stepped_from_the_start(tab, record):
    referee = tab("referee", record=record)
    assert referee.text(".verdict.yes .scores tr:last-child td") == "2 -3 -3"
    assert referee.tap("back").text(".step-title") == "Round 1, the deal step 1 of 5"
    assert "Ann shows 7 7" in referee.tap("next").text(".told")
    assert referee.tap("last", "next").text(".step-title") == "Round 1, the scores step 5 of 5"


def test_a_record_that_is_at_fault_opens_at_the_fault(tab):
    referee = tab("referee", record=UNLAWFUL + "Cy: show 4")
    assert "Line 5: Bo: show 5" in referee.text(".verdict.no")
    assert "SHOW-2: Beating the active set" in referee.text(".rules")
    assert referee.text(".step-title") == "The mistake step 3 of 3"
    assert "with 5/1 picked out" in referee.page.select_one(".refused svg")["aria-label"]


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (DEAL + "Ann: show 7 7\nBo: show 8 8", "8 8"),
        (DEAL + "Ann: show 7 7\nCy: show 4", "Bo"),
        ("hidden hands\nplayers: Ann, Bo, Cy\nAnn: show 5\nBo: show 4", "4 does not beat 5"),
    ],
    ids=["cards that are not there", "out of turn", "an onlooker's"],
)
def test_the_steps_end_on_the_mistake_with_the_reason_of_the_verdict(tab, record, reason):
    referee = tab("referee", record=record)
    assert reason in referee.text(".told")
    assert referee.text(".told") in referee.text(".verdict.no")
    assert "seat" not in referee.text(".told")


def test_an_example_that_is_changed_lawfully_is_explained_and_stays_at_its_move(tab):
    record = DEAL + "Ann: show 1\nexpect table: 7/2 7/3\nBo: show 3"
    referee = tab("referee", record=record, step=2)
    assert "No move before line 5 breaks a rule" in referee.text(".notice")
    assert not referee.text(".verdict")
    assert referee.tap('Remove the "expect" lines').text(".verdict.yes")
    assert referee.text(".step-title") == "Round 1, move 1 step 2 of 3"


@pytest.mark.parametrize("step", ["last", 99])
def test_a_step_past_the_end_is_the_last(tab, step):
    assert tab("referee", record=LAWFUL, step=step).text(".step-title").endswith("step 5 of 5")


def test_a_line_in_everyday_words_is_shown_as_it_was_read(tab):
    referee = tab("referee", record=DEAL + "Ann plays a pair of 7s")
    assert referee.text(".rewrites li").startswith("Line 4: Ann plays a pair of 7s as")
    assert referee.text(".rewrites li").endswith("show 7 7")
    assert not tab("referee", record=LAWFUL).text(".rewrites")


def test_a_score_sheet_with_no_moves_has_its_totals(tab):
    rounds = "round 1\nscores: 5 -3\nround 2\nscores: -2 4\n"
    referee = tab("referee", record=f"hidden hands\nplayers: Ann, Bo\n{rounds}", step="last")
    assert referee.text(".verdict.yes .scores tr:last-child td") == "3 1"
    assert referee.text(".step-title").startswith("Round 2")


def test_a_yes_does_not_pass_for_allowing_a_move_that_is_marked_as_rejected(tab):
    referee = tab("referee", record=UNLAWFUL.rstrip() + " rejected")
    assert "is indeed not allowed" in referee.text(".verdict.yes")


def test_the_position_of_a_step_opens_with_all_that_bears_on_the_move(tab):
    ask = tab("referee", record=LAWFUL, step=3).follow("Try a move of your own from here")
    assert ask.cards(".board") == ["7/3", "4/1 6/1"]
    assert "END-2" in ask.tap("table-0").text(".verdict.yes")


def test_what_an_onlooker_saw_is_stepped_through_with_no_card_made_up(tab):
    referee = tab("referee").tap("What an onlooker saw")
    assert referee.text(".verdict.yes .scores tr:last-child td") == "-10 3 -13"
    assert referee.text(".unchecked")
    assert referee.tap("next", "next").cards(".steps") == ["5 4 3"]
    assert referee.text(".players tr:nth-child(2) td") == "10 10 12"
    assert "/" not in referee.text(".steps")


def test_notes_with_no_deal_are_one_tap_from_a_verdict(tab):
    referee = tab("referee", record="Friday\nplayers: Ann, Bo, Cy\nAnn: show 5\nBo: show 4")
    assert "Line 5: Bo: show 4" in referee.tap('Add the line "hidden hands"').text(".verdict.no")


def test_the_sample_with_a_mistake_has_one(tab):
    assert "RANK-2" in tab("referee").tap("A game with a mistake").text(".verdict.no")


def test_each_of_several_games_has_its_verdict(tab):
    referee = tab("referee", record="\n".join(to_json(read_record(g)) for g in (LAWFUL, UNLAWFUL)))
    assert referee.text(".verdict.no")
    assert referee.tap("Game 1: right").text(".verdict.yes")


def test_the_annotated_game_ends_with_its_winner(tab):
    record = (ROOT / "docs/annotated-game.txt").read_text(encoding="utf-8")
    assert "Bo wins the game" in tab("referee", record=record).tap("last").text(".words")


@pytest.mark.parametrize(
    ("record", "where", "cause"),
    [
        (DEAL + "Ann: shwo 7", ".notice", "line 4"),
        ('{"format": 1', ".notice", "JSON"),
        ("deal: 7/7 | 3/1", ".verdict.no", "CARD-1"),
        ("deal: 7/2 | 3/1", ".verdict.no", "SETUP-3"),
        ("hidden hands\nplayers: 6\nround 1", ".verdict.no", "SETUP-1"),
        (LAWFUL.replace("2 -3 -3", "1 -3 -3"), ".verdict.no", "SCORE-"),
        (LAWFUL + "#" * 100_000, ".notice", "limit of 100,000 characters"),
        (f"{to_json(read_record(LAWFUL))}\n" * 51, ".notice", "limit of 50 games"),
    ],
    ids=range(8),
)
def test_what_is_wrong_is_said_plainly(tab, record, where, cause):
    assert cause in tab("referee", record=record).text(where)
