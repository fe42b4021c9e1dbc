"""The next position, built without the checks that one made by hand needs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from scout_rules.rules.cards import Cards
from scout_rules.rules.position import Ending
from scout_rules.rules.round import Round
from scout_rules.rules.unchecked import DRAFTS

if TYPE_CHECKING:
    from scout_rules.rules.game import Game

SAME: Any = object()
_Draft = DRAFTS[Round]


def successor(
    position: Round,
    hand: Cards = SAME,
    table: Cards = SAME,
    owner: int | None = SAME,
    turn: int = SAME,
    captured: tuple[Cards, ...] = SAME,
    chips: tuple[int, ...] = SAME,
    can_scout_and_show: tuple[bool, ...] = SAME,
    opening: int = SAME,
    ending: Ending | None = SAME,
) -> Round:
    """`attrs.evolve(position, ...)`, many times faster. `hand` is that of the player on turn."""
    draft = _Draft()
    if hand is SAME:
        draft.hands = position.hands
    else:
        hands = [*position.hands]
        hands[position.turn] = hand
        draft.hands = tuple(hands)
    draft.table = position.table if table is SAME else table
    draft.owner = position.owner if owner is SAME else owner
    draft.turn = position.turn if turn is SAME else turn
    draft.captured = position.captured if captured is SAME else captured
    draft.chips = position.chips if chips is SAME else chips
    draft.can_scout_and_show = (
        position.can_scout_and_show if can_scout_and_show is SAME else can_scout_and_show
    )
    draft.opening = position.opening if opening is SAME else opening
    draft.ending = position.ending if ending is SAME else ending
    draft.players = position.players
    draft.reserve = position.reserve
    draft.out_of_play = position.out_of_play
    draft.emptied_table = position.emptied_table
    draft.__class__ = Round
    return draft  # type: ignore[no-any-return]


def with_round(game: Game, position: Round) -> Game:
    """`attrs.evolve(game, round=position)`, many times faster."""
    kind = type(game)
    draft = DRAFTS[kind]()
    draft.round = position
    draft.finished = game.finished
    draft.deals = game.deals
    draft.first = game.first
    draft.one_two_starts = game.one_two_starts
    draft.short_hands = game.short_hands
    draft.__class__ = kind
    return draft  # type: ignore[no-any-return]
