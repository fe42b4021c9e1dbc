"""Reading spec/ into clauses and examples.

A clause is a heading `## ID: Title`, its statement, a `**Basis:**` paragraph and perhaps a
`**Reason:**` one. An example is a `scout` code block, named by the heading above it.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from attrs import frozen

from scout_rules.formats.errors import quoted, suggestion
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.reader import read_notation
from scout_rules.formats.record import Record

Basis: TypeAlias = Literal["rulebook", "derived", "judgment"]

_PACKAGE = Path(__file__).parent.parent
# A wheel has spec/ inside the package, and a checkout has it alongside.
SPEC = _PACKAGE / "spec" if (_PACKAGE / "spec").is_dir() else _PACKAGE.parent / "spec"

_BASES: dict[str, Basis] = {
    "rulebook": "rulebook",
    "derived": "derived",
    "our judgment": "judgment",
}
_CLAUSE = re.compile(
    r"## (?P<id>[A-Z]+-\d+): (?P<title>[^\n]+)\n(?P<text>.+?)\n\*\*Basis:\*\* (?P<source>.+?)"
    r"(?:\n\*\*Reason:\*\* (?P<reason>.+?))?(?:\n### .*)?",
    re.DOTALL,
)
_BLOCK = re.compile(r"^```scout\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@frozen
class Example:
    """A worked example from the specification."""

    name: str
    clause: str | None
    """`None` outside the chapters of rules."""
    chapter: str
    note: str
    text: str
    """In the text notation, as the specification has it."""

    @property
    def record(self) -> Record:
        return _parse(self.text)


@frozen
class Clause:
    """One rule. Its text is Markdown."""

    id: str
    title: str
    text: str
    basis: Basis
    source: str
    """The basis in full, with the section of the rulebook."""
    reason: str | None
    """Why we judged so, where some of the clause is our judgment."""
    chapter: str
    examples: tuple[Example, ...]


@cache
def _parse(text: str) -> Record:
    return read_notation(text)


def read_chapter(name: str, markdown: str) -> tuple[list[Clause], list[Example]]:
    found: list[Clause] = []
    all_examples: list[Example] = []
    for section in re.split(r"^(?=## )", markdown, flags=re.MULTILINE):
        match = _CLAUSE.fullmatch(section)
        if match is None and re.match(r"## [A-Z]+-\d", section):
            raise ValueError(f"{name}: {section.splitlines()[0]} needs a title, text and a basis")
        own = _examples(section, name, match["id"] if match else None)
        all_examples += own
        if match:
            found.append(_clause(match, name, tuple(own)))
    return found, all_examples


def _clause(match: re.Match[str], chapter: str, own: tuple[Example, ...]) -> Clause:
    source = " ".join(match["source"].split())
    bases = [basis for words, basis in _BASES.items() if source.startswith(words)]
    if not bases:
        raise ValueError(f"{chapter}: the basis of {match['id']} must be {' or '.join(_BASES)}")
    reason = " ".join(match["reason"].split()) if match["reason"] else None
    return Clause(
        match["id"], match["title"], match["text"].strip(), bases[0], source, reason, chapter, own
    )


def _examples(section: str, chapter: str, clause_id: str | None) -> list[Example]:
    found = []
    for part in re.split(r"^(?=###+ )", section, flags=re.MULTILINE):
        heading, _, body = part.partition("\n")
        note = " ".join(body.partition("```")[0].split())
        name = heading.lstrip("# ")
        found += [Example(name, clause_id, chapter, note, text) for text in _BLOCK.findall(body)]
    return found


@cache
def _chapters() -> list[tuple[list[Clause], list[Example]]]:
    """In the order of the table of contents."""
    contents = (SPEC / "README.md").read_text(encoding="utf-8")
    names = re.findall(r"^\| \[[^]]+\]\(([\w-]+\.md)\)", contents, flags=re.MULTILINE)
    return [read_chapter(name, (SPEC / name).read_text(encoding="utf-8")) for name in names]


@cache
def clauses() -> tuple[Clause, ...]:
    """Every clause, in reading order."""
    return tuple(each for found, _ in _chapters() for each in found)


def examples() -> tuple[Example, ...]:
    """Every example in the specification."""
    return tuple(each for _, found in _chapters() for each in found)


def stored_records(folder: str) -> dict[str, Record]:
    """By name, the records that are too long or too many to print in a chapter."""
    paths = sorted((SPEC / folder).glob("*.txt"), key=lambda path: path.stem)
    return {path.stem: _parse(path.read_text(encoding="utf-8")) for path in paths}


def clause(clause_id: str) -> Clause:
    """The clause with this ID, in any letter case. Raises `LookupError` if there is none."""
    if not isinstance(clause_id, str):
        raise TypeError(f'expected a clause ID such as "END-2", not {clause_id!r}')
    wanted = fold(clause_id).upper()
    for each in clauses():
        if each.id == wanted:
            return each
    hint = suggestion(clause_id, [each.id.lower() for each in clauses()])
    hint = re.sub(r'".*"', lambda near: near[0].upper(), hint)
    raise LookupError(f"there is no clause {quoted(clause_id)}{hint}")


def select(names: Iterable[str]) -> list[Clause]:
    """The clauses with these IDs or in these groups, such as `DUO`, in reading order."""
    if isinstance(names, str):
        raise TypeError(f"expected a list of clause IDs, not the text {names!r}")
    chosen: set[Clause] = set()
    for name in names:
        chosen.update(group(name) or [clause(name)])
    return [each for each in clauses() if each in chosen]


def group(name: str) -> list[Clause]:
    return [each for each in clauses() if each.id.partition("-")[0] == fold(name).upper()]


def plain(markdown: str) -> str:
    """For a terminal: links become their text, and the lines of a paragraph are joined."""
    text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", markdown).replace("`", "")
    return re.sub(r"(?<!\n)\n(?![\n-]) *", " ", text)
