"""One move in a round.

The player on turn does exactly one thing, and then the round may end. Every action has the same
shape: it refuses what its clauses forbid, in the order that spec/moves.md gives, and then builds
the next position from what they say.
"""

from scout_rules._arguments import seat_of
from scout_rules._wording import brief
from scout_rules.rules import refusals
from scout_rules.rules._fast.successor import successor
from scout_rules.rules.endings import ending_of, has_ended
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import (
    Attempt,
    Flip,
    GappedShow,
    Keep,
    MiddleScout,
    Scout,
    ScoutAndShow,
    Show,
)
from scout_rules.rules.opening import choose
from scout_rules.rules.round import Round
from scout_rules.rules.scout import scout
from scout_rules.rules.scout_and_show import scout_and_show
from scout_rules.rules.show import show
from scout_rules.rules.turns import is_on_turn, is_opening
from scout_rules.rules.two_players import can_pay_for_scout


@implements("TURN-2")
def take_turn(position: Round, move: Attempt, seat: int | None = None) -> Round:
    """A turn is one action: show, scout, or Scout & Show. Give `seat` to check who moves."""
    if has_ended(position):
        raise refusals.round_is_over()
    if seat is not None and not is_on_turn(position, seat_of("seat", seat, position.players)):
        raise refusals.out_of_turn(position.turn, seat)

    if type(move) is Scout:
        position = scout(position, move)
    elif type(move) is Show:
        position = show(position, move)
    elif type(move) is ScoutAndShow:
        position = scout_and_show(position, move)
    elif type(move) is Keep or type(move) is Flip:
        return choose(position, move)
    else:
        raise _never_legal(position, move)

    ending = ending_of(position, position.hands)
    return position if ending is None else successor(position, ending=ending)


def _never_legal(position: Round, move: object) -> Exception:
    if not isinstance(move, GappedShow | MiddleScout):
        return TypeError(
            f"a move must be Keep, Flip, Show, Scout or ScoutAndShow, not {brief(move)}"
        )
    if is_opening(position):
        return refusals.still_opening()
    if isinstance(move, GappedShow):
        return refusals.gap_in_set()
    if not can_pay_for_scout(position):
        return refusals.no_scout_chip()
    return refusals.not_from_an_end()
