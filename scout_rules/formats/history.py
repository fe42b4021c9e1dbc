"""A record as one player saw it, and a move as they are told it."""

from collections.abc import Sequence

from scout_rules._arguments import seat_or_none
from scout_rules.analysis.narrator import Narrator
from scout_rules.analysis.seen import Seen, in_game, seen_move
from scout_rules.formats.errors import printable
from scout_rules.formats.record import Record, check_record
from scout_rules.formats.steps import MoveStep, lawful_steps
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Attempt
from scout_rules.rules.round import Round
from scout_rules.rules.unchecked import changed
from scout_rules.rules.views import view


def history(record: Record, seat: int | None) -> tuple[Seen, ...]:
    """Each deal and legal move as `seat` saw it, or an onlooker. Raises `RuleError` as `replay`."""
    check_record(record)
    seat = seat_or_none("seat", seat, record.players)
    start = {key: getattr(record, key) for key in ("first", "one_two_starts", "short_hands")}
    found: list[Seen] = []
    for step in lawful_steps(record):
        after = view(step.after.round, seat)
        after = in_game(after, found[-1].view) if found else changed(after, **start)
        if isinstance(step, MoveStep):
            found.append(seen_move(step.before.round, step.move, after))
        else:
            turned = None if seat is None else seat in step.source.flip
            found.append(Seen(view=after, turned=turned))
    return tuple(found)


def move_log(
    state: Game | Round, move: Attempt, seat: int | None, names: Sequence[str] | None = None
) -> tuple[str, ...]:
    """What `seat` is told of a move: a sentence for each effect, and the scores as a round ends.

    Only the mover learns which way up a hand or a scouted card is held (INFO-2). A `seat` of
    `None` is an onlooker. `names` go by seat. Raises `IllegalMove` as `apply` would.
    """
    return tuple(map(printable, Narrator(names, seat).log(state, move)))
