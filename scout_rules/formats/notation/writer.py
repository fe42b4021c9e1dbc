"""Writing a record in the text notation."""

import json
from collections.abc import Iterator

from scout_rules.formats.folding import fold
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.named_moves import NamedMove
from scout_rules.formats.notation.expectations import write_expectations, write_value
from scout_rules.formats.notation.lines import is_keyword
from scout_rules.formats.notation.moves import write_move
from scout_rules.formats.notation.named_moves import write_named_move
from scout_rules.formats.notation.tracker import PositionTracker
from scout_rules.formats.notation.words import write_cards, write_free_text
from scout_rules.formats.record import Entry, Record, RoundRecord, check_record, first_to_move


def to_text(record: Record) -> str:
    """The record in the text notation, which `read_record` turns back into an equal record."""
    check_record(record)
    usable = record.names and not any(is_keyword(fold(name)) for name in record.names)
    seats = max(len(played.hands) for played in record.rounds)
    labels = [*(record.names if record.names and usable else ())]
    labels += map(str, range(len(labels), max(seats, 1)))
    return "".join(f"{line}\n" for line in _lines(record, labels))


def _lines(record: Record, labels: list[str]) -> Iterator[str]:
    yield from _heading(record, labels)
    start = GameSoFar(record.first, record.emptied_table or "ends", record.short_hands)
    tracker, number = PositionTracker(start), 1
    for played in record.rounds:
        if len(record.rounds) > 1 or record.hidden_hands:
            yield from ("", f"round {number}")
        number += not played.rejected
        if not record.hidden_hands:
            yield from _deal(played, labels)
            tracker.follow(played)
        if played.flip:
            yield f"flip: {', '.join(labels[seat] for seat in played.flip)}"
        if played.rejected:
            yield _rejected(played)
        yield from write_expectations(played.state)
        for entry in played.moves:
            yield _entry(entry, tracker, labels)
            yield from write_expectations(entry.state)
            if not record.hidden_hands:
                tracker.follow(entry)
        if played.scores is not None:
            yield f"scores: {write_value(played.scores)}"
    if record.totals is not None:
        yield f"totals: {write_value(record.totals)}"
    if record.winners is not None:
        yield f"winners: {', '.join(labels[seat] for seat in record.winners)}".rstrip()


def _heading(record: Record, labels: list[str]) -> Iterator[str]:
    if record.name is not None:
        yield f"title: {write_free_text(record.name)}"
    if record.clauses:
        yield f"clauses: {' '.join(record.clauses)}"
    if record.hidden_hands:
        yield "hidden hands"
    if record.names:
        yield f"players: {', '.join(record.names)}"
    elif record.hidden_hands:
        yield f"players: {record.players}"
    first_by_default = first_to_move(record.rounds) if record.hidden_hands else 0
    if record.first != first_by_default or record.one_two_starts:
        yield f"first: {labels[record.first]}{', with 1/2' if record.one_two_starts else ''}"
    if record.seed is not None:
        yield f"seed: {record.seed}"
    if record.emptied_table:
        yield f"reading: emptied-table={record.emptied_table}"
    if record.meta is not None:
        yield f"meta: {json.dumps(record.meta)}"
    if record.short_hands:
        yield "short hands"


def _deal(played: RoundRecord, labels: list[str]) -> Iterator[str]:
    one_line = f"deal: {' | '.join(map(write_cards, played.hands))}"
    if len(one_line) <= 80:
        yield one_line
    else:
        yield from (
            f"hand {labels[seat]}: {write_cards(hand)}" for seat, hand in enumerate(played.hands)
        )


def _rejected(source: Entry | RoundRecord) -> str:
    return f"rejected {source.clause}" if source.clause else "rejected"


def _entry(entry: Entry, tracker: PositionTracker, labels: list[str]) -> str:
    if isinstance(entry.move, NamedMove):
        line = write_named_move(entry.move)
    else:
        line = write_move(entry.move, tracker.cards_for(entry.seat))
    if entry.seat is not None:
        line = f"{labels[entry.seat]}: {line}"
    if entry.rejected:
        line += f"  {_rejected(entry)}"
    return line if entry.comment is None else f"{line}  # {write_free_text(entry.comment)}"
