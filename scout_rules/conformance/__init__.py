"""Checking other engines against the rules, and refereeing records.

Each name is loaded when it is first used, so that an adapter which needs `serve` does not wait for
the checker, nor the checker for Hypothesis.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "ClauseResult": "scout_rules.findings.report",
    "ConformanceTests": "scout_rules.conformance.suite",
    "Engine": "scout_rules.conformance.protocol.engine",
    "EngineMachine": "scout_rules.conformance.machine",
    "Finding": "scout_rules.findings.report",
    "KnownFault": "scout_rules.findings.report",
    "Leak": "scout_rules.findings.report",
    "Problem": "scout_rules.findings.report",
    "ReferenceEngine": "scout_rules.conformance.protocol.reference",
    "Rejected": "scout_rules.conformance.protocol.engine",
    "Replayed": "scout_rules.findings.report",
    "Report": "scout_rules.findings.report",
    "check": "scout_rules.conformance.checking",
    "known_failures_text": "scout_rules.conformance.known.file",
    "list_faults": "scout_rules.conformance.listing",
    "read_known_failures": "scout_rules.conformance.known.file",
    "report_junit": "scout_rules.conformance.reports.junit",
    "report_text": "scout_rules.conformance.reports.text",
    "serve": "scout_rules.conformance.protocol.engine",
    "vectors": "scout_rules.conformance.vector_records",
    "verify": "scout_rules.referee.verdicts",
}

__all__ = [
    "ClauseResult",
    "ConformanceTests",
    "Engine",
    "EngineMachine",
    "Finding",
    "KnownFault",
    "Leak",
    "Problem",
    "ReferenceEngine",
    "Rejected",
    "Replayed",
    "Report",
    "check",
    "known_failures_text",
    "list_faults",
    "read_known_failures",
    "report_junit",
    "report_text",
    "serve",
    "vectors",
    "verify",
]

if TYPE_CHECKING:
    from scout_rules.conformance.checking import check
    from scout_rules.conformance.known.file import (
        known_failures_text,
        read_known_failures,
    )
    from scout_rules.conformance.listing import list_faults
    from scout_rules.conformance.machine import EngineMachine
    from scout_rules.conformance.protocol.engine import Engine, Rejected, serve
    from scout_rules.conformance.protocol.reference import ReferenceEngine
    from scout_rules.conformance.reports.junit import report_junit
    from scout_rules.conformance.reports.text import report_text
    from scout_rules.conformance.suite import ConformanceTests
    from scout_rules.conformance.vector_records import vectors
    from scout_rules.findings.report import (
        ClauseResult,
        Finding,
        KnownFault,
        Leak,
        Problem,
        Replayed,
        Report,
    )
    from scout_rules.referee.verdicts import verify
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
