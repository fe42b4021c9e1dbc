"""The files of the built site."""

import re
import tomllib
from functools import cache
from importlib import import_module
from urllib.parse import parse_qs, unquote, urlsplit
from zipfile import ZipFile

import pytest

from scout_rules.clauses import clauses
from scout_rules.clauses.trace import links_of
from tests.site.pages import PUBLIC_MODULES, ROOT

pytestmark = pytest.mark.site

TABS_OF_TRY_IT = ("ask", "play", "referee")


@cache
def parsed(file):
    from bs4 import BeautifulSoup  # Furo depends on it.

    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@cache
def anchors(file):
    return set(re.findall(r'\sid="([^"]+)"', file.read_text(encoding="utf-8")))


def target(file, address):
    parts = urlsplit(address)
    return (file.parent / unquote(parts.path)).resolve() if parts.path else file, parts.fragment


def chapter(site, clause):
    return site / "spec" / clause.chapter.replace(".md", ".html")


def test_the_build_has_no_warnings(build):
    _, result = build
    assert result.returncode == 0, result.stderr


def test_every_link_within_the_site_leads_somewhere(site):
    broken, count = [], 0
    for file in site.rglob("*.html"):
        html = file.read_text(encoding="utf-8")
        for address in set(re.findall(r'<\w+ [^>]*?\b(?:href|src)="([^"]*)"', html)):
            if not urlsplit(address).scheme:
                count += 1
                other, anchor = target(file, address)
                if other.name == "try.html" and anchor.partition("?")[0] in TABS_OF_TRY_IT:
                    continue
                if not address or not other.is_file() or (anchor and anchor not in anchors(other)):
                    broken.append(f"{file.relative_to(site)}: {address}")
    assert count
    assert not broken


def test_nothing_is_loaded_from_elsewhere(site):
    outside = re.compile(r'\bsrc="(?:https?:)?//|<link [^>]*href="(?:https?:)?//|url\(.?https?:')
    files = [*site.rglob("*.html"), *site.rglob("*.css")]
    assert not [file for file in files if outside.search(file.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("clause", clauses(), ids=lambda clause: clause.id)
def test_a_clause_has_its_anchor_and_a_picture_of_each_example(site, clause):
    section = parsed(chapter(site, clause)).find("section", id=clause.id.lower())
    assert section.h2.text.startswith(f"{clause.id}: ")
    drawn = section.select(".example")
    assert [each.pre.text for each in drawn] == [example.text for example in clause.examples]
    assert all(each.select("svg[role=img][aria-label]") for each in drawn)
    links = [
        each.select_one(".try-this")["href"].partition("try.html#referee?")[2] for each in drawn
    ]
    assert [parse_qs(link)["record"][0] for link in links] == [each.pre.text for each in drawn]


@pytest.mark.parametrize("clause", clauses(), ids=lambda clause: clause.id)
def test_a_clause_links_to_the_lines_of_its_code_and_tests(site, clause):
    file, links = chapter(site, clause), links_of(clause.id)
    found = parsed(file).find(id=clause.id.lower()).select(".code a, .tests a")
    for anchor, link in zip(found, links.code + links.tests, strict=True):
        page, line = target(file, anchor["href"])
        assert page == site / "source" / f"{link.path}.html"
        assert line in anchors(page)
        lines = (ROOT / link.path).read_text(encoding="utf-8").splitlines()
        below = "\n".join(lines[int(line.removeprefix("line-")) - 1 :])
        name = re.search(r"^ *(?:def|class) (\w+)", below, re.MULTILINE)[1]
        assert name == re.split(r"[.:]", link.name)[-1]


def test_an_example_is_drawn_before_and_after(site):
    """SHOW-3: 2 3 4 beats 8 8, and the two are captured."""
    example = parsed(site / "spec/show.html").find(id="show-3").select_one(".example")
    before, after = (picture["aria-label"] for picture in example.select("svg"))
    assert before.startswith("Table: 8/1 8/2; owner: Seat 0.")
    assert "Seat 1 (to move): 2/1 3/1 4/1 7/1;" in before
    assert after.startswith("Table: 2/1 3/1 4/1")
    assert "Seat 1: 7/1; 2 captured" in after


def test_clause_ids_in_prose_are_links(site):
    pattern = re.compile(rf"\b({'|'.join(each.id for each in clauses())})\b")
    for file in [*site.glob("docs/*.html"), *site.glob("spec/*.html")]:
        for text in parsed(file).article.find_all(string=pattern):
            assert text.find_parent(["a", "code", "pre", "dt", "h2"]), (
                file,
                text,
            )
    link = parsed(site / "docs/index.html").article.find("a", string="SHOW-2")
    assert link["href"] == "../spec/show.html#show-2"


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_every_public_name_is_described(site, module):
    page, bare = parsed(site / "docs/api.html"), []
    for name in import_module(module).__all__:
        entry = page.find("dt", id=f"{module}.{name}")
        if entry is None or not entry.parent.find("dd", recursive=False).find("p", recursive=False):
            bare.append(name)
    assert not bare


def test_the_site_offers_the_package_with_its_specification(site):
    file = site / "docs/rules.html"
    wheel, _ = target(file, parsed(file).select_one("a[download]")["href"])
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert wheel.name == f"scout_rules-{version}-py3-none-any.whl"
    with ZipFile(wheel) as archive:
        assert {"scout_rules/__init__.py", "scout_rules/spec/show.md"} <= {*archive.namelist()}


def test_a_fragment_is_not_a_page(site):
    assert not list(site.glob("docs/_*"))


@pytest.mark.parametrize(
    "line",
    [
        "Yes: 4/1 6/2",
        "Yes: [3/1] 9/2 [3/8]",
        "No: 9/2 [3/1 3/8]",
        "8/3 9/1 beats 2/5 2/9",
        "6/1 does not beat 5/1",
        "7/2 turns into 2/8",
    ],
)
def test_a_picture_that_claims_something_false_is_refused(monkeypatch, line):
    from docutils.nodes import literal_block

    monkeypatch.syspath_prepend(ROOT / "docs")
    with pytest.raises(ValueError, match="this is not so"):
        import_module("_scout_site.rows").pictures(None, literal_block(text=line))
