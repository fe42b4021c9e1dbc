"""The search page: the rules by the vocabulary that `explain` uses, and then the other pages."""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx

from _scout_site.page import Page
from scout_rules.clauses import clauses, search, vocabulary
from scout_rules.clauses.text import plain
from scout_rules.rules.sets import all_sets

# Pictures, worked examples and generated lists make poor excerpts, and match everything.
_NOT_PROSE = "svg, figure, pre, form, .example, .step-through, .headerlink, .toctree-wrapper"
_SECTION = re.compile(r'<section (id="[^"]+")>\s*(?:<span id="[^"]*"></span>)*<(h\d)')


def _written(values) -> str:
    return " ".join(map(str, values))


def rule_index(page: Page) -> dict:
    """All that find-rules.js needs. It holds no rule and no word of its own."""
    return {
        "clauses": {
            each.id: {
                "title": each.title,
                "text": plain(each.text),
                "address": page.prose.clause_address(each.id),
            }
            for each in clauses()
        },
        "token": vocabulary.TOKEN,
        "phrases": vocabulary.phrases(),
        "longestPhrase": vocabulary.LONGEST_PHRASE,
        "ignored": sorted(vocabulary.ignored()),
        "groups": search.group_names(),
        "weights": search.weights(),
        "leastScores": search.LEAST_SCORES,
        "leastShare": search.LEAST_SHARE,
        "longestQuestion": search.LONGEST_QUESTION,
        "mostAnswers": search.MOST_ANSWERS,
        "sets": list(map(_written, all_sets())),
        # For each pair of sets, the last digit of the RANK clause that decides between them.
        "deciding": [
            "".join(search.deciding_clause(one, other)[-1] for other in all_sets())
            for one in all_sets()
        ],
    }


def _write_indexes(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    folder = Path(app.outdir)
    data = json.dumps(rule_index(Page(app, "search")), separators=(",", ":"))
    # A script and not JSON, so that it also loads from a file.
    (folder / "_static" / "rule-index.js").write_text(f"const RULE_INDEX = {data};\n", "utf-8")
    _index_pages(folder, app.env.found_docs)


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
        options = ["--site", copies, "--output-path", folder / "pagefind", "--keep-index-url"]
        options += ["--root-selector", "article", "--exclude-selectors", _NOT_PROSE]
        options += ["--include-characters", "_", "--silent"]
        subprocess.run([sys.executable, "-m", "pagefind", *options], check=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", _write_indexes)
    return {"parallel_read_safe": True}
