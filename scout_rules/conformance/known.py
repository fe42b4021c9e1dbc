"""The known-failures file: faults that an author has not mended yet, by clause and player count."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from attrs import evolve

from scout_rules.clauses.text import clause as find_clause
from scout_rules.conformance.blame.evidence import Evidence
from scout_rules.conformance.blame.faults import verdicts
from scout_rules.conformance.circumstances.symptoms import BREAKDOWNS
from scout_rules.findings.report import Report
from scout_rules.formats.decoding import check_length, decode, lines_of
from scout_rules.formats.errors import FormatError, quoted
from scout_rules.formats.folding import fold
from scout_rules.formats.json.stored import check_format
from scout_rules.formats.notation.lines import HASH
from scout_rules.formats.notation.words import read_integer
from scout_rules.rules.setup import PLAYER_COUNTS

Known: TypeAlias = Mapping[str, Sequence[int]]
"""The player counts at which each clause fails. None at all means any."""

# With this many failures due and none seen, luck is no longer a likely reason.
_ENOUGH_DUE = 10


def read_known_failures(source: str | bytes) -> dict[str, tuple[int, ...]]:
    """Read the contents of a known-failures file. Raises `FormatError`."""
    known: dict[str, tuple[int, ...]] = {}
    for number, line in lines_of(decode(source, may_be_empty=True)):
        try:
            code = fold(check_length(HASH.split(line, 1)[0]))
            words = code.replace(",", " ").replace(":", " ").split()
            if words[:1] == ["format"]:
                check_format(read_integer(" ".join(words[1:])))
            elif words:
                clause, counts = find_clause(words[0]).id, tuple(map(_count, words[1:]))
                is_any = not counts or known.get(clause) == ()
                known[clause] = () if is_any else tuple(sorted({*known.get(clause, ()), *counts}))
        except LookupError as error:
            raise FormatError(f'{error}; start a comment with "#"', number) from None
        except FormatError as error:
            raise FormatError(error.reason, number) from None
    return known


def _count(word: str) -> int:
    if word not in map(str, PLAYER_COUNTS):
        raise FormatError(f'{quoted(word)} is not 2, 3, 4 or 5 players; start a comment with "#"')
    return int(word)


def unsettled(evidence: Evidence, reported: Collection[str]) -> set[tuple[str, int]]:
    """Each clause that failed, with the player counts where it could have passed by luck."""
    return {
        (clause, players)
        for verdict in verdicts(evidence.causes(ignoring=BREAKDOWNS), reported)
        for players in PLAYER_COUNTS
        if sum(evidence.failures_due(cause, players) for cause in verdict.causes) < _ENOUGH_DUE
        for clause in (verdict.clause, *verdict.also)
    }


def with_known(report: Report, known: Known, cleared: Collection[tuple[str, int]]) -> Report:
    """`cleared` holds each clause and player count that was tested well enough to pass."""
    findings, notes, unexpected = [], [*report.notes], []
    for finding in report.findings:
        listed = known.get(finding.clause)
        unlisted = [each for each in finding.players if listed and each not in listed]
        findings.append(evolve(finding, known=listed is not None and not unlisted))
        if unlisted:
            counts = " ".join(map(str, unlisted))
            notes.append(f"{finding.clause} is a known failure, but not with {counts} players.")
    # A run that was cut short may not have reached the fault.
    for clause, listed in known.items() if not report.problems else ():
        blamed = [each for each in report.findings if clause in (each.clause, *each.also)]
        failing = {players for finding in blamed for players in finding.players}
        passing = [
            each
            for each in listed or PLAYER_COUNTS
            if (clause, each) in cleared and each not in failing
        ]
        is_tested = clause in report.clauses and report.clauses[clause].status != "untested"
        if is_tested and passing and (listed or not failing):
            unexpected.append((clause, tuple(passing)))
    return evolve(
        report, findings=tuple(findings), unexpected_passes=tuple(unexpected), notes=tuple(notes)
    )
