"""Every example in every page. These need no Sphinx and no browser, so they always run."""

import doctest
import re

import pytest

from scout_rules.clauses import clauses
from scout_rules.conformance import verify
from scout_rules.formats import read_record
from tests.site.pages import PAGES, ROOT, blocks, name_of

PYTHON = ("pycon", "python", "py")


def run_python(page):
    """Run the page's blocks in order, in one namespace. Return doctest's complaints."""
    namespace, complaints = {"__name__": "example", "__file__": "example.py"}, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for line, language, text in blocks(page, *PYTHON):
        if language == "pycon" or text.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), line)
            assert test.examples, f"line {line}: a pycon block needs a >>> prompt"
            test.globs = namespace
            runner.run(test, out=complaints.append, clear_globs=False)
        else:
            exec(compile("\n" * line + text, str(page), "exec"), namespace)
    return "".join(complaints)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, *PYTHON)], ids=name_of)
def test_the_python_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    complaints = run_python(page)
    assert not complaints, complaints


def test_a_wrong_python_example_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "```python\nx = 1\n```\n\n1. Then:\n\n   ```pycon\n   >>> x + 1\n   3\n   ```\n"
    )
    assert "Expected:\n    3\nGot:\n    2" in run_python(page)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "scout")], ids=name_of)
def test_the_referee_passes_every_record_in_a_page(page):
    findings = [
        f"the block on line {line}: {finding.clause}: {finding.message}"
        for line, _, text in blocks(page, "scout")
        for finding in verify(text).findings
    ]
    assert not findings


def test_the_annotated_game_is_whole_lawful_and_annotated():
    record = read_record((ROOT / "docs/annotated-game.txt").read_bytes())
    assert not verify(record).findings
    assert record.winners
    assert all(entry.comment for played in record.rounds for entry in played.moves)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_clause_that_a_page_names_exists(page):
    known = {each.id for each in clauses()}
    groups = "|".join({each.partition("-")[0] for each in known})
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    assert set(re.findall(rf"\b(?:{groups})-\d+\b", prose)) <= known
