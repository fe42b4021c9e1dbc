"""The search page, in Chromium."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest

from scout_rules.clauses import clauses
from scout_rules.clauses.search import find, searched_for
from scout_rules.clauses.vocabulary import vocabulary
from tests.clauses.test_search import FIRST_ANSWERS, NOT_ABOUT_THE_RULES, SLIPS
from tests.clauses.test_unseen_questions import KINDS
from tests.site.pages import PATIENCE

pytestmark = pytest.mark.site


@pytest.fixture(scope="module")
def ask(browser, site):
    """Search the site as it is served. A script error fails the test."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    page, errors = browser.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: errors.append(str(error)))

    def search(question):
        page.goto(
            f"http://127.0.0.1:{server.server_port}/{site.name}/search.html?q={quote(question)}"
        )
        page.wait_for_selector("#search-results[data-done]", state="attached")
        assert not errors
        return page

    yield search
    page.close()
    server.shutdown()
    server.server_close()
    assert not errors


def test_the_site_finds_what_explain_finds(visit):
    questions = [
        *FIRST_ANSWERS,
        *NOT_ABOUT_THE_RULES,
        *SLIPS,
        *(question for kind in KINDS.values() for question in kind),
        "I can\u2019t beat it",
        "end 2, duo 4",
        "END\u2013\uff12",
        "a" * 9999,
    ]
    for each in clauses():
        questions += [each.id, each.title, *vocabulary()[each.id]["questions"]]
    both = "questions => questions.map(each => [searchedFor(each), findRules(each)])"
    found = visit("search.html").evaluate(both, questions)
    assert dict(zip(questions, found, strict=True)) == {
        question: [searched_for(question), [each.id for each in find(question)]]
        for question in questions
    }


def test_the_search_box_leads_to_the_clause_itself(visit):
    page = visit("docs/learn.html")
    page.get_by_placeholder("Search").fill("score-4")
    page.get_by_placeholder("Search").press("Enter")
    page.locator("#search-results a:visible").first.click()
    assert page.url.endswith("/spec/scoring.html#score-4")


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("may I play 5 3 2 on 9 9?", "hand=5+3+2&table=9+9"),
        ("Does 9-10 beat a 10", "hand=9+10&table=10"),
        ("55 on 910", "hand=5+5&table=9+10"),
        ("can 2 players play with 11 cards", None),
    ],
)
def test_a_question_about_cards_leads_to_its_yes_or_no(ask, question, fields):
    links = ask(question).locator("#your-cards a:visible").all()
    addresses = [link.get_attribute("href").partition("/docs/")[2] for link in links]
    assert addresses == ([f"try.html#ask?{fields}"] if fields else [])


def test_other_pages_are_found_by_their_prose_and_open_at_the_place(ask):
    page = ask("captured")
    excerpts = page.locator("#pages li p").all_inner_texts()
    assert len(excerpts) > 3
    assert all(sum(map(str.isdigit, text)) < len(text) / 5 for text in excerpts)
    page.locator("#pages a[href*='learn.html#']").click()
    page.wait_for_load_state()
    assert page.locator("h1").inner_text().startswith("Learn")


@pytest.mark.parametrize(
    ("question", "address"),
    [
        ("how to play", "docs/learn.html"),
        ("How do you play SCOUT?", "docs/learn.html"),
        ("how do i install", "README.html"),
        ("legal_moves", "docs/api.html#scout_rules.legal_moves"),
        ("IllegalMove", "docs/api.html#scout_rules.IllegalMove"),
        ("how to play a single card", "spec/sets.html#set-1"),
    ],
)
def test_the_page_that_answers_comes_first(ask, question, address):
    page = ask(question)
    assert page.locator("#search-results a:visible").first.get_attribute("href") == address
    assert page.locator("#nothing").is_hidden()


def test_it_says_what_was_searched_for_if_that_is_not_what_was_typed(ask):
    assert ask("Can I pas?").locator("#searched-for q:visible").inner_text() == "can i pass?"
    assert ask("Can I pass?").locator("#searched-for").is_hidden()


def test_no_match_gives_a_way_forward_and_typed_text_stays_text(ask):
    typed = '"><img src=x onerror=alert(1)>'
    page = ask(typed)
    assert page.locator("#rules").is_hidden()
    assert page.get_by_role("link", name="every clause", exact=True).is_visible()
    assert page.get_by_label("Your question").input_value() == typed
    assert page.locator("article img").count() == 0
    assert ask("qqqqqq").locator("#nothing").is_visible()
