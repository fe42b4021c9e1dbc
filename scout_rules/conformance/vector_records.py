"""Test vectors: the specification's records, with the state written out after every step."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from scout_rules._arguments import one_of
from scout_rules.clauses.text import examples, stored_records
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot
from scout_rules.formats.steps import Step, walk
from scout_rules.referee.verdicts import verify
from scout_rules.rules.position import READINGS, EmptiedTable

VERSION = 2
"""Raised whenever the vectors change."""


def vectors(emptied_table: EmptiedTable = "ends") -> dict[str, Record]:
    """By file name, without `.json`. Every deal is lawful; `clauses` says what each one shows."""
    reading = one_of("emptied_table", emptied_table, READINGS)
    return {
        name: _completed(record, reading)
        for name, record in _sources()
        if record.emptied_table in (None, reading)
        and not any(played.rejected for played in record.rounds)
        and verify(record, emptied_table=reading).conforms
    }


def _sources() -> Iterator[tuple[str, Record]]:
    numbers: Counter[str] = Counter()
    for example in examples():
        if example.clause:
            numbers[example.clause] += 1
            name = f"{example.clause.lower()}-example-{numbers[example.clause]}"
            yield name, evolve(example.record, name=example.name, clauses=(example.clause,))
    for folder in ("games", "witnesses"):
        yield from stored_records(folder).items()


def _completed(record: Record, reading: EmptiedTable) -> Record:
    rounds: list[RoundRecord] = []
    for step in walk(record, reading):
        source = step.source
        if isinstance(source, Entry):
            entry = evolve(
                source,
                seat=step.before.round.turn if source.seat is None else source.seat,
                clause=step.refusal.clause if step.refusal else None,
                state=_state(step),
            )
            position = step.after.round
            scores = position.scores if position.is_over else None
            rounds[-1] = evolve(rounds[-1], moves=(*rounds[-1].moves, entry), scores=scores)
        else:
            rounds.append(evolve(source, moves=(), state=_state(step)))
    return evolve(record, rounds=tuple(rounds), emptied_table=reading, meta={"vectors": VERSION})


def _state(step: Step) -> Snapshot:
    """The protocol's state, and what each player sees if the example says."""
    claimed = step.source.state
    return evolve(step.after.snapshot(), visible=claimed.visible if claimed else None)
