"""The package as a download, so that someone with only the site can install it."""

import shutil
import subprocess
import sys
from pathlib import Path

from htpy import Element, a, code, p
from sphinx.application import Sphinx

from _scout_site.page import ROOT, Page


def build(app: Sphinx) -> None:
    folder = Path(app.outdir, "wheel")
    shutil.rmtree(folder, ignore_errors=True)
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def offer(page: Page) -> Element:
    (wheel,) = Path(page.app.outdir, "wheel").iterdir()
    return p[
        "To install from this site, with Python 3.11 or later, ",
        a(href=page.file(f"wheel/{wheel.name}"), download=True)["download the package"],
        " and run ",
        code(".literal")[f"pip install {wheel.name}"],
        ".",
    ]
