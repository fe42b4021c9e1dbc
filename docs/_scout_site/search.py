"""The search page: the rules by the vocabulary that `explain` uses, and then the other pages."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx

from _scout_site.page import Page, npm_package
from scout_rules.clauses import clauses
from scout_rules.clauses.exported import search_data
from scout_rules.clauses.text import plain

# Pictures, worked examples and generated lists make poor excerpts, and match everything.
_NOT_PROSE = "svg, figure, pre, form, .example, .step-through, .headerlink, .toctree-wrapper"
_SECTION = re.compile(r'<section (id="[^"]+")>\s*(?:<span id="[^"]*"></span>)*<(h\d)')
# The questions that a page answers better than any clause.
_SIGNPOSTS = {
    "docs/learn": (
        r"\b(learn|lesson|tutorial|beginner)|怎[麼么樣样]玩|如何玩|玩法|教[學学]"
        r"|^(how (to|(do|does|can) \w+) play|(what are )?(the )?rules( of)?)"
        r"( scout| it| th(e|is) game)?\W*$",
        "The whole game, with pictures.",
    ),
    "README": (r"\b(install|pip\b|download|wheel)|安[裝装]", "How to install the package."),
}


def _signposts(page: Page) -> Iterator[tuple[str, str, str, str]]:
    """A pattern for the questions, and the title, address and text of what answers them."""
    for name, (asked, text) in _SIGNPOSTS.items():
        if title := page.app.env.titles.get(name):
            yield asked, title.astext(), page.address(name), text
    for name, entry in page.app.env.domains.python_domain.objects.items():
        module, _, last = name.rpartition(".")
        # A name such as `view` or `Scout` alone is likelier to be a player's word.
        asked = rf"\.{last}\b|\b{last}\(" if re.fullmatch(".[a-z]*", last) else rf"\b{last}\b"
        if entry.objtype in ("function", "class", "data") and not entry.aliased:
            yield asked.lower(), last, f"{page.address(entry.docname)}#{entry.node_id}", module


def _edit_distance(app: Sphinx) -> str:
    """The library as an expression, with its licence. Without it, no slip is put right."""
    if folder := npm_package(app, "damerau-levenshtein"):
        licence, code = ((folder / name).read_text("utf-8") for name in ("LICENSE", "index.js"))
        return f"((module) => {{\n/* {licence} */\n{code}\nreturn module.exports; }})({{}})"
    return "null"


def write_indexes(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    page, address = Page(app, "search"), Page(app, "search").prose.clause_address
    found = {
        each.id: {"title": each.title, "text": plain(each.text), "address": address(each.id)}
        for each in clauses()
    }
    index = {**search_data(), "clauses": found, "signposts": [*_signposts(page)]}
    # A script and not JSON, so that it also loads from a file.
    script = f"const RULE_INDEX = {json.dumps(index, separators=(',', ':'))};\n"
    script += f"const editDistance = {_edit_distance(app)};\n"
    Path(app.outdir, "_static/rule-index.js").write_text(script, "utf-8")
    _index_pages(Path(app.outdir), app.env.found_docs)


def _index_pages(folder: Path, names: set[str]) -> None:
    """Every page but the chapters and the matrix, whose clauses are found by the vocabulary."""
    left_out = {f"spec/{each.chapter.removesuffix('.md')}" for each in clauses()} | {"docs/matrix"}
    with TemporaryDirectory() as copies:
        for name in names - left_out:
            html = (folder / f"{name}.html").read_text("utf-8")
            copy = Path(copies, f"{name}.html")
            copy.parent.mkdir(exist_ok=True)
            # Pagefind links to a heading that has an id, and Sphinx gives that to the section.
            copy.write_text(_SECTION.sub(r"<section><\2 \1", html), "utf-8")
        options = ["--site", copies, "--output-path", str(folder / "pagefind"), "--keep-index-url"]
        options += ["--root-selector", "article", "--exclude-selectors", _NOT_PROSE]
        options += ["--include-characters", "_", "--silent"]
        subprocess.run([sys.executable, "-m", "pagefind", *options], check=True)
