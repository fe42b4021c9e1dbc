"""The Sphinx extension that turns the plain Markdown of docs/ and spec/ into the site."""

import re
from collections.abc import Callable
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError
from sphinx.util.logging import getLogger

from _scout_site import (
    api,
    examples,
    front_page,
    game,
    rows,
    search,
    sources,
    specification,
    tables,
    try_it,
    wheel,
)
from _scout_site.lexer import NotationLexer
from _scout_site.page import ROOT, Page, raw

_PICTURES = {"scout": examples.pictures, "cards": rows.pictures}
_INSERTS: dict[str, Callable[..., object]] = {
    r"step through (\S+)": game.step_through,
    "the try-it page": try_it.form,
    "a box to search in": front_page.search_box,
    "the wheel": wheel.offer,
}


def _check_source_directory(app: Sphinx) -> None:
    if Path(app.srcdir).resolve() != ROOT:
        raise ConfigError(
            "build from the top of the repository: sphinx-build -c docs . docs/_build"
        )


def _draw_blocks(page: Page, doctree: nodes.document) -> None:
    for block in list(doctree.findall(nodes.literal_block)):
        if draw := _PICTURES.get(block.get("language")):
            try:
                block.replace_self(draw(page, block))
            except ValueError as error:
                getLogger(__name__).warning("%s", error, location=block)


def _fill_in_comments(page: Page, doctree: nodes.document) -> None:
    """A comment marks the place of what only the site has: plain Markdown shows nothing for it."""
    for comment in list(doctree.findall(nodes.raw)):
        for pattern, write in _INSERTS.items():
            if match := re.fullmatch(f"<!-- {pattern} -->", comment.astext().strip()):
                comment.replace_self(raw(write(page, *match.groups())))


def _dress(app: Sphinx, doctree: nodes.document) -> None:
    page = Page(app, app.env.docname)
    _draw_blocks(page, doctree)
    _fill_in_comments(page, doctree)
    specification.dress_clauses(page, doctree)
    specification.link_clause_ids(page, doctree)
    specification.mark_chinese(doctree)
    sources.link_files(page, doctree)
    api.link_definitions(page, doctree)
    tables.fit(doctree)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("npm_folder", "node_modules", "env")
    app.add_lexer("scout", NotationLexer)
    app.connect("builder-inited", _check_source_directory)
    app.connect("builder-inited", wheel.build)
    # Pictures and links depend on the engine and the tests, which Sphinx does not watch.
    app.connect("env-get-outdated", lambda app, env, *_: env.found_docs)
    app.connect("source-read", specification.add_contents)
    app.connect("source-read", api.add_entries)
    # Before Sphinx collects the page's anchors and downloads.
    app.connect("doctree-read", _dress, priority=400)
    app.connect("html-collect-pages", sources.pages)
    app.connect("build-finished", search.write_indexes)
    return {"parallel_read_safe": False}
