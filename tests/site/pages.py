"""The Markdown pages, and their code blocks."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page
    for page in [
        *sorted(ROOT.glob("*.md")),
        *sorted(ROOT.glob("docs/**/*.md")),
        *sorted(ROOT.glob("spec/*.md")),
    ]
    if not {"_build", "node_modules"} & set(page.relative_to(ROOT).parts)
]
PUBLIC_MODULES = [
    f"scout_rules{part}"
    for part in [
        "",
        ".bots",
        ".formats",
        ".clauses",
        ".referee",
        ".testing",
        ".conformance",
        ".rl.scout_v0",
    ]
]
# In milliseconds. It is only there so that a broken page does not hang the run.
PATIENCE = 180_000

_BLOCK = re.compile(r"^( *)(`{3,})(\w*)[^\n]*\n(.*?)^ *\2$", re.DOTALL | re.MULTILINE)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, *languages):
    """The line, language and text of each fenced block in one of these languages."""
    text = page.read_text(encoding="utf-8")
    return [
        (text.count("\n", 0, match.start()) + 1, match[3], re.sub(f"(?m)^{match[1]}", "", match[4]))
        for match in _BLOCK.finditer(text)
        if match[3] in languages
    ]
