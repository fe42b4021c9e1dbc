"""Which rulings each step of a record is put to, and in what order."""

from collections.abc import Iterable, Iterator, Sequence

from scout_rules.formats.record import Record, Snapshot
from scout_rules.formats.steps import DealStep, MoveStep, Step
from scout_rules.referee.rulings.claims import rule_on_claims
from scout_rules.referee.rulings.deals import rule_on_deal
from scout_rules.referee.rulings.fault import Fault
from scout_rules.referee.rulings.moves import rule_on_move


def judged(steps: Iterable[Step], record: Record) -> Iterator[tuple[Step, Fault | None]]:
    """Each step, with its first fault if it has one. A record has at least one step."""
    made: list[MoveStep] = []  # The legal moves of this round so far.
    for step in steps:
        if isinstance(step, DealStep):
            made = []
        elif not step.refusal:
            made.append(step)
        yield step, next(_faults(step, record, made), None)


def _faults(step: Step, record: Record, made: Sequence[MoveStep]) -> Iterator[Fault]:
    number = int(step.place[1])
    played = record.rounds[number]
    if isinstance(step, DealStep):
        yield from rule_on_deal(step, record)
        is_last_of_round = not played.moves
    else:
        yield from rule_on_move(step, record, made)
        is_last_of_round = step.place[-1] == len(played.moves) - 1
    if step.source.state:
        yield from rule_on_claims((*step.place, "state"), step.source.state, step, made, record)
    if is_last_of_round:
        scores = Snapshot(scores=played.scores)
        yield from rule_on_claims(("rounds", number), scores, step, made, record)
    if is_last_of_round and number == len(record.rounds) - 1:
        result = Snapshot(totals=record.totals, winners=record.winners)
        yield from rule_on_claims((), result, step, made, record)
