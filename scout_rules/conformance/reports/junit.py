"""The report as JUnit XML: a test case for each clause, and one for the adapter."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from scout_rules.clauses.text import clause as find_clause
from scout_rules.conformance.reports.clause_tests import clause_test, problems_text
from scout_rules.conformance.reports.replay_command import ReplayCommand
from scout_rules.findings.report import Report
from scout_rules.formats.errors import printable

_CUT_SHORT = "The run was cut short. This report holds only what it had found by then."


def report_junit(
    report: Report,
    command: Sequence[str] = (),
    *,
    options: Sequence[str] = (),
    seconds: float = 0.0,
) -> str:
    """The report as JUnit XML. A known failure counts as skipped.

    `command` starts the adapter; it and `options` go into each replay command. `seconds` is how
    long the run took. The clauses are all tested at once, so that time goes to the adapter's case.
    """
    replay = ReplayCommand(command, options)
    suites = Element("testsuites", name="scout-rules")
    name = printable(f"SCOUT rules: {report.engine or 'no engine'}")
    suite = SubElement(suites, "testsuite", name=name)
    SubElement(SubElement(suite, "properties"), "property", name="seed", value=str(report.seed))
    _add_adapter(suite, report, replay, seconds)
    for clause in report.clauses:
        _add_clause(suite, report, replay, clause)
    for element in (suites, suite):
        element.set("tests", str(len(suite.findall("testcase"))))
        element.set("failures", str(len(suite.findall("testcase/failure"))))
        element.set("errors", str(len(suite.findall("testcase/error"))))
        element.set("time", f"{seconds:.3f}")
    # Jenkins's schema allows this count on a suite, but not on the root.
    suite.set("skipped", str(len(suite.findall("testcase/skipped"))))
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _add_case(suite: Element, name: str, seconds: float = 0.0) -> Element:
    return SubElement(suite, "testcase", classname="scout_rules", name=name, time=f"{seconds:.3f}")


def _add_adapter(suite: Element, report: Report, replay: ReplayCommand, seconds: float) -> None:
    case = _add_case(suite, "adapter", seconds)
    if report.cut_short or report.problems:
        message = _CUT_SHORT if report.cut_short else report.problems[0].message
        error = SubElement(case, "error", message=printable(message))
        error.text = problems_text(report, replay) or message


def _add_clause(suite: Element, report: Report, replay: ReplayCommand, clause: str) -> None:
    case = _add_case(suite, f"{clause}: {find_clause(clause).title}")
    test = clause_test(report, clause, replay)
    if test.status != "passed":
        message = f"Known failure: {test.message}" if test.status == "known" else test.message
        tag = "failure" if test.status == "failed" else "skipped"
        SubElement(case, tag, message=printable(message)).text = test.text
    elif clause in report.partly_tested:
        SubElement(case, "system-out").text = f"Partly tested: {test.message}."
