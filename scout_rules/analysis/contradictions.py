"""Whether one step of a history can follow the position before it.

The step is played through the rules, with a stand-in for each hidden card. That must give the very
step that the seat saw.
"""

from attrs import evolve, fields

from scout_rules.analysis.seen import Seen, on_its_own, seen_move
from scout_rules.rules.errors import IllegalMove, InvalidPosition
from scout_rules.rules.game import apply
from scout_rules.rules.hidden_hands import tells_if_stuck
from scout_rules.rules.moves import Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.stand_ins import any_round, hand_that_shows
from scout_rules.rules.unchecked import changed
from scout_rules.rules.views import View, view


def contradiction(reason: str, clause: str = "INFO-2") -> InvalidPosition:
    return InvalidPosition(clause, f"the history does not agree with the view: {reason}")


def difference(one: View | Seen, other: View | Seen) -> str:
    """The names of the fields in which they differ."""
    names = [field.name for field in fields(type(one))]
    return ", ".join(name for name in names if getattr(one, name) != getattr(other, name))


def check_follows(before: View, step: Seen, index: int) -> None:
    if step.mover is None:
        raise contradiction(f"step {index} is a deal, but the round before has not ended", "END-4")
    position, move = _stand_in(before, step), _move_of(step)
    try:
        after = view(apply(position, move, step.mover), before.seat)
    except IllegalMove as refusal:
        raise _does_not_follow(index, refusal.reason, refusal.clause) from None

    claimed = evolve(step, view=on_its_own(step.view))
    if tells_if_stuck(after) and claimed.view.ending in (None, "DUO-6"):
        # The hidden hand decides this, and the stand-ins cannot.
        after = changed(after, ending=claimed.view.ending)
    due = seen_move(position, move, after)
    if due != claimed:
        wrong = difference(due.view, claimed.view) or difference(due, claimed)
        raise _does_not_follow(index, f"the rules give another {wrong}", "INFO-2")


def _does_not_follow(index: int, reason: str, clause: str) -> InvalidPosition:
    return contradiction(f"step {index} cannot follow step {index - 1}: {reason}", clause)


def _move_of(step: Seen) -> Move:
    """The move that was seen. Where the way up is secret, either will do."""
    if step.scouted is None or step.end is None or step.at is None:
        if step.start is not None:
            return Show(step.start, len(step.shown))
        return Flip() if step.turned else Keep()
    flip = bool(step.turned) or step.scouted.turned in step.shown
    if step.start is None:
        return Scout(step.end, flip, step.at)
    return ScoutAndShow(step.end, flip, step.at, step.start, len(step.shown))


def _stand_in(before: View, step: Seen) -> Round:
    """A round that gives this view, in which the player on turn holds what the step shows."""
    size = before.hand_sizes[before.turn]
    return any_round(before, hand_that_shows(step.shown, step.start or 0, size, step.at))
