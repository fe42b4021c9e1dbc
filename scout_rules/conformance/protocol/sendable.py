"""The checker's promises: which illegal moves it may send to an engine with these features."""

from collections.abc import Collection

from scout_rules.conformance.protocol.requests import Feature, ProtocolMove
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, walk
from scout_rules.rules.moves import (
    Attempt,
    Flip,
    GappedShow,
    MiddleScout,
    Scout,
    ScoutAndShow,
    Show,
)

_NEEDS: dict[type, Feature] = {Flip: "flip", GappedShow: "gapped_show", MiddleScout: "middle_scout"}


def obstacle(step: MoveStep, features: Collection[str], moves_made: int) -> str | None:
    """Why this illegal move may not be sent, or `None` if it may."""
    move, position = step.move, step.before.round
    if feature := lacking_feature(move, step.seat == position.turn, features):
        return f'it needs the feature "{feature}"'
    if position.is_over or (isinstance(move, Flip) and not moves_made):
        return "the protocol does not send it at this point"
    if not _is_within_reach(move, len(position.hands[step.seat]), len(position.table)):
        return "its positions are out of the protocol's range"
    return None


def first_obstacle(record: Record, features: Collection[str]) -> str | None:
    """The same, for any of the record's illegal moves."""
    moves_made = 0
    for step in walk(record):
        if not isinstance(step, MoveStep):
            moves_made = 0
        elif not step.refusal:
            moves_made += 1
        elif reason := obstacle(step, features, moves_made):
            return reason
    return None


def lacking_feature(move: ProtocolMove, is_on_turn: bool, features: Collection[str]) -> str | None:
    needed = _NEEDS.get(type(move))
    if needed and needed not in features:
        return needed
    return None if is_on_turn or "out_of_turn" in features else "out_of_turn"


def _is_within_reach(move: Attempt, hand_size: int, table_size: int) -> bool:
    """Whether no position is more than one past the last lawful one."""
    if isinstance(move, Scout | ScoutAndShow | MiddleScout) and move.at > hand_size + 1:
        return False
    if isinstance(move, Show | ScoutAndShow):
        cards_held = hand_size + 1 if isinstance(move, ScoutAndShow) else hand_size
        return move.start + max(move.count, 1) <= cards_held + 1
    if isinstance(move, GappedShow):
        return move.indices[-1] <= hand_size
    return not isinstance(move, MiddleScout) or 0 < move.index < table_size - 1
