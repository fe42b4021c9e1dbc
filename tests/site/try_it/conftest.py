"""The page's Python with no browser, and the page itself on a server of the tests' own."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from threading import Thread
from urllib.parse import parse_qsl

import pytest

from tests.site.pages import ROOT


class Tab:
    """Does what the scripts do: it keeps the fields, and a tap changes them."""

    def __init__(self, name, **fields):
        self.name, self.fields = name, {key: str(value) for key, value in fields.items()}
        self.render()

    def render(self):
        from bs4 import BeautifulSoup  # Furo depends on it.

        self.html = import_module("_try_it").render(self.name, json.dumps(self.fields))
        self.page = BeautifulSoup(self.html, "html.parser")

    def tap(self, *buttons):
        """Each is a button, its name, or its label."""
        for button in buttons:
            found = self.button(button) if isinstance(button, str) else button
            self.fields.update(parse_qsl(found["data-change"], keep_blank_values=True))
            self.render()
        return self

    def button(self, name):
        named = self.page.find("button", attrs={"name": name})
        return named or self.page.find("button", string=name)

    def follow(self, label):
        name, _, query = self.page.find("a", string=label)["href"][1:].partition("?")
        return Tab(name, **dict(parse_qsl(query)))

    def text(self, selector):
        return " ".join(" ".join(each.text for each in self.page.select(selector)).split())

    def cards(self, selector):
        rows = self.page.select(f"{selector} .cards")
        return [" ".join(card["aria-label"] for card in row.select("[role=img]")) for row in rows]


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    return Tab


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(site):
    """The address of the site. A browser starts no worker from a file."""
    assert (site / "_static/try-python").is_dir(), "run `npm install --prefix docs` first"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
