"""The page in Chromium, on a phone. Python is slow to start there, so most tests share a page."""

import re
import subprocess
import sys
from contextlib import contextmanager
from html import unescape

import pytest

from scout_rules import deals_from_seed
from tests.site.pages import PATIENCE, ROOT

pytestmark = pytest.mark.site

PHONE = {"width": 360, "height": 740}
# While `held` is a list, what the page asks of Python waits in it.
HOLD = """{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        window.worker = this;
        if (window.held) held.push(() => post.call(this, message));
        else post.call(this, message);
    };
}"""


@pytest.fixture(scope="module")
def started(browser, served):
    context, trouble = browser.new_context(viewport=PHONE, has_touch=True), []
    context.set_default_timeout(PATIENCE)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.route(
        lambda url: not url.startswith(served),
        lambda route: (trouble.append(route.request.url), route.abort()),
    )
    context.add_init_script(HOLD)
    page = context.new_page()
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.goto(f"{served}/docs/try.html")
    yield page, trouble
    context.close()


@pytest.fixture
def page(started):
    page, trouble = started
    go(page, "#ask?")
    yield page
    assert not trouble


def settle(page):
    page.wait_for_selector("[data-tab]:not([hidden]) .answer:not([aria-busy])")


def go(page, address):
    page.evaluate(
        """address => new Promise(done => {
            history.replaceState(null, "", "#try-it");
            addEventListener("hashchange", () => done(), {once: true});
            location.hash = address;
        })""",
        address,
    )
    settle(page)


def tap(page, *selectors):
    for selector in selectors:
        page.locator(f"{selector} >> visible=true").first.tap()
        settle(page)


def release(page):
    page.evaluate("() => { const all = held; held = null; all.forEach((post) => post()); }")


@contextmanager
def slow_phone(page):
    """The CPU is throttled, and no answer comes before the end, however slow the test itself is."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate("held = []")
    try:
        yield lambda *selectors: [page.tap(f"{each} >> visible=true") for each in selectors]
    finally:
        release(page)
        settle(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        session.detach()


def text(page, selector):
    settle(page)
    return " ".join(page.locator(f"{selector} >> visible=true").inner_text().split())


def keys(*values):
    return [f'.keypad [value="{value}"]' for value in values]


def fits_across(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_six_taps_settle_an_argument_without_scrolling(page):
    tap(page, *keys(5, 3, 2), "[name=table]", *keys(9, 9))
    assert text(page, ".question") == "May you show 5 3 2 on 9 9? No."
    assert page.locator(".question").bounding_box()["y"] + page.evaluate("scrollY") < 700
    assert page.locator(".rules a").get_attribute("href") == "../spec/sets.html#set-3"
    assert page.url.endswith("#ask?hand=5+3+2&table=9+9")


def test_the_keypad_writes_other_numbers_and_takes_cards_back(page):
    tap(page, "[name=hand]", *keys("/", 10, "/", "/", 4, "/", 1, 7, "delete"))
    assert page.input_value("[name=hand]") == "10/4 1"
    tap(page, "[type=reset]")
    page.wait_for_url("**#ask")


def test_the_keypad_types_at_the_caret(page):
    page.fill("[name=hand]", "5 10 2")
    page.locator("[name=hand]").evaluate("field => field.setSelectionRange(3, 3)")
    tap(page, *keys(7, "/", 1))
    assert page.input_value("[name=hand]") == "5 10 7/1 2"
    tap(page, *keys("delete", "delete"))
    assert page.input_value("[name=hand]") == "5 2"


def test_taps_that_come_before_the_answer_all_count_in_order(page):
    go(page, "#ask?hand=5+4+3+8&table=9+9&whole=yes")
    with slow_phone(page) as taps:
        taps("[name=hand-0]", "[name=hand-3]", "[name=hand-1]", "[name=hand-2]", "[name=hand-3]")
    assert text(page, ".question") == "May you show 5 4 3 on 9 9? Yes."


def test_a_move_is_made_with_every_card_that_was_tapped(page):
    seed, start = next(
        (seed, start)
        for seed in range(0, 99, 3)
        for hand in [deals_from_seed(3, seed)[0][0]]
        for start in range(len(hand) - 1)
        if hand[start].up == hand[start + 1].up
    )
    value = deals_from_seed(3, seed)[0][0][start].up
    go(page, f"#play?players=3&seed={seed}&moves=0&show={start}")
    with slow_phone(page) as taps:
        taps(f"[name=hand-{start + 1}]", "text=Make this move")
    first = page.locator("[data-tab=play] ol li").first.text_content()
    assert " ".join(first.split()).startswith(f"You show {value} {value} on an empty table")


def test_a_press_counts_though_an_answer_comes_before_its_release(page):
    go(page, "#ask?hand=5+4+3&whole=yes")
    page.evaluate("held = []")
    page.click("[name=hand-0]")
    page.hover("[name=hand-1]")
    page.mouse.down()
    page.evaluate(
        """() => new Promise((done) => {
            worker.addEventListener("message", () => setTimeout(done), {once: true});
            held.pop()();
            held = null;
        })"""
    )
    page.mouse.up()
    assert text(page, ".question") == "May you show 5 4 on an empty table? Yes."


def test_a_setting_keeps_the_picks(page):
    go(page, "#ask?hand=5+3&table=9/4+9&scout=0&turned=yes&at=1&show=0.1.2&players=3")
    with slow_phone(page) as taps:
        taps("[name=spent]")
    assert text(page, ".question").endswith("and show 5 4 3? No.")
    assert text(page, ".rules").startswith("COMBO-2")


def test_editing_a_record_stays_at_its_move_and_its_lines_are_numbered(page):
    go(page, "#referee?")
    tap(page, "text=What an onlooker saw", "[name=next]")
    page.fill("textarea", page.input_value("textarea").replace("Ann", "Al"))
    assert text(page, ".told").startswith("Al shows 9 9")
    assert text(page, ".line-numbers") == "1 2 3 4 5 6 7 8 9"


def test_nothing_is_lost_by_leaving_the_page_and_coming_back(page):
    """The record is too long for a link."""
    record = "hidden hands\nplayers: Ann, Bo, Cy\nAnn: show 5\nBo: show 4\n" + "#" * 20_000
    go(page, "#play?players=3&seed=3&moves=0")
    board = text(page, ".board")
    go(page, "#referee?")
    page.fill("textarea", record)
    page.locator("[data-tab=referee] .rules a").first.click()
    page.wait_for_url("**#show-2")
    page.go_back()
    page.locator("[data-tab=referee] .verdict.no").wait_for()
    assert page.input_value("textarea") == record
    page.click(".tabs [href='#play']")
    page.locator("[data-tab=play] .board").wait_for()
    assert text(page, ".board") == board


def test_a_link_to_a_heading_of_the_page_leads_there(page):
    page.set_viewport_size({"width": PHONE["width"], "height": 300})
    go(page, "#how-it-works")
    page.wait_for_function(
        "document.querySelector('#how-it-works').getBoundingClientRect().y < 300"
    )
    assert page.url.endswith("#how-it-works")
    page.set_viewport_size(PHONE)


def test_a_link_holds_the_position_and_the_move(page):
    go(page, "#ask?hand=5+3+2&table=9/4+9&players=4")
    tap(
        page,
        "[name=table-0]",
        "[name=turn-over]",
        "[name=hand-1]",
        "[name=hand-0]",
        "[name=hand-1]",
    )
    tap(page, ".share button")
    page.get_by_text("Copied.").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    go(page, "#ask?")
    go(page, link.partition("#")[2])
    assert text(page, ".question") == "May you scout the 9, turned to 4, and show 5 4? Yes."
    assert page.get_by_role("combobox", name="Players").input_value() == "4"


def test_the_keyboard_alone_will_do_and_keeps_its_place(page):
    page.focus("[name=hand]")
    page.keyboard.type("1 6 7 9")
    page.keyboard.press("Tab")
    page.keyboard.type("4 5")
    settle(page)
    page.focus("[type=reset]")
    for key in ["Tab", "Tab", "Tab", "Tab", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
        settle(page)
    assert page.evaluate("document.activeElement.name") == "hand-2"
    assert "May you show 6" in page.locator(".spoken").text_content()
    assert text(page, ".question") == "May you show 6 7 on 4 5? Yes."


def test_a_round_is_played_to_its_scores_and_stepped_through(page):
    go(page, "#play?players=5&seed=1")
    tap(page, "text=Keep it as dealt")
    while page.locator(".allowed:visible").count():
        assert fits_across(page)
        tap(page, ".allowed summary", ".allowed button")
        if page.locator(".place:visible").count():
            tap(page, ".place")
        tap(page, "text=Make this move")
    assert text(page, "h3.announced").startswith("The round is over.")
    assert fits_across(page)
    tap(page, "text=Step through this round")
    page.locator("[name=next]").wait_for()
    tap(page, "[name=next]")
    assert "step 2 of" in text(page, ".step-title")
    assert fits_across(page)


def test_an_example_of_the_specification_opens(page, site):
    chapter = (site / "spec/scout.html").read_text(encoding="utf-8")
    links = re.findall(r'href="../docs/try.html(#[^"]+)"', chapter)
    go(page, unescape(next(link for link in links if "rejected+SCOUT-1" in link)))
    assert "rejected SCOUT-1" in page.input_value("textarea")
    assert "so 4 is not at an end (SCOUT-1)" in text(page, ".told")


def test_a_damaged_link_or_too_long_a_record_loses_nothing(page):
    page.fill("[name=hand]", "5 3 2")
    go(page, "#nonsense%zz?hand=1")
    assert "link is damaged" in text(page, ".warning")
    go(page, "#referee?")
    page.evaluate(
        """() => {
            const field = document.querySelector("textarea");
            field.value = "show 1 ".repeat(100).concat("\\n").repeat(1000);
            field.dispatchEvent(new Event("input", {bubbles: true}));
        }"""
    )
    assert "limit of 100,000 characters" in text(page, ".answer .notice")
    go(page, "#ask")
    assert page.input_value("[name=hand]") == "5 3 2"
    assert len(page.input_value("textarea")) == 701_000


def test_a_paste_of_megabytes_is_turned_away_and_replaces_nothing(page):
    def paste(lines):
        page.evaluate("lines => navigator.clipboard.writeText('show 1\\n'.repeat(lines))", lines)
        page.press("textarea", "ControlOrMeta+a")
        page.press("textarea", "ControlOrMeta+v")

    go(page, "#referee?record=hidden+hands")
    paste(500_000)
    assert "limit of 100,000 characters" in text(page, ".warning")
    assert page.input_value("textarea") == "hidden hands"
    paste(1)
    page.locator(".warning").wait_for(state="hidden")
    assert page.input_value("textarea") == "show 1\n"


def test_typed_text_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    go(page, "#referee?")
    record = f"title: {markup}\nplayers: <i>A</i>, {markup}\nshort hands\ndeal: 1/2 | 3/4\n"
    page.fill("textarea", record + f"show 1 # {markup}")
    tap(page, "[name=next]")
    assert text(page, ".comment") == markup
    assert not page.locator(".try :is(img, i)").count()


@pytest.mark.parametrize(("scheme", "light_on_dark"), [("light", False), ("dark", True)])
def test_the_board_follows_the_theme(page, scheme, light_on_dark):
    def brightness(selector, part):
        colour = page.locator(selector).first.evaluate(f"each => getComputedStyle(each).{part}")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    page.emulate_media(color_scheme=scheme)
    go(page, "#ask?hand=5")
    difference = brightness(".title strong", "color") - brightness(".board", "backgroundColor")
    assert (difference if light_on_dark else -difference) > 150


def test_cards_can_be_entered_while_it_loads_and_a_failed_download_is_told(browser, served):
    with browser.new_context(viewport=PHONE) as context:
        context.set_default_timeout(PATIENCE)
        held = []
        context.route("**/packages.zip", lambda route: held.append(route))
        page = context.new_page()
        page.goto(f"{served}/docs/try.html")
        page.wait_for_function("document.querySelector('progress').value > 0.5")
        page.click(keys(5)[0])
        assert page.locator("progress").is_visible()
        held[0].fulfill(status=404)
        page.get_by_text("The rules could not be loaded").wait_for()
        page.click(keys(3)[0])
        assert page.input_value("[name=hand]") == "5 3"
        assert page.get_by_text("The rules could not be loaded").is_visible()


def test_opened_as_a_file_it_says_how_to_serve_it(visit, served):
    assert "http.server" in visit("docs/try.html").locator(".unstarted:visible").inner_text()


def test_no_other_page_loads_it(site):
    pages = [page for page in site.rglob("*.html") if "source" not in page.relative_to(site).parts]
    loading = [page.name for page in pages if "_static/try" in page.read_text(encoding="utf-8")]
    assert loading == ["try.html"]


def test_without_pyodide_the_page_builds_and_says_so(tmp_path):
    only_this_page = ["-Dinclude_patterns=docs/try.md", "-Droot_doc=docs/try"]
    options = [*only_this_page, "-Dsuppress_warnings=myst.xref_missing", "-Dnpm_folder=none"]
    command = [sys.executable, "-m", "sphinx", "-q", "-W", *options, "-c", "docs", ".", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)
    html = (tmp_path / "docs/try.html").read_text(encoding="utf-8")
    assert "built without Pyodide" in html
    assert "main.js" not in html
