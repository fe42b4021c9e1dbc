"""How a round ends. The position alone decides, so there is no count of scouts to keep."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from scout_rules.rules._fast.shapes import winning_shows
from scout_rules.rules.marks import implements

if TYPE_CHECKING:
    from scout_rules.rules.round import Round

Ending: TypeAlias = Literal["END-1", "END-2", "DUO-6"]
ENDINGS: tuple[Ending, ...] = ("END-1", "END-2", "DUO-6")


@implements("END-1", "END-2", "END-4", "DUO-6")
def ending_of(position: Round) -> Ending | None:
    """The clause that ends the round here, once a whole move has been made."""
    hands, owner, turn = position.hands, position.owner, position.turn
    if owner is None:
        return None
    if not hands[owner]:
        return "END-1"
    if len(hands) == 2:
        can_move = position.chips[turn] or winning_shows(hands[turn], position.table)
        return None if can_move else "DUO-6"
    # Any show changes the owner, so the turn is back with them only if all others just scouted.
    return "END-2" if turn == owner else None


@implements("END-3")
def ends_on_emptied_table(position: Round, next_turn: int) -> bool:
    """Whether a set that is scouted to nothing keeps its owner, so that END-2 ends the round."""
    return next_turn == position.owner and position.emptied_table == "ends"
