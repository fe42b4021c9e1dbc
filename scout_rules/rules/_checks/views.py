"""Checks on a view that was built by hand: some lawful round must give it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scout_rules._arguments import boolean, by_seat, natural, one_of, ordered, seat_of, seat_or_none
from scout_rules.rules._checks.rounds import check_table
from scout_rules.rules.cards import values_of
from scout_rules.rules.cards_like import as_cards
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.passage import rounds_in_game
from scout_rules.rules.position import ENDINGS, READINGS
from scout_rules.rules.setup import check_players
from scout_rules.rules.stand_ins import lawful_round
from scout_rules.rules.unchecked import changed, fill

if TYPE_CHECKING:
    from scout_rules.rules.views import View


def check_view(seen: View) -> None:
    _convert_fields(seen)
    _check_round(seen)
    _check_game(seen)


def _convert_fields(seen: View) -> None:
    players = check_players(len(ordered("hand_sizes", seen.hand_sizes)))
    for earlier in ordered("finished", seen.finished):
        if not isinstance(earlier, type(seen)):
            raise TypeError(f"finished must hold View values, not {earlier!r}")
    fill(
        seen,
        seat=seat_or_none("seat", seen.seat, players),
        hand=as_cards(seen.hand),
        hand_sizes=by_seat("hand_sizes", seen.hand_sizes, natural, players),
        table=as_cards(seen.table),
        owner=seat_or_none("owner", seen.owner, players),
        turn=seat_of("turn", seen.turn, players),
        captured=by_seat("captured", seen.captured, natural, players),
        chips=by_seat("chips", seen.chips, natural, players),
        can_scout_and_show=by_seat("can_scout_and_show", seen.can_scout_and_show, boolean, players),
        opening=natural("opening", seen.opening),
        ending=one_of("ending", seen.ending, (None, *ENDINGS)),
        reserve_size=natural("reserve_size", seen.reserve_size),
        emptied_table=one_of("emptied_table", seen.emptied_table, READINGS),
        finished=tuple(seen.finished),
        first=seat_or_none("first", seen.first, players),
        one_two_starts=boolean("one_two_starts", seen.one_two_starts),
        short_hands=boolean("short_hands", seen.short_hands),
    )


def _check_round(seen: View) -> None:
    """Put cards in the hidden places, and let `Round` judge the result."""
    if seen.seat is None and seen.hand:
        raise InvalidPosition("INFO-1", "an onlooker sees no hand")
    if seen.seat is not None and len(seen.hand) != seen.hand_sizes[seen.seat]:
        raise ValueError(f"hand_sizes must count the {len(seen.hand)} cards of the view's hand")
    check_table(values_of(seen.table))
    lawful_round(seen)


def _check_game(seen: View) -> None:
    alone = _alone(seen)
    if seen.first is None and seen != alone:
        raise ValueError("the view of a game needs first, the seat that started round 1")
    if len(seen.finished) + (not seen.is_over) > rounds_in_game(seen.players):
        raise InvalidPosition("GAME-1", f"a game has {seen.players} rounds")
    if seen != alone and seen.is_over and seen.finished[-1:] != (alone,):
        raise InvalidPosition("GAME-1", "a round that is over is the last finished one")
    for earlier in seen.finished:
        if not earlier.is_over or earlier != _alone(earlier) or _place(earlier) != _place(seen):
            raise ValueError(
                "finished must hold the same seat's view of each finished round, on its own"
            )


def _alone(seen: View) -> View:
    return changed(seen, finished=(), first=None, one_two_starts=False, short_hands=False)


def _place(seen: View) -> tuple[int | None, int, str]:
    return seen.seat, seen.players, seen.emptied_table
