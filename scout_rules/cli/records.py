"""The commands that read records."""

import sys
from collections import deque
from collections.abc import Iterator

import click
from attrs import evolve
from rich.text import Text

from scout_rules.analysis.perft import perft as count_sequences
from scout_rules.cli import common, outputs
from scout_rules.cli.common import BadInput
from scout_rules.findings.report import Finding, Problem, Report
from scout_rules.findings.text import wrapped
from scout_rules.formats.errors import FormatError, excerpt, place_text
from scout_rules.formats.json.stored import to_json
from scout_rules.formats.notation.moves import HandAndTable, write_move
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.reading import Document, read_document
from scout_rules.formats.record import Record
from scout_rules.formats.steps import replay, walk
from scout_rules.referee.narration import narration, score_sheet
from scout_rules.referee.ruling_text import ruling
from scout_rules.referee.verify import first_finding
from scout_rules.rules.game import apply
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.position import EmptiedTable


@click.command()
@click.option("--narrate", is_flag=True, help="Tell the game move by move, with the clauses.")
@common.reading_option
@common.json_option
@click.argument("paths", nargs=-1, required=True, metavar="RECORD...")
def verify(
    paths: tuple[str, ...], narrate: bool, reading: EmptiedTable | None, json_path: str | None
) -> None:
    """Referee game records, JSON or text. - is standard input."""
    outputs.check_outputs([json_path], paths)
    findings: list[Finding] = []
    problems: list[Problem] = []
    declared: set[EmptiedTable | None] = set()
    for number, path in enumerate(paths):
        try:
            document, finding = _referee(path, reading)
        except BadInput as error:
            error.show()
            problems.append(Problem(error.message))
            continue
        findings += [finding] if finding else []
        declared.add(document.record.emptied_table if document else None)
        if json_path != "-":
            common.show([Text()] * (number > 0))
            common.show(_ruling(common.label(path), document, finding, reading, narrate))
    followed = (declared.pop() if len(declared) == 1 else None) or reading or "ends"
    report = Report(findings=tuple(findings), problems=tuple(problems), emptied_table=followed)
    outputs.write(json_path, report.to_json())
    sys.exit(BadInput.exit_code if problems else report.exit_status)


def _referee(path: str, reading: EmptiedTable | None) -> tuple[Document | None, Finding | None]:
    try:
        document = read_document(common.read_bytes(path), reading)
    except FormatError as error:
        if error.clause is None:
            raise BadInput(f"{common.label(path)}: {error}") from None
        message = f"{error.reason[0].upper()}{error.reason[1:]}."
        finding = Finding(
            clause=error.clause,
            message=message,
            source=path,
            line=error.line,
            path=place_text(error.place) or None,
        )
        return None, finding
    found = first_finding(document, reading)
    return document, found and evolve(found, source=path)


def _ruling(
    label: str,
    document: Document | None,
    finding: Finding | None,
    reading: EmptiedTable | None,
    narrate: bool,
) -> Iterator[Text]:
    record = document.record if document else None
    if record and record.name:
        yield from wrapped(f"Title: {excerpt(record.name, 500)}", style="bold")
    if record and narrate:
        yield from narration(finding.record if finding and finding.record else record, reading)
    if finding:
        yield from ruling(label, finding, document.notation if document else None)
    elif record:
        yield Text.assemble((label, "bold"), ": ", ("no rule is broken.", "green"))
        yield from score_sheet(record, reading)


def _lawful(path: str, reading: EmptiedTable | None) -> Record:
    document = common.load(path, reading)
    if finding := first_finding(document, reading):
        common.show(ruling(common.label(path), finding, document.notation))
        sys.exit(1)
    return evolve(document.record, emptied_table=document.record.emptied_table or reading)


@click.command()
@click.option(
    "--to", "form", type=click.Choice(["json", "text"], case_sensitive=False), required=True
)
@common.reading_option
@click.argument("path", metavar="RECORD")
def convert(path: str, form: str, reading: EmptiedTable | None) -> None:
    """Print a record as JSON or in the text notation."""
    document = common.load(path, reading)
    record = evolve(document.record, emptied_table=document.record.emptied_table or reading)
    if document.notation:
        _warn_of_lost_cards(common.label(path), document, record)
    outputs.write("-", f"{to_json(record)}\n" if form == "json" else to_text(record))


def _warn_of_lost_cards(label: str, document: Document, record: Record) -> None:
    """A record holds positions, and after an illegal step the cards that were named have none."""
    for step in walk(record):
        if step.refusal and not step.source.rejected:
            click.echo(
                f"Warning: {label}, line {document.line_of(step.place)} breaks "
                f"{step.refusal.clause}, so the moves from there on may not come out as written. "
                "Run verify on it first.",
                err=True,
            )
            return


@click.command()
@common.reading_option
@click.argument("path", metavar="RECORD")
@click.argument("depth", type=click.IntRange(1, 100))
def perft(path: str, depth: int, reading: EmptiedTable | None) -> None:
    """Count the sequences of DEPTH moves from a record's last position, by first move."""
    positions = deque(replay(_lawful(path, reading)), maxlen=1)
    if not positions:
        raise BadInput(f"{common.label(path)} has no lawful deal to count from")
    position, total = positions[0], 0
    cards = HandAndTable(position.hands[position.turn], position.table, are_known=True)
    for move in legal_moves(position):
        count = count_sequences(apply(position, move), depth - 1)
        click.echo(f"{write_move(move, cards)}: {count}")
        total += count
    click.echo(f"total: {total}")
