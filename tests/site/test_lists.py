"""The lists that the pages keep of their own contents. They read the Markdown alone."""

import re
from importlib import import_module

import pytest

from scout_rules.clauses import clauses
from tests.site.pages import PUBLIC_MODULES, ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def links_in_lists(text):
    return re.findall(r"^- \[(.+)\]\((.+)\)$", text, re.MULTILINE)


def anchor(heading):
    """As GitHub and the site both make it."""
    return "#" + re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def test_the_specification_lists_every_clause():
    headings = [(f"{each.id}: {each.title}", each.chapter) for each in clauses()]
    listed = links_in_lists(read("spec/README.md"))
    assert listed == [(heading, chapter + anchor(heading)) for heading, chapter in headings]


def test_the_disputed_rules_open_with_every_question():
    text = read("docs/disputed.md")
    questions = re.findall(r"^### (.+)$", text, re.MULTILINE)
    opening = text.partition("\n## ")[0]
    assert links_in_lists(opening) == [(question, anchor(question)) for question in questions]


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_the_api_reference_lists_just_the_public_names(module):
    section = read("docs/api.md").partition(f"## `{module}`\n")[2].partition("\n## ")[0]
    first_column = " ".join(re.findall(r"^\|(.+?)\|", section, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", first_column)) == sorted(import_module(module).__all__)
