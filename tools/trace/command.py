"""The command: measure, audit, and compare or write the generated files."""

import argparse
import json

from tools.trace import matrix
from tools.trace.audit import COMMAND, Trace, fingerprint, gaps, problems
from tools.trace.experiment import gather_evidence
from tools.trace.marks import code_marks


def main(root, package, clauses, labels, tests, arguments=None):
    """Return the exit status: 0 if the trace is whole and the generated files are current.

    `tests` are the arguments that choose the tests, for pytest.
    """
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.clauses and (options.write or options.accept):
        parser.error("the matrix is written whole, so name no clauses with --write or --accept")

    lock = root / "tools/trace/reviewed.json"
    reviewed = json.loads(lock.read_text(encoding="utf-8"))
    wording = {clause.id: fingerprint(clause) for clause in clauses}
    unknown = set(options.accept) - set(reviewed) | set(options.clauses)
    if unknown := unknown - set(wording):
        parser.error(f"there is no clause {', '.join(map(repr, sorted(unknown)))}")
    reviewed |= {each: wording.get(each) for each in options.accept}
    reviewed = {each: mark for each, mark in reviewed.items() if mark}

    marks = code_marks(root, package)
    evidence = gather_evidence(root, package, marks, set(options.clauses or wording), tests)
    trace = Trace(clauses, marks, evidence, labels, reviewed)
    for test, clause_id, why in matrix.refusals(trace):
        print(f"{clause_id}: refused {test}, as {why}")
    if options.clauses:
        for (clause_id, test), (function, words) in evidence.shown.items():
            print(f"{clause_id}: {test} fails when {function.name} {words}")
        return _verdict(gaps(trace, options.clauses), "These clauses are traced.")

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
    return _verdict(
        found,
        f"All {len(clauses)} clauses are traced, through {len(marks)} functions. "
        f"{len(evidence.shown)} claims are shown, and {len(matrix.refusals(trace))} refused.",
    )


def _parser():
    parser = argparse.ArgumentParser(COMMAND, description="Check the traceability matrix.")
    parser.add_argument(
        "clauses", nargs="*", metavar="CLAUSE", help="try only these, and print their links"
    )
    parser.add_argument("--write", action="store_true", help="regenerate the matrix")
    parser.add_argument(
        "--accept",
        nargs="+",
        default=[],
        metavar="CLAUSE",
        help="record that these clauses' links were reviewed for their present wording, and write",
    )
    return parser


def _verdict(found, all_is_well):
    print("\n".join(found) or all_is_well)
    return 1 if found else 0
