"""Refereeing a record: the first illegal move or wrong claim, with its clause."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from scout_rules.conformance.circumstances.history import History
from scout_rules.findings.report import Finding, Report
from scout_rules.formats.errors import Place, place_text
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.reading import Document, read_document
from scout_rules.formats.record import Record, RoundRecord
from scout_rules.formats.steps import walk
from scout_rules.referee.rulings.claims import rule_on_result, rule_on_scores, rule_on_state
from scout_rules.referee.rulings.fault import Fault
from scout_rules.referee.rulings.play import rule_on_origin, rule_on_step
from scout_rules.rules._checks.arguments import one_of
from scout_rules.rules.position import READINGS, EmptiedTable


def verify(record: Record | str | bytes, *, emptied_table: EmptiedTable | None = None) -> Report:
    """Referee a record, or the contents of a file that holds one. Raises `FormatError`.

    The report has one finding at most: nothing after a fault has a meaning. A reading that the
    record declares overrides `emptied_table`.
    """
    reading = one_of("emptied_table", emptied_table, (None, *READINGS))
    document = Document(record) if isinstance(record, Record) else read_document(record, reading)
    finding = first_finding(document, reading)
    reading = document.record.emptied_table or reading or "ends"
    return Report(findings=(finding,) if finding else (), emptied_table=reading)


def first_finding(document: Document, emptied_table: EmptiedTable | None) -> Finding | None:
    record = document.record
    for fault in _faults(record, emptied_table, document.remarks):
        shown = _up_to(record, fault.place)
        return Finding(
            clause=fault.clauses[0],
            also=fault.clauses[1:],
            message=fault.message,
            record=evolve(shown, emptied_table=record.emptied_table or emptied_table),
            players=(record.players,),
            expected=fault.expected,
            actual=fault.actual,
            line=document.line_of(fault.place),
            path=place_text(fault.place),
        )
    return None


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


def _faults(
    record: Record, reading: EmptiedTable | None, remarks: Mapping[Place, str]
) -> Iterator[Fault]:
    trail, sitting = History(), GameSoFar()
    left = 0
    for step in walk(record, reading):
        source, sitting = step.source, step.after
        yield from rule_on_step(step, record, remarks.get(step.place))
        trail.follow(step)
        if isinstance(source, RoundRecord):
            played, place, left = source, step.place, len(source.moves)
            yield from rule_on_origin(step, source, record)
        else:
            left -= 1
        if source.state:
            yield from rule_on_state(step, source.state, trail, record)
        if not left and played.scores is not None:
            yield from rule_on_scores(
                (*place, "scores"), sitting.round, played.scores, trail, record
            )
    yield from rule_on_result(sitting, record)
