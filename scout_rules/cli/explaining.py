"""Looking up the rules."""

import re
from collections.abc import Iterator

import click
from rich.text import Text

from scout_rules.clauses.search import LONGEST_QUESTION, find, named_by, searched_for
from scout_rules.clauses.text import Clause, clauses, group, plain
from scout_rules.clauses.trace import code_of, links_of
from scout_rules.cli import common
from scout_rules.findings.text import wrapped
from scout_rules.formats.errors import printable, quoted
from scout_rules.formats.folding import fold

_MOST_TESTS = 8
_WAY_FORWARD = (
    'Try a word or two, such as "pass" or "tie". `scout-rules explain` lists them all, '
    "and `scout-rules moves` says what a hand may do."
)


@click.command()
@click.argument("words", nargs=-1, metavar="[CLAUSE | GROUP | QUESTION]...")
def explain(words: tuple[str, ...]) -> None:
    """Find a rule, or show a clause's text, examples, code and tests.

    Give a clause (END-2), a group (duo), or a question in your own words ("can I pass"). With
    nothing, list every clause.
    """
    typed = fold(" ".join(words)[:LONGEST_QUESTION])
    query = searched_for(typed)
    correction = [Text(f'Searched for "{printable(query)}".\n', "dim")] if query != typed else []
    if not query:
        common.show(Text(f"{each.id:9}{each.title}") for each in clauses())
    elif named := named_by(query):
        common.show([*correction, *(line for each in named for line in _in_full(each))])
    elif re.fullmatch(r"[a-z]+-\d+", query):
        ids = ", ".join(each.id for each in group(query.partition("-")[0]))
        hint = f"That group has {ids}." if ids else _WAY_FORWARD
        raise common.BadInput(f"there is no clause {quoted(typed)}. {hint}")
    elif found := _groups(query) or find(typed):
        more = Text(f"For examples, code and tests: scout-rules explain {found[0].id}", "dim")
        common.show([*correction, *(line for each in found for line in _statement(each)), more])
    else:
        raise common.BadInput(f"no rule was found for {quoted(typed)}. {_WAY_FORWARD}")


def _groups(query: str) -> list[Clause]:
    groups = [*map(group, dict.fromkeys(query.replace(",", " ").split()))]
    return [each for found in groups for each in found] if all(groups) else []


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
    for code in code_of(clause.id):
        yield Text(f"    {code.link}", "dim")
        yield from (Text(f"      {line}".rstrip()) for line in code.text.splitlines())
    yield from wrapped(links.nothing_to_execute or "", indent=4)
    yield Text("  Tests", "bold")
    yield from (Text(f"    {link}") for link in links.tests[:_MOST_TESTS])
    if len(links.tests) > _MOST_TESTS:
        yield Text(f"    and {len(links.tests) - _MOST_TESTS} more, listed in docs/matrix.md")
    yield Text()
