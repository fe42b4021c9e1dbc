"""A record as one player saw it."""

from scout_rules._arguments import seat_or_none
from scout_rules.analysis.seen import Seen, seen_move
from scout_rules.analysis.views import in_game
from scout_rules.formats.record import Record, check_record
from scout_rules.formats.steps import MoveStep, lawful_steps
from scout_rules.rules.views import View, view


def history(record: Record, seat: int | None) -> tuple[Seen, ...]:
    """Each deal and legal move as `seat` saw it, or an onlooker. Raises `RuleError` as `replay`."""
    check_record(record)
    seat = seat_or_none("seat", seat, record.players)
    found: list[Seen] = []
    finished: tuple[View, ...] = ()
    for step in lawful_steps(record):
        after = in_game(view(step.after.round, seat), finished, record)
        finished = after.finished
        if isinstance(step, MoveStep):
            found.append(seen_move(step.before.round, step.move, after))
        else:
            turned = None if seat is None else seat in step.source.flip
            found.append(Seen(view=after, turned=turned))
    return tuple(found)
