"""The next position, built without the checks that one made by hand needs."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from scout_rules.rules.cards import Cards
from scout_rules.rules.round import Round
from scout_rules.rules.unchecked import draft_of

AnyGame = TypeVar("AnyGame")

_Draft = draft_of(Round)
_set = object.__setattr__


def successor(
    position: Round,
    hand: Cards,
    table: Cards,
    owner: int | None,
    captured: tuple[Cards, ...],
    chips: tuple[int, ...],
    turn: int,
) -> Round:
    """`attrs.evolve(position, ...)`, many times faster. `hand` is that of the player on turn."""
    hands = [*position.hands]
    hands[position.turn] = hand
    draft = _Draft()
    draft.players = position.players
    draft.hands = tuple(hands)
    draft.table = table
    draft.owner = owner
    draft.turn = turn
    draft.captured = captured
    draft.chips = chips
    draft.can_scout_and_show = position.can_scout_and_show
    draft.opening = position.opening
    draft.ending = position.ending
    draft.reserve = position.reserve
    draft.out_of_play = position.out_of_play
    draft.emptied_table = position.emptied_table
    draft.__class__ = Round
    return draft  # type: ignore[no-any-return]


def amended(position: Round, **changes: object) -> Round:
    """`attrs.evolve(position, **changes)`, many times faster, for any fields but the hands."""
    hand, turn = position.hands[position.turn], position.turn
    copy = successor(
        position, hand, position.table, position.owner, position.captured, position.chips, turn
    )
    for name, content in changes.items():
        _set(copy, name, content)
    return copy


def round_setter(kind: type[AnyGame]) -> Callable[[AnyGame, Round], AnyGame]:
    """Makes `attrs.evolve(game, round=position)`, many times faster, for the class of games."""
    draft_game = draft_of(cast(Any, kind))

    def with_round(game: Any, position: Round) -> AnyGame:
        draft = draft_game()
        draft.round = position
        draft.finished = game.finished
        draft.deals = game.deals
        draft.first = game.first
        draft.one_two_starts = game.one_two_starts
        draft.short_hands = game.short_hands
        draft.__class__ = kind
        return draft  # type: ignore[no-any-return]

    return with_round
