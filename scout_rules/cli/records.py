"""The commands that read records."""

import sys
from collections import deque
from collections.abc import Iterator

import click
from attrs import evolve
from rich.text import Text

from scout_rules._wording import counted
from scout_rules.analysis.perft import MOST_DEPTH
from scout_rules.analysis.perft import perft as count_sequences
from scout_rules.cli import common, outputs
from scout_rules.cli.common import BadInput
from scout_rules.cli.earlier_reports import ReportingCommand
from scout_rules.findings.report import Problem
from scout_rules.formats.errors import FormatError
from scout_rules.formats.json.stored import to_json
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.one_move import move_text
from scout_rules.formats.reading import Document, all_read, read_documents
from scout_rules.formats.record import Record
from scout_rules.formats.steps import replay, walk
from scout_rules.referee.text import verdict_lines
from scout_rules.referee.verdicts import Verdict, report_on, verdict_on, verdicts
from scout_rules.rules.game import apply
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round


@click.command(cls=ReportingCommand)
@click.option("--narrate", is_flag=True, help="Tell the game move by move, with the clauses.")
@common.reading_option
@common.json_option
@click.argument("paths", nargs=-1, required=True, metavar="RECORD...")
def verify(
    paths: tuple[str, ...], narrate: bool, reading: EmptiedTable | None, json_path: str | None
) -> None:
    """Referee game records, JSON or text. A file may hold several, and - is standard input."""
    outputs.check_outputs([json_path], paths)
    found: list[Verdict] = []
    problems: list[Problem] = []
    for label, verdict in _verdicts(paths, reading, narrate):
        if isinstance(verdict, BadInput):
            verdict.show()
            problems.append(Problem(verdict.message))
            continue
        if json_path != "-":
            gap = [Text()] if found else []
            common.show([*gap, *verdict_lines(label, verdict)])
        found.append(evolve(verdict, story=()))
    report = evolve(report_on(found, reading), problems=tuple(problems))
    if len(found) + len(problems) > 1 and json_path != "-":
        common.show([Text(), _tally(len(found), len(report.findings), len(problems))])
    if json_path:
        outputs.write(json_path, report.to_json())
    sys.exit(BadInput.exit_code if problems else report.exit_status)


def _verdicts(
    paths: tuple[str, ...], reading: EmptiedTable | None, narrate: bool
) -> Iterator[tuple[str, Verdict | BadInput]]:
    for path in paths:
        try:
            content = common.read_bytes(path)
        except BadInput as error:
            yield path, error
            continue
        for verdict in verdicts(content, emptied_table=reading, narrate=narrate):
            label = common.label(path) + (f", game {verdict.game}" if verdict.game else "")
            if verdict.error:
                yield label, BadInput(f"{label}: {verdict.error}")
            else:
                finding = verdict.finding and evolve(verdict.finding, source=path)
                yield label, evolve(verdict, finding=finding)


def _tally(refereed: int, broken: int, unread: int) -> Text:
    counts = {"lawful": refereed - broken, "with a broken rule": broken, "not read": unread}
    parts = [f"{count} {what}" for what, count in counts.items() if count]
    return Text(f"{counted(refereed + unread, 'game')}: {', '.join(parts)}.", "bold")


@click.command()
@click.option(
    "--to", "form", type=click.Choice(["json", "text"], case_sensitive=False), required=True
)
@common.reading_option
@outputs.output_option
@click.argument("path", metavar="RECORD")
def convert(path: str, form: str, reading: EmptiedTable | None, output: str) -> None:
    """Print a file's records as JSON or in the text notation."""
    try:
        documents = all_read(read_documents(common.read_bytes(path), reading))
    except FormatError as error:
        raise BadInput(f"{common.label(path)}: {error}") from None
    records = [_with_reading(document.record, reading) for document in documents]
    for document, record in zip(documents, records, strict=True):
        if document.lines and not record.hidden_hands:
            _warn_of_lost_cards(common.label(path), document, record)
    if form == "json":
        text = to_json(records if len(records) > 1 else records[0]) + "\n"
    else:
        # A record need have no heading, so each later one is given a line that begins a game.
        text = "\n---\nformat: 1\n".join(map(to_text, records))
    outputs.write_new(output, text)


def _with_reading(record: Record, reading: EmptiedTable | None) -> Record:
    return evolve(record, emptied_table=record.emptied_table or reading)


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
@click.argument("depth", type=click.IntRange(1, MOST_DEPTH))
def perft(path: str, depth: int, reading: EmptiedTable | None) -> None:
    """Count the sequences of DEPTH moves from a record's last position, by first move.

    Each step of depth takes tens or hundreds of times as long: beyond 4 it is seldom practical.
    """
    position, total = _last_position(path, reading), 0
    moves = legal_moves(position)
    for number, move in enumerate(moves, 1):
        words = move_text(position, move)
        count = _count(apply(position, move), depth - 1, f"{words} ({number} of {len(moves)})")
        click.echo(f"{words}: {count}")
        total += count
    click.echo(f"total: {total}")


def _last_position(path: str, reading: EmptiedTable | None) -> Round:
    document, label = common.load(path, reading), common.label(path)
    if document.record.hidden_hands:
        raise BadInput(f"{label} has hidden hands, so its moves cannot be counted")
    verdict = verdict_on(document, reading)
    if verdict.finding:
        common.show(verdict_lines(label, verdict))
        sys.exit(1)
    positions = deque(replay(_with_reading(document.record, reading)), maxlen=1)
    if not positions:
        raise BadInput(f"{label} has no lawful deal to count from")
    return positions[0]


def _count(position: Round, depth: int, task: str) -> int:
    """On a terminal, a long count shows how far it has got through the replies."""
    if depth < 2 or not sys.stderr.isatty():
        return count_sequences(position, depth)
    from scout_rules.cli.progress import tracked  # Slow to import, and verify has no use for it.

    replies = tracked(legal_moves(position), f"Counting after {task}")
    return sum(count_sequences(apply(position, reply), depth - 1) for reply in replies)
