"""The annotated game, in a browser."""

import pytest

from scout_rules.formats import read_record
from tests.site.pages import ROOT

pytestmark = pytest.mark.site

PAGE = "docs/annotated-game.html"
RECORD = read_record((ROOT / "docs/annotated-game.txt").read_bytes())
# Each round has its deal, any flips, its turns and its scores.
STEPS = sum(2 + bool(played.flip) + len(played.moves) for played in RECORD.rounds)


def shown(page):
    return page.locator(".steps > li:visible")


def title(page):
    return shown(page).locator(".step-title").inner_text()


def test_the_buttons_step_forward_and_back_and_stop_at_the_start(visit):
    page = visit(PAGE)
    assert title(page) == f"Round 1, the deal step 1 of {STEPS}"
    page.get_by_role("button", name="Next").click()
    assert title(page).startswith("Round 1, move 1 ")
    picture = shown(page).get_by_role("img").get_attribute("aria-label")
    assert picture.startswith("Table: 7/3, with 7/3 picked out; owner: Ann.")
    assert "Bo (to move)" in picture
    back = page.get_by_role("button", name="Back")
    back.click()
    assert back.get_attribute("aria-disabled") == "true"
    page.keyboard.press("Enter")
    assert title(page).startswith("Round 1, the deal")


def test_the_arrow_keys_reach_every_move_with_its_comment_and_a_clause(visit):
    page, comments = visit(PAGE), []
    for number in range(1, STEPS + 1):
        assert title(page).endswith(f"step {number} of {STEPS}")
        assert shown(page).locator("a.clause-id").count()
        comments += shown(page).locator(".comment").all_inner_texts()
        page.keyboard.press("ArrowRight")
    written = [entry.comment for played in RECORD.rounds for entry in played.moves]
    assert [" ".join(comment.split()) for comment in comments] == written
    assert "Bo wins the game" in shown(page).inner_text()
    page.keyboard.press("ArrowLeft")
    assert title(page).endswith(f"step {STEPS - 1} of {STEPS}")


def test_the_controls_work_from_the_keyboard(visit):
    page = visit(PAGE)
    page.get_by_role("button", name="Back").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert title(page).endswith(f"step 2 of {STEPS}")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert title(page).endswith(f"step 3 of {STEPS}")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("End")
    assert title(page).startswith("Round 3, the scores")


def test_typing_in_the_search_box_does_not_step(visit):
    page = visit(PAGE)
    page.get_by_placeholder("Search").press("ArrowRight")
    assert title(page).startswith("Round 1, the deal")


def test_a_reader_who_follows_a_clause_comes_back_to_the_same_step(visit):
    page = visit(f"{PAGE}#step-2")
    page.keyboard.press("ArrowRight")
    shown(page).get_by_role("link", name="SHOW-2").click()
    page.wait_for_url("**/spec/show.html#show-2")
    assert page.locator(":target > h2").inner_text().startswith("SHOW-2: ")
    page.go_back()
    assert title(page).startswith("Round 1, move 2 ")


def test_the_score_sheets_are_those_of_the_record(visit):
    page = visit(PAGE)

    def rows(heading):
        found = page.locator(".scores tr", has_text=heading).all()
        return [tuple(map(int, row.locator("td").all_text_contents())) for row in found]

    assert rows("This round") == [played.scores for played in RECORD.rounds]
    assert rows("Total") == [(11, -5, -2), (11, 3, 10), (9, 13, 7)]
    assert "9 for Ann, 13 for Bo and 7 for Cy" in page.locator(".steps > li").last.text_content()


def test_without_scripts_every_step_shows_and_no_dead_button_does(visit):
    page = visit(PAGE, java_script_enabled=False)
    assert shown(page).count() == STEPS
    assert not page.locator(".controls").is_visible()
