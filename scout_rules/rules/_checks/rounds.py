"""Checks on a position that was built by hand.

They refuse whatever contradicts a clause. They do not search for a game that leads there.
"""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from scout_rules._wording import counted
from scout_rules.rules.cards import DECK, Values, check_distinct, values_of, without, written
from scout_rules.rules.endings import ending_of
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.sets import makes_set
from scout_rules.rules.setup import (
    check_in_deck,
    hand_size,
    is_untouched,
)
from scout_rules.rules.two_players import duo_starting_chips, is_duo

if TYPE_CHECKING:
    from scout_rules.rules.round import Round

# attrs.evolve passes the old out_of_play on, whatever else has changed.
_WORK_IT_OUT = "Pass out_of_play=None to have it worked out"


def check_position(position: Round) -> None:
    _check_cards(position)
    _check_table(position)
    _check_opening(position)
    _check_ending(position)
    if is_duo(position.players):
        _check_duo_chips(position)
    else:
        _check_chips(position)


def _check_cards(position: Round) -> None:
    in_use = [*chain(*position.hands, position.table, *position.captured, position.reserve)]
    check_distinct(in_use)
    check_distinct(position.out_of_play)
    twice = without(position.out_of_play, without(position.out_of_play, in_use))
    if twice:
        raise InvalidPosition(
            "CARD-3",
            f"the card {twice[0]} is in two places: in play, and in out_of_play. {_WORK_IT_OUT}",
        )
    missing = without(DECK, chain(in_use, position.out_of_play))
    if missing:
        raise InvalidPosition(
            "CARD-3",
            f"{written(missing)} is nowhere: not in play, nor in out_of_play. {_WORK_IT_OUT}",
        )
    check_in_deck(in_use, position.players)
    if position.reserve and not (
        is_duo(position.players) and len(position.reserve) == 2 * hand_size(2)
    ):
        raise InvalidPosition("DUO-2", "a reserve is 22 cards, and only two players have one")


def _check_table(position: Round) -> None:
    check_table(values_of(position.table))
    if position.table and position.owner is None:
        raise InvalidPosition("SHOW-4", "the active set has no owner")
    if not position.table and position.owner is not None:
        if position.ending != "END-2":
            raise InvalidPosition("SCOUT-4", "an empty table has no owner")
        if position.emptied_table == "continues":
            raise InvalidPosition("END-3", "under this reading an emptied table ends no round")
    if is_duo(position.players) and position.turn == position.owner:
        raise InvalidPosition("TURN-1", "the turn passes after a show, so the owner is not on turn")


def _check_opening(position: Round) -> None:
    players = position.players
    if position.opening > players:
        raise InvalidPosition("HAND-2", f"only {players} players have an opening choice")
    if position.opening and not is_untouched(position):
        raise InvalidPosition(
            "SETUP-5", "nothing is shown, captured, earned or spent in the opening"
        )


def _check_ending(position: Round) -> None:
    for seat, hand in enumerate(position.hands):
        if not hand and (seat != position.owner or not position.table):
            raise InvalidPosition("END-1", f"seat {seat} has no cards but did not show last")
    due = ending_of(position, position.hands)
    if due is not None and due != position.ending:
        raise InvalidPosition(due, f"this position ends the round, so ending must be {due!r}")
    if position.ending is not None and due is None:
        raise InvalidPosition(position.ending, "this position does not end the round")
    if due == "END-1" and position.owner != (position.turn - 1) % position.players:
        raise InvalidPosition("END-1", "the round ends at once, with the turn at the next seat")


def _check_duo_chips(position: Round) -> None:
    if max(position.chips) > max(duo_starting_chips()):
        raise InvalidPosition("DUO-4", "two players start with 3 Scout chips and never gain one")
    if any(position.can_scout_and_show):
        raise InvalidPosition("DUO-1", "two players have no Scout & Show chip")


def _check_chips(position: Round) -> None:
    if position.owner is not None:
        scouts = (position.turn - position.owner - 1) % position.players
        if position.chips[position.owner] < scouts:
            raise InvalidPosition(
                "SCOUT-3",
                f"the turn has passed {counted(scouts, 'scouting player')} since the last show, "
                f"so the owner holds at least {counted(scouts, 'Scout chip')}",
            )
    for seat, unspent in enumerate(position.can_scout_and_show):
        if not unspent and sum(position.chips) == position.chips[seat]:
            raise InvalidPosition(
                "COMBO-1", f"seat {seat} used Scout & Show, but no other player was paid for it"
            )
    if position.can_scout_and_show.count(False) > sum(position.chips):
        raise InvalidPosition(
            "COMBO-1", "every Scout & Show pays a Scout chip, and too few are held"
        )


def check_table(active: Values) -> None:
    if active and not makes_set(active):
        values = " ".join(map(str, active))
        raise InvalidPosition("SET-3", f"the table holds {values}, which is no set")
