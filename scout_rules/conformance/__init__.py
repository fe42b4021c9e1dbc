"""Checking other engines against the rules, and refereeing records."""

from scout_rules.conformance.checking import check
from scout_rules.conformance.known import read_known_failures
from scout_rules.conformance.protocol.engine import Engine, Rejected, serve
from scout_rules.conformance.protocol.reference import ReferenceEngine
from scout_rules.conformance.reports.junit import report_junit
from scout_rules.conformance.suite import ConformanceTests
from scout_rules.conformance.vector_records import vectors
from scout_rules.findings.report import ClauseResult, Finding, Problem, Report
from scout_rules.findings.text import report_text
from scout_rules.referee.verify import verify

__all__ = [
    "ClauseResult",
    "ConformanceTests",
    "Engine",
    "Finding",
    "Problem",
    "ReferenceEngine",
    "Rejected",
    "Report",
    "check",
    "read_known_failures",
    "report_junit",
    "report_text",
    "serve",
    "vectors",
    "verify",
]
