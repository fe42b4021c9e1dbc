"""The checker's promises: which illegal moves it may send to an engine with these features."""

from collections.abc import Collection

from scout_rules.formats.record import Entry
from scout_rules.formats.steps import Step
from scout_rules.rules.moves import Flip, GappedShow, MiddleScout, Scout, ScoutAndShow, Show

_FEATURES = {Flip: "flip", GappedShow: "gapped_show", MiddleScout: "middle_scout"}


def obstacle(step: Step, features: Collection[str], moves_made: int) -> str | None:
    """Why this illegal move may not be sent, or `None` if it may."""
    assert isinstance(step.source, Entry)
    move, position = step.source.move, step.before.round
    seat = position.turn if step.source.seat is None else step.source.seat
    needed = [_FEATURES.get(type(move)), "out_of_turn" if seat != position.turn else None]
    for feature in filter(None, needed):
        if feature not in features:
            return f'it needs the feature "{feature}"'
    if position.is_over or (isinstance(move, Flip) and not moves_made):
        return "the protocol does not send it at this point"
    size = len(position.hands[seat])
    is_far = isinstance(move, Scout | ScoutAndShow | MiddleScout) and move.at > size + 1
    if isinstance(move, Show | ScoutAndShow):
        is_far |= move.start + max(move.count, 1) > size + 1 + isinstance(move, ScoutAndShow)
    is_far |= isinstance(move, GappedShow) and move.indices[-1] > size
    is_far |= isinstance(move, MiddleScout) and not 0 < move.index < len(position.table) - 1
    return "its positions are out of the protocol's range" if is_far else None
