"""Looking up the rules."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

import click
from rich.text import Text

from scout_rules.clauses.text import Clause, clauses, group, plain
from scout_rules.clauses.trace import links_of
from scout_rules.cli import common
from scout_rules.findings.text import wrapped
from scout_rules.formats.errors import quoted
from scout_rules.formats.folding import fold

_MOST_TESTS = 8
# What players and other editions call things, where a clause's own text does not.
_OTHER_WORDS = {
    "HAND-2": "flip rotate",
    "SET-3": "straight sequence",
    "SHOW-2": "展演",
    "SHOW-4": "展演 當前牌組 持有人",
    "SCOUT-1": "搜查",
    "SCOUT-2": "搜查 flip rotate",
    "COMBO-1": "double action 搜查並展演",
    "GAME-4": "draw ties",
}


@click.command()
@click.argument("words", nargs=-1, metavar="[CLAUSE | GROUP | WORD]...")
def explain(words: tuple[str, ...]) -> None:
    """Show a clause's text, examples, code and tests.

    Give a clause (END-2), a group (duo), or words to search for. With nothing, list every clause.
    """
    query = fold(" ".join(words)[:1000])
    ids = [
        re.sub(r"[ _-]*(?=\d)", "-", each, count=1).upper()
        for each in re.split(r"(?<=\d)[ ,]+", query)
    ]
    by_id = {each.id: each for each in clauses()}
    if not query:
        common.show(Text(f"{each.id:9}{each.title}") for each in clauses())
    elif all(each in by_id for each in ids):
        common.show(line for each in ids for line in _in_full(by_id[each]))
    elif found := _groups(query) or _search(query):
        common.show(line for each in found for line in _statement(each))
        common.show(
            [Text(f"For examples, code and tests: scout-rules explain {found[0].id}", "dim")]
        )
    else:
        raise common.BadInput(f"no clause, group or word matches {quoted(query)}. {_near(query)}")


def _groups(query: str) -> list[Clause]:
    groups = [*map(group, dict.fromkeys(query.replace(",", " ").split()))]
    return [each for found in groups for each in found] if all(groups) else []


def _prose(clause: Clause) -> str:
    names = " ".join(example.name for example in clause.examples)
    text = f"{clause.title} {clause.text} {names} {_OTHER_WORDS.get(clause.id, '')}"
    return fold(plain(text))


def _search(query: str) -> list[Clause]:
    """Clauses in which each word of the query begins some word."""
    patterns = [rf"(?<!\w){re.escape(word)}" for word in query.split()]
    return [each for each in clauses() if all(re.search(word, _prose(each)) for word in patterns)]


def _near(query: str) -> str:
    ids = [each.id for each in clauses()]
    words = sorted({word for each in clauses() for word in re.findall(r"[a-z]{3,}", _prose(each))})
    names = ids if re.search(r"\d", query) else sorted({each.partition("-")[0] for each in ids})
    near = get_close_matches(query[:60].upper(), names, 4) + get_close_matches(
        query[:60], words, 2, 0.75
    )
    return f"Did you mean {' or '.join(near)}?" if near else "`scout-rules explain` lists them all."


def _statement(clause: Clause) -> Iterator[Text]:
    yield Text(f"{clause.id}: {clause.title}", "bold")
    for paragraph in filter(None, plain(clause.text).split("\n")):
        yield from wrapped(paragraph, indent=2)
    yield from wrapped(plain(clause.source), "Basis", 2)
    yield from wrapped(plain(clause.reason or ""), "Reason", 2)
    yield Text()


def _in_full(clause: Clause) -> Iterator[Text]:
    yield from _statement(clause)
    for example in clause.examples:
        yield from wrapped(example.name, indent=2, style="bold")
        yield from wrapped(plain(example.note), indent=4, style="italic")
        yield from (Text(f"    {line}".rstrip()) for line in example.text.split("\n"))
    links = links_of(clause.id)
    yield Text("  Code", "bold")
    yield from (Text(f"    {link}") for link in links.code)
    yield from wrapped(links.nothing_to_execute or "", indent=4)
    yield Text("  Tests", "bold")
    yield from (Text(f"    {link}") for link in links.tests[:_MOST_TESTS])
    if len(links.tests) > _MOST_TESTS:
        yield Text(f"    and {len(links.tests) - _MOST_TESTS} more, listed in docs/matrix.md")
    yield Text()
