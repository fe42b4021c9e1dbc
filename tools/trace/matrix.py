"""The two generated files: the data that ships in the package, and the page that people read."""

import json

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
    rows = {clause.id: trace.links(clause.id) for clause in trace.clauses}
    lines = [
        "# Traceability matrix",
        "",
        f"`{COMMAND} --write` generates this page. A test is listed under a clause only",
        "if it names the clause, passes, and was seen to call that clause's code.",
        "[Assurance](assurance.md) gives the method and its limits.",
        "",
        "## From clauses to code and tests",
    ]
    for clause in trace.clauses:
        links = rows[clause.id]
        lines += ["", f"### {clause.id}", "", f"{clause.title}. Examples: {len(clause.examples)}."]
        if links.nothing_to_execute:
            lines += ["", f"**Nothing to execute.** {links.nothing_to_execute}"]
        lines += ["", *_by_file("Code", links.code), *_by_file("Tests", links.tests)]

    code = [(each, link) for each, links in rows.items() for link in links.code]
    tests = [(each, link) for each, links in rows.items() for link in links.tests]
    lines += ["", "## From code to clauses", *_table(code)]
    lines += ["", "## From tests to clauses", *_table(tests)]
    unseen = [
        (each, test)
        for each in rows
        for clause, test in trace.evidence.passed - set(tests)
        if clause == each
    ]
    if unseen:
        lines += [
            "",
            "## Claims that were not observed",
            "",
            "These tests name a clause and pass, but their bodies call none of its marked code in",
            "their own process. A proof about a model is one such test. They are no links, and",
            "count for nothing above.",
            *_table(unseen),
        ]
    return "\n".join(lines) + "\n"


def _by_file(kind, links):
    for path in sorted({link.path for link in links}):
        names = ", ".join(f"`{link.name}`" for link in links if link.path == path)
        yield f"- {kind} in `{path}`: {names}"


def _table(pairs):
    links = sorted({link for _, link in pairs})
    for path in sorted({link.path for link in links}):
        yield from ("", f"| `{path}` | Clauses |", "|---|---|")
        for link in (link for link in links if link.path == path):
            ids = [f"[{each}](#{each.lower()})" for each, other in pairs if other == link]
            yield f"| `{link.name}` | {', '.join(ids)} |"
