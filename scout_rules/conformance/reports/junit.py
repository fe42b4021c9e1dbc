"""The report as JUnit XML: a test case for each clause, and one for the adapter."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.text import Text

from scout_rules.clauses.text import clause as find_clause
from scout_rules.findings.report import Report
from scout_rules.findings.text import finding_lines, problem_lines, record_lines
from scout_rules.formats.errors import printable


def _joined(*parts: Iterable[Text]) -> str:
    return "\n".join(line.plain for part in parts for line in part)


def outcome(report: Report, clause: str, command: Sequence[str] = ()) -> tuple[str, str, str]:
    """One of `passed`, `failure`, `known` and `skipped`, with a line and a full text on why."""
    # A run on chosen clauses keeps a finding if one of them is among those that also fit.
    for finding in report.findings:
        is_stray = finding.clause not in report.clauses and clause in finding.also
        if finding.clause == clause or is_stray:
            text = _joined(finding_lines(finding), record_lines(finding.record, command))
            if not (finding.known and clause in dict(report.unexpected_passes)):
                return "known" if finding.known else "failure", finding.message, text
    if players := dict(report.unexpected_passes).get(clause):
        text = (
            f"{clause} is a known failure, but passed with {' '.join(map(str, players))} players."
        )
        return "failure", text, text
    result = report.clauses[clause]
    return "skipped" if result.status == "untested" else "passed", result.note, ""


def problems_text(report: Report, command: Sequence[str] = ()) -> str:
    return "\n\n".join(
        _joined(problem_lines(each), record_lines(each.record, command)) for each in report.problems
    )


def report_junit(report: Report, command: Sequence[str] = ()) -> str:
    """The report as JUnit XML. A known failure counts as skipped."""
    suites = Element("testsuites")
    suite = SubElement(
        suites, "testsuite", name=printable(f"SCOUT rules: {report.engine or 'no engine'}")
    )
    SubElement(SubElement(suite, "properties"), "property", name="seed", value=str(report.seed))
    adapter = SubElement(suite, "testcase", classname="scout_rules", name="adapter")
    if report.problems:
        error = SubElement(adapter, "error", message=printable(report.problems[0].message))
        error.text = problems_text(report, command)
    for clause in report.clauses:
        name = f"{clause}: {find_clause(clause).title}"
        case = SubElement(suite, "testcase", classname="scout_rules", name=name)
        status, message, text = outcome(report, clause, command)
        if status != "passed":
            message = f"Known failure: {message}" if status == "known" else message
            tag = "failure" if status == "failure" else "skipped"
            SubElement(case, tag, message=printable(message)).text = text
    suite.set("tests", str(len(suite.findall("testcase"))))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'
