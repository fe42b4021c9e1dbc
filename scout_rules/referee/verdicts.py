"""Refereeing a record: the first illegal move or wrong claim, with its clause."""

import re
from collections.abc import Iterator

from attrs import evolve, field, frozen

from scout_rules._arguments import one_of
from scout_rules.findings.report import Finding, Report
from scout_rules.formats.errors import FormatError, Place, place_text, quoted
from scout_rules.formats.notation.moves import with_remark
from scout_rules.formats.reading import Document, read_documents
from scout_rules.formats.record import Record
from scout_rules.formats.steps import Step, walk
from scout_rules.referee.narration import NarratedStep, narrated
from scout_rules.referee.onlooker.steps import not_checked, onlooker_walk
from scout_rules.referee.public_position import PublicPosition, public_position_after
from scout_rules.referee.rulings.fault import Fault
from scout_rules.referee.rulings.judge import judged
from scout_rules.referee.sheet import ScoreSheet, score_sheet
from scout_rules.rules.position import READINGS, EmptiedTable


@frozen(kw_only=True)
class Verdict:
    """What the referee makes of one game. It is lawful if it has no `error` and no `finding`."""

    game: int | None = None
    """Which game of the file it is, counting from 1; `None` if it is the only one."""
    record: Record | None = None
    """`None` if it could not be read."""
    error: FormatError | None = None
    finding: Finding | None = None
    """The first fault. Nothing after it has a meaning."""
    quote: str | None = None
    """The finding's line, as it was typed in the text notation."""
    position: PublicPosition | None = None
    """The position where the record stops, or where the fault is."""
    sheet: ScoreSheet = field(factory=ScoreSheet)
    unchecked: tuple[str, ...] = ()
    """What the record cannot show, in sentences."""
    story: tuple[NarratedStep, ...] = ()
    """Every step before the fault, if narration was asked for."""
    rewrites: tuple[tuple[int, str, str], ...] = ()
    """Each line in an everyday form: its number, its text, and how it was read."""


def verify(record: Record | str | bytes, *, emptied_table: EmptiedTable | None = None) -> Report:
    """Referee a record, or the contents of a file that holds one or more. Raises `FormatError`.

    Each game has one finding at most: nothing after a fault has a meaning. A reading that a record
    declares overrides `emptied_table`. The report's notes say what could not be checked.
    """
    found = list(verdicts(record, emptied_table=emptied_table))
    for verdict in found:
        if verdict.error:
            raise verdict.error
    return report_on(found, emptied_table)


def verdicts(
    source: Record | str | bytes,
    *,
    emptied_table: EmptiedTable | None = None,
    narrate: bool = False,
) -> Iterator[Verdict]:
    """A verdict on each game in a record or the contents of a file, readable or not."""
    reading = one_of("emptied_table", emptied_table, (None, *READINGS))
    games = [Document(source)] if isinstance(source, Record) else read_documents(source, reading)
    for number, game in enumerate(games, 1):
        verdict = verdict_on(game, reading, narrate)
        yield evolve(verdict, game=number) if len(games) > 1 else verdict


def report_on(found: list[Verdict], reading: EmptiedTable | None) -> Report:
    declared = {verdict.record.emptied_table for verdict in found if verdict.record}
    agreed = declared.pop() if len(declared) == 1 else None
    return Report(
        findings=tuple(verdict.finding for verdict in found if verdict.finding),
        emptied_table=agreed or reading or "ends",
        notes=tuple(dict.fromkeys(note for verdict in found for note in verdict.unchecked)),
    )


def verdict_on(
    game: Document | FormatError, reading: EmptiedTable | None, narrate: bool = False
) -> Verdict:
    if isinstance(game, FormatError):
        return _unread(game)
    try:
        return _refereed(game, reading, narrate)
    except FormatError as error:  # Only play shows that an onlooker's words fit two moves.
        place = () if game.lines else error.place
        return Verdict(error=FormatError(error.reason, game.line_of(error.place), place))


def _unread(error: FormatError) -> Verdict:
    """A card that does not exist stops the reading, but it is a fault like any other."""
    if error.clause is None:
        return Verdict(error=error)
    message = f"{error.reason[0].upper()}{error.reason[1:]}."
    path = place_text(error.place) or None
    return Verdict(
        finding=Finding(clause=error.clause, message=message, line=error.line, path=path)
    )


def _refereed(document: Document, reading: EmptiedTable | None, narrate: bool) -> Verdict:
    record = document.record
    steps = onlooker_walk(record, reading) if record.hidden_hands else walk(record, reading)
    story: list[NarratedStep] = []
    for step, fault in judged((_reworded(step, document) for step in steps), record):
        if narrate and step.is_as_marked:
            story.append(narrated(step, document, story[-1] if story else None))
        if fault:
            break
    finding = _finding(fault, document, reading) if fault else None
    return Verdict(
        record=record,
        finding=finding,
        quote=document.lines.get(finding.line) if finding and finding.line else None,
        position=public_position_after(step, record.hidden_hands),
        sheet=score_sheet(step, record),
        unchecked=tuple(not_checked(record)) if record.hidden_hands else (),
        story=tuple(story),
        rewrites=tuple((at, document.lines[at], words) for at, words in document.read_as.items()),
    )


def _reworded(step: Step, document: Document) -> Step:
    """With its refusal in the record's own terms: the players' names, and the cards it names."""
    if step.refusal is None:
        return step
    refusal, name_of = step.refusal, document.record.name_of
    reason = re.sub(r"seat (\d+)", lambda seat: name_of(int(seat[1])), refusal.reason)
    refusal = type(refusal)(refusal.clause, reason, refusal.also)
    return evolve(step, refusal=with_remark(refusal, document.remarks.get(step.place)))


def _finding(fault: Fault, document: Document, reading: EmptiedTable | None) -> Finding:
    record, line = document.record, document.line_of(fault.place)
    read_as = (
        f" The line was read as {quoted(words, 200)}."
        if (words := document.read_as.get(line or 0))
        else ""
    )
    return Finding(
        clause=fault.clauses[0],
        also=fault.clauses[1:],
        message=fault.message + read_as,
        record=evolve(_up_to(record, fault.place), emptied_table=record.emptied_table or reading),
        players=(record.players,),
        expected=fault.expected,
        actual=fault.actual,
        line=line,
        path=place_text(fault.place),
    )


def _up_to(record: Record, place: Place) -> Record:
    match place:
        case ("rounds", int(number), *inside):
            played = record.rounds[number]
            match inside:
                case ["moves", int(index), *_]:
                    played = evolve(played, moves=played.moves[: index + 1], scores=None)
                case ["hands" | "state", *_]:
                    played = evolve(played, moves=(), scores=None)
            rounds = (*record.rounds[:number], played)
            cut = evolve(record, rounds=rounds, totals=None, winners=None, names=None)
            # The deal that the names go with may lie after the cut.
            return evolve(cut, names=record.names) if cut.players == record.players else cut
    return record
