"""Scout & Show.

Once in a round, a player may scout and then show at once, as one turn. The show is compulsory, and
is measured against what the scout has left. For the end of the round, the turn counts as a show.
"""

from scout_rules.rules import refusals
from scout_rules.rules._fast.successor import successor
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Scout, ScoutAndShow
from scout_rules.rules.position import Position, replaced
from scout_rules.rules.round import Round
from scout_rules.rules.scout import scout
from scout_rules.rules.show import show
from scout_rules.rules.two_players import has_scout_and_show


@implements("COMBO-1", "COMBO-3")
def scout_and_show(position: Round, move: ScoutAndShow) -> Round:
    """A whole scout, then an ordinary show. If the show is refused, so is the whole move."""
    if not has_scout_and_show(position.players):
        raise refusals.no_scout_and_show_for_two()
    if not holds_scout_and_show_chip(position):
        raise refusals.scout_and_show_spent()

    return show(half_way(position, move), move)


@implements("COMBO-2")
def holds_scout_and_show_chip(position: Position) -> bool:
    return position.can_scout_and_show[position.turn]


@implements("COMBO-2")
def scout_and_show_chip_spent(position: Position) -> tuple[bool, ...]:
    return replaced(position.can_scout_and_show, position.turn, False)


@implements("COMBO-4")
def half_way(position: Round, move: Scout | ScoutAndShow) -> Round:
    """After the scout the turn does not pass, so the scout cannot end the round."""
    return successor(
        scout(position, move),
        turn=position.turn,
        can_scout_and_show=scout_and_show_chip_spent(position),
    )
