"""How the pages lay out, on a phone, in the dark and on paper."""

import re

import pytest

pytestmark = pytest.mark.site

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
OVERFLOWS = """parts => [...document.querySelectorAll(parts)].some(
    each => each.scrollWidth > each.clientWidth + 1)"""


def test_no_page_is_too_wide_for_a_phone_and_no_table_for_a_desktop(visit, site):
    page = visit("docs/index.html")
    too_wide = []
    for file in [*site.glob("docs/**/*.html"), *site.glob("spec/*.html"), site / "README.html"]:
        page.goto(file.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for screen, parts in [(PHONE, "html"), (DESKTOP, "html, .table-wrapper, pre")]:
            page.set_viewport_size(screen)
            if page.evaluate(OVERFLOWS, parts):
                too_wide.append((file.name, screen["width"]))
    assert not too_wide


@pytest.mark.parametrize(("scheme", "light_on_dark"), [("light", False), ("dark", True)])
def test_pictures_follow_the_theme(visit, scheme, light_on_dark):
    page = visit("spec/show.html", color_scheme=scheme)

    def brightness(selector):
        fill = page.locator(selector).first.evaluate("each => getComputedStyle(each).fill")
        return sum(map(int, re.findall(r"\d+", fill))) / 3

    difference = brightness(".scout-ink") - brightness(".scout-mat")
    assert (difference if light_on_dark else -difference) > 150


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_reference_card_prints_on_one_sheet(visit, paper):
    printed = visit("docs/reference-card.html").pdf(format=paper)
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1


def test_the_top_of_the_site_leads_to_the_front_page(visit):
    page = visit("index.html")
    page.wait_for_url("**/docs/index.html")
    assert page.get_by_role("heading", name="SCOUT, exactly").is_visible()


def test_a_phone_can_ask_a_question_from_the_front_page(visit):
    page = visit("docs/index.html", viewport=PHONE)
    page.get_by_role("searchbox", name="Your question").fill("can I pass")
    page.get_by_role("button", name="Find the rule").click()
    page.wait_for_url("**/search.html?q=can+I+pass")
    assert "TURN-2" in page.locator("#rules li").first.inner_text()
