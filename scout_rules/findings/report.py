"""What a check or a referee found. spec/reports.md gives the JSON."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from attrs import AttrsInstance, asdict, field, filters, frozen

from scout_rules.clauses.text import clause as find_clause
from scout_rules.formats.errors import FormatError
from scout_rules.formats.json.stored import FORMAT, to_data
from scout_rules.formats.json.text import MOST_DEPTH, laid_out, parse_json
from scout_rules.formats.record import Record
from scout_rules.rules.position import EmptiedTable

_LEVELS_ABOVE_A_VALUE = 5  # the report, its findings, a finding, its leak, and the values


@frozen(kw_only=True)
class Leak:
    """Twin rounds that differ only in what a seat may not know, and yet look different to it."""

    seat: int
    path: str
    """Where the two views differ, as a JSON path."""
    values: tuple[Any, Any] = field(hash=False)
    """What each view holds there, as JSON data."""
    records: tuple[Record, Record]


@frozen(kw_only=True)
class Finding:
    """One fault."""

    clause: str
    """The clause most to blame."""
    also: tuple[str, ...] = ()
    """Those that fit what was seen equally well."""
    message: str
    record: Record | None = None
    """The smallest record found that shows it, with the right result."""
    players: tuple[int, ...] = ()
    """The player counts at which it was seen."""
    expected: str = ""
    actual: str = ""
    evidence: tuple[str, ...] = ()
    """How often it was seen, and in what circumstances."""
    log: tuple[str, ...] = ()
    known: bool = False
    source: str | None = None
    """From the referee or a replay: the file."""
    line: int | None = None
    path: str | None = None
    """From the referee: the place in the record as JSON, such as `rounds[2].moves[5]`."""
    signs: tuple[str, ...] = ()
    """What the fault is, in keys that do not depend on the seed, such as `accepted/equal`."""
    crash: bool = False
    """The engine threw an error, or its process ended."""
    hint: str = ""
    """The adapter's slip, if that is the likely cause."""
    leak: Leak | None = None
    move: str = ""
    """The seat and the move at fault, where that is not the record's last move."""

    @property
    def basis(self) -> Literal["rulebook", "judgment"]:
        return "judgment" if find_clause(self.clause).basis == "judgment" else "rulebook"


@frozen
class KnownFault:
    """A fault that the engine's author knows of: an entry in a known-failures file of format 2."""

    clause: str
    signs: tuple[str, ...]
    """As in the finding that it was written from. They alone say which failures are expected."""
    players: tuple[int, ...] = ()
    record: Record | None = None
    """The fault is mended once this passes."""
    message: str = ""


@frozen
class Problem:
    """A failure of the adapter, or input that could not be read."""

    message: str
    record: Record | None = None
    log: tuple[str, ...] = ()


@frozen
class ClauseResult:
    """How one clause fared in a check."""

    status: Literal["passed", "failed", "untested"]
    exercised: int
    """How many checks of it passed."""
    note: str = ""
    """Why it was not tested, what was left out, or what would test more of it."""
    blocked_by: tuple[str, ...] = ()
    """The clauses of the faults that kept the run from testing it."""
    is_partial: bool = False
    """It passed, but a part of its text is out of reach of this adapter's features."""


@frozen
class Replayed:
    """How one record fared in a replay."""

    source: str
    clause: str | None
    """The first that the record names: for a finding's record, the clause that was broken."""
    status: Literal["passed", "failed", "untested"]
    note: str = ""
    """Why it was not played to its end."""


@frozen(kw_only=True)
class Report:
    """What `check` or `verify` found."""

    findings: tuple[Finding, ...] = ()
    problems: tuple[Problem, ...] = ()
    clauses: Mapping[str, ClauseResult] = field(factory=dict, hash=False)
    unexpected_passes: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """Known failures that did not happen: a clause, and the player counts."""
    engine: str | None = None
    seed: int | None = None
    emptied_table: EmptiedTable = "ends"
    requests: int = 0
    notes: tuple[str, ...] = ()
    mended: tuple[KnownFault, ...] = ()
    """Known faults that the engine no longer has."""
    cut_short: bool = False
    """The run was stopped, and this is what it had found by then."""
    replayed: tuple[Replayed, ...] = ()

    @property
    def untested(self) -> tuple[str, ...]:
        return tuple(each for each, result in self.clauses.items() if result.status == "untested")

    @property
    def partly_tested(self) -> tuple[str, ...]:
        """The clauses that passed with a part left out. The `note` of each says which."""
        return tuple(each for each, result in self.clauses.items() if result.is_partial)

    @property
    def conforms(self) -> bool:
        return not self.findings and self._is_complete

    @property
    def exit_status(self) -> int:
        """0 if all is well or every finding is known, 1 if a rule is broken, otherwise 3."""
        has_new_fault = any(not finding.known for finding in self.findings)
        if has_new_fault or self.unexpected_passes or self.mended:
            return 1
        return 0 if self._is_complete else 3

    @property
    def _is_complete(self) -> bool:
        has_skipped_a_record = any(each.status == "untested" for each in self.replayed)
        return not (self.problems or self.cut_short or has_skipped_a_record)

    def to_json(self) -> str:
        data = {
            "format": FORMAT,
            "conforms": self.conforms,
            "findings": [*map(_finding_data, self.findings)],
            "untested": [*self.untested],
            "partly_tested": [*self.partly_tested],
            "problems": [*map(_data, self.problems)],
            "unexpected_passes": [
                {"clause": clause, "players": [*players]}
                for clause, players in self.unexpected_passes
            ],
            "mended": [_data(each, "record") for each in self.mended],
            "replayed": [*map(_data, self.replayed)],
            "cut_short": self.cut_short,
            "engine": self.engine,
            "seed": self.seed,
            "readings": {"emptied-table": self.emptied_table},
            "requests": self.requests,
            "notes": [*self.notes],
            "clauses": {clause: _data(each, "is_partial") for clause, each in self.clauses.items()},
        }
        return laid_out(data) + "\n"


def _data(value: AttrsInstance, *left_out: str) -> dict[str, Any]:
    fields = asdict(value, recurse=False, filter=filters.exclude(*left_out))
    return {key: _field_data(each) for key, each in fields.items()}


def _field_data(value: Any) -> Any:
    if isinstance(value, tuple):
        return [*map(_field_data, value)]
    if isinstance(value, Leak):
        return {**_data(value), "values": [*map(_readable, value.values)]}
    return to_data(value) if isinstance(value, Record) else value


def _finding_data(finding: Finding) -> dict[str, Any]:
    unset = [key for key in ("source", "path", "move", "leak") if not getattr(finding, key)]
    data = _data(finding, *unset, *(() if finding.source else ("line",)))
    return {"clause": finding.clause, "basis": finding.basis, **data}


def _readable(value: Any) -> Any:
    """A value that would not read back, such as NaN, is stored as its text."""
    text = json.dumps(value)
    try:
        return parse_json(text, MOST_DEPTH - _LEVELS_ABOVE_A_VALUE)
    except FormatError:
        return text
