"""A lawful record told in words: move by move, and as a score sheet."""

from collections.abc import Iterator
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from scout_rules.analysis.effects import effects
from scout_rules.conformance.blame.scores import worked_out
from scout_rules.findings.board import cards_text, pad
from scout_rules.findings.text import wrapped
from scout_rules.formats.decoding import LONGEST_LINE
from scout_rules.formats.errors import excerpt, printable
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import Step, walk
from scout_rules.rules.game import winners_of
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round


def _names(record: Record) -> list[str]:
    names = [printable(record.name_of(seat)) for seat in range(record.players)]
    return [pad(name, max(map(cell_len, names), default=0)) for name in names]


def narration(record: Record, reading: EmptiedTable | None) -> Iterator[Text]:
    """It stops before the first deal or move on which the record and the rules disagree."""
    number = 0
    for step in walk(record, reading):
        if not step.is_as_marked:
            break
        if isinstance(step.source, Entry):
            number += not step.refusal
            yield from _move(step, step.source, number, record)
        elif step.refusal:
            yield from wrapped(f"A deal is refused: {step.refusal.reason} ({step.refusal.clause}).")
        else:
            number = 0
            yield from _deal(step, step.source, record)
    yield Text()


def _deal(step: Step, played: RoundRecord, record: Record) -> Iterator[Text]:
    position, number = step.after.round, len(step.after.rounds)
    clause = "GAME-2" if number > 1 else "SETUP-6"
    starter = f"{printable(record.name_of(position.turn))} starts ({clause})"
    yield from [Text()] * (number > 1)
    yield Text(f"Round {number}: {starter}.", "bold")
    for seat, name in enumerate(_names(record)):
        turned = "  turned over (HAND-2)" if seat in played.flip else ""
        yield Text.assemble(f"     {name}  ", cards_text(position.hands[seat]), (turned, "dim"))


def _move(step: Step, entry: Entry, number: int, record: Record) -> Iterator[Text]:
    position = step.before.round
    if step.refusal:
        mover = record.name_of(position.turn if entry.seat is None else entry.seat)
        sentences = [f"{mover} is refused a move: {step.refusal.reason} ({step.refusal.clause})."]
    else:
        sentences = [
            f"{record.name_of(seat)} "
            + "; ".join(f"{each.text} ({each.clause})" for each in own)
            + "."
            for seat, own in groupby(effects(position, entry.move), key=lambda each: each.seat)
        ]
    if not record.names:
        sentences = [sentence[0].upper() + sentence[1:] for sentence in sentences]
    first, *rest = wrapped(" ".join(sentences), indent=5)
    yield from (Text("     " if step.refusal else f"{number:3}. ") + first[5:], *rest)
    if entry.comment:
        yield from wrapped(f"# {excerpt(entry.comment, LONGEST_LINE)}", indent=5, style="italic")
    if step.after.round.is_over and not step.refusal:
        yield from _scores(step.after.round, record, indent=5)


def _scores(position: Round, record: Record, indent: int) -> Iterator[Text]:
    for name, score in zip(_names(record), position.breakdown, strict=True):
        exempt = f" ({'DUO-7' if position.players == 2 else 'SCORE-4'})" if score.exempt else ""
        yield Text(f"{' ' * indent}{name}  {worked_out(score)}{exempt}")


def score_sheet(record: Record, reading: EmptiedTable | None) -> Iterator[Text]:
    sitting = GameSoFar()
    for step in walk(record, reading):
        sitting = step.after
    finished = [position for position in sitting.rounds if position.is_over]
    for number, position in enumerate(finished, 1):
        yield Text(f"Round {number}, ended by {position.ending}", "bold")
        yield from _scores(position, record, indent=2)
    if finished:
        yield Text("Totals", "bold")
        for name, total in zip(_names(record), sitting.totals, strict=True):
            yield Text(f"  {name}  {total:3}")
    if sitting.is_over:
        winners = [record.name_of(seat) for seat in winners_of(sitting.totals)]
        yield from wrapped(
            f"{'Winner' if len(winners) == 1 else 'Shared win'}: {', '.join(winners)}"
        )
    elif sitting.rounds and not sitting.round.is_over:
        mover = record.name_of(sitting.round.turn)
        yield from wrapped(
            f"The record stops in round {len(sitting.rounds)}, with {mover} to move."
        )
    elif finished:
        yield Text(f"The record stops after round {len(finished)} of {record.players}.")
