"""The two generated files: the data that ships in the package, and the page that people read."""

import json
from collections import defaultdict

from tools.trace.audit import COMMAND


def data(trace):
    rows = {}
    for clause in trace.clauses:
        links = trace.links(clause.id)
        rows[clause.id] = {"code": [*map(str, links.code)], "tests": [*map(str, links.tests)]}
        if links.nothing_to_execute:
            rows[clause.id]["nothing_to_execute"] = links.nothing_to_execute
    return json.dumps(rows, indent=1) + "\n"


def page(trace):
    lines = [
        "# Traceability matrix",
        "",
        f"`{COMMAND} --write` generates this page. A test is listed under a clause only if",
        "it names the clause, passes, and fails a check of its own when one of that clause's",
        "functions is broken. Beside it is the first such breakage.",
        "The slowest tests are not tried: `tools/trace/__main__.py` lists them.",
        "[Assurance](assurance.md) gives the method and its limits.",
        "To go the other way, read the marks on a function or a test: they name its clauses.",
        "",
        "## From clauses to code and tests",
    ]
    for clause in trace.clauses:
        lines += _section(trace, clause)

    if refused := refusals(trace):
        lines += [
            "",
            "## Claims that were refused",
            "",
            "These tests name a clause and pass, but are no links, and count for nothing above.",
            "A test of a model is one such, as it calls none of the engine's functions.",
            "",
            "| Test | Clauses | Refused because |",
            "|---|---|---|",
        ]
        by_test = defaultdict(list)
        for test, clause_id, why in refused:
            by_test[test, why].append(f"[{clause_id}](#{clause_id.lower()})")
        lines += [
            f"| `{test}` | {', '.join(ids)} | {why} |" for (test, why), ids in by_test.items()
        ]
    return "\n".join(lines) + "\n"


def refusals(trace):
    """Each test, clause and reason, in that order."""
    claims = trace.evidence.refused.items()
    return sorted((test, each, why) for (each, test), why in claims if each not in trace.labels)


def _section(trace, clause):
    links = trace.links(clause.id)
    yield from (
        "",
        f"### {clause.id}",
        "",
        f"{clause.title}. Examples: {len(clause.examples)}.",
        "",
    )
    if links.nothing_to_execute:
        yield f"**Nothing to execute.** {links.nothing_to_execute} These tests name it, and pass:"
        yield ""
        yield from (f"- `{test}`" for test in links.tests)
        return
    yield from (f"- `{function}`" for function in links.code)
    yield from ("", "| Test | Fails when |", "|---|---|")
    for test in links.tests:
        function, words = trace.evidence.shown[clause.id, test]
        yield f"| `{test}` | `{function.name}` {words} |"
