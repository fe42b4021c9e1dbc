"""The try-it page: its form, and the Python that it downloads.

Pyodide comes from `npm install --prefix docs`. The packages come from the environment that builds
the site, so the page runs the very code that the rest of the site describes.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from _try_it.referee import LONGEST_RECORD
from jinja2 import Template

from _scout_site.page import ROOT, Page, npm_package
from scout_rules import new_game
from scout_rules.formats.svg.parts import COLOURS

PAGE = "docs/try"
_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
_FETCHED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
_WITHOUT_PYODIDE = """
<p class="notice">This copy of the site was built without Pyodide, so this page cannot run.
Run <code>npm install --prefix docs</code> and build it again, or ask
<a href="rules.html">from a terminal</a>.</p>
"""

# Prints where each package lies that the page imports, outside the standard library.
_FIND_PACKAGES = """
import sys
before = set(sys.modules)
import _try_it
for name in {each.partition(".")[0] for each in set(sys.modules) - before}:
    if name not in sys.stdlib_module_names and not name.startswith("_sysconfig"):
        module = sys.modules[name]
        print(getattr(module, "__path__", [module.__file__])[0])
"""


def form(page: Page) -> str:
    pyodide = npm_package(page.app, "pyodide")
    if pyodide is None:
        return _WITHOUT_PYODIDE
    template: Template = Template((ROOT / "docs/_templates/try.html").read_text(encoding="utf-8"))
    return template.render(
        total_bytes=_publish(pyodide, Path(page.app.outdir, "_static/try-python")),
        files=page.file("_static/try"),
        longest_text=LONGEST_RECORD,
        colours=COLOURS,
        duo_chips=new_game(2, seed=0).round.chips[0],
    )


def _publish(pyodide: Path, folder: Path) -> int:
    """Returns how many bytes the page's progress bar has to count."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in _SCRIPTS + _FETCHED:
        shutil.copyfile(pyodide / name, folder / name)
    with ZipFile(folder / "packages.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, file in sorted(dict(_files_of_packages()).items()):
            archive.write(file, name)
    return sum((folder / name).stat().st_size for name in [*_FETCHED, "packages.zip"])


def _files_of_packages() -> Iterator[tuple[str, Path]]:
    command = [sys.executable, "-c", _FIND_PACKAGES]
    found = subprocess.check_output(command, cwd=ROOT / "docs", text=True)
    for package in map(Path, found.splitlines()):
        files = [package] if package.is_file() else package.rglob("*")
        for file in files:
            if file.suffix in (".py", ".json"):
                yield file.relative_to(package.parent).as_posix(), file
    # Where a wheel has it.
    for file in ROOT.glob("spec/*.md"):
        yield f"scout_rules/spec/{file.name}", file
