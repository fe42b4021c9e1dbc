"""A record as one player saw it."""

from attrs import evolve, frozen

from scout_rules.formats.record import Entry, Record, check_record
from scout_rules.formats.steps import Step, lawful_steps
from scout_rules.rules._checks.arguments import seat_of
from scout_rules.rules._fast.construction import changed
from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Scout, ScoutAndShow, Show
from scout_rules.rules.position import End
from scout_rules.rules.scout import split
from scout_rules.rules.views import View, view


@frozen(kw_only=True)
class Seen:
    """A deal or a move, as far as one player could see it."""

    view: View
    """The position afterwards."""
    mover: int | None = None
    """Who moved; `None` for a deal."""
    turned: bool | None = None
    """Whether the player turned their own hand, or the card that they scouted."""
    scouted: Card | None = None
    """As it lay on the table."""
    end: End | None = None
    at: int | None = None
    shown: Cards = ()
    start: int | None = None


@implements("INFO-1", "INFO-2")
def history(record: Record, seat: int) -> tuple[Seen, ...]:
    """Each deal and legal move as `seat` saw it. An illegal move raises its `RuleError`."""
    check_record(record)
    seat = seat_of("seat", seat, record.players)
    found: list[Seen] = []
    finished: tuple[View, ...] = ()
    for step in lawful_steps(record):
        seen = view(step.after.round, seat)
        if seen.is_over:
            finished += (seen,)
        seen = changed(
            seen,
            finished=finished,
            first=record.first,
            one_two_starts=record.one_two_starts,
            short_hands=record.short_hands,
        )
        found.append(_seen(step, seen))
    return tuple(found)


@implements("INFO-2")
def _seen(step: Step, after: View) -> Seen:
    if not isinstance(step.source, Entry):
        return Seen(view=after, turned=after.seat in step.source.flip)
    move, before = step.source.move, step.before.round
    seen = Seen(view=after, mover=before.turn)
    if isinstance(move, Scout | ScoutAndShow):
        seen = evolve(
            seen,
            scouted=split(before.table, move.end)[0],
            end=move.end if len(before.table) > 1 else "left",
            at=move.at,
            turned=move.flip if before.turn == after.seat else None,
        )
    if isinstance(move, Show | ScoutAndShow):
        seen = evolve(seen, shown=after.table, start=move.start)
    return seen
