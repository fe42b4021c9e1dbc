"""The command: measure, audit, and compare or write the generated files."""

import argparse
import json

from tools.trace import matrix
from tools.trace.audit import COMMAND, Trace, fingerprint, problems
from tools.trace.marks import code_marks
from tools.trace.observer import observe


def main(root, package, clauses, labels, arguments=None):
    """Return the exit status: 0 if the trace is whole and the generated files are current."""
    parser = argparse.ArgumentParser(COMMAND, description="Check the traceability matrix.")
    parser.add_argument("--write", action="store_true", help="regenerate the matrix")
    parser.add_argument(
        "--accept",
        nargs="+",
        default=[],
        metavar="CLAUSE",
        help="record that these clauses' links were reviewed for their present wording, and write",
    )
    options = parser.parse_args(arguments)

    lock = root / "tools/trace/reviewed.json"
    reviewed = json.loads(lock.read_text(encoding="utf-8"))
    wording = {clause.id: fingerprint(clause) for clause in clauses}
    if unknown := set(options.accept) - set(wording) - set(reviewed):
        parser.error(f"there is no clause {', '.join(map(repr, sorted(unknown)))}")
    reviewed |= {each: wording.get(each) for each in options.accept}
    reviewed = {each: mark for each, mark in reviewed.items() if mark}

    marks = code_marks(root, package)
    trace = Trace(clauses, marks, observe(root, package, marks), labels, reviewed)
    found = problems(trace)
    files = {
        root / package / "clauses/trace.json": matrix.data(trace),
        root / "docs/matrix.md": matrix.page(trace),
    }
    if options.accept:
        files[lock] = json.dumps(reviewed, indent=1) + "\n"
    for file, text in files.items():
        if options.write or options.accept:
            file.write_text(text, encoding="utf-8", newline="\n")
        elif not file.exists() or file.read_text(encoding="utf-8") != text:
            found.append(f"{file.relative_to(root)} is out of date: run `{COMMAND} --write`")

    for problem in found:
        print(problem)
    if not found:
        print(f"All {len(clauses)} clauses are traced, through {len(marks)} functions.")
    return 1 if found else 0
