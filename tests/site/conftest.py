"""The built site and a browser. Only tests marked `site` use them: they need the `docs` extra."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.site.pages import PATIENCE, ROOT

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """The folder of a fresh build, and how Sphinx ended."""
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", "docs", ".", str(folder)]
    return folder, subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="session")
def site(build):
    folder, result = build
    assert (folder / "index.html").exists(), result.stderr
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    found = shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "the site's tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, site):
    """Open a page. A script error, or a request for anything but a file, fails the test."""
    contexts, trouble = [], []

    def refuse(route):
        trouble.append(f"asked for {route.request.url}")
        route.abort()

    def open_page(address, **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].route(re.compile(r"^(?!file:)"), refuse)
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.goto(f"{site.as_uri()}/{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble
