"""The next position, built without the checks that one made by hand needs."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from scout_rules.rules._fast.construction import draft_of
from scout_rules.rules.cards import Cards
from scout_rules.rules.position import Ending
from scout_rules.rules.round import Round

AnyGame = TypeVar("AnyGame")

_Draft = draft_of(Round)


def successor(
    position: Round,
    hands: tuple[Cards, ...],
    table: Cards,
    owner: int | None,
    turn: int,
    captured: tuple[Cards, ...] | None = None,
    chips: tuple[int, ...] | None = None,
    can_scout_and_show: tuple[bool, ...] | None = None,
    opening: int | None = None,
) -> Round:
    """`attrs.evolve(position, ...)`, many times faster. What is not given stays."""
    draft = _Draft()
    draft.players = position.players
    draft.hands = hands
    draft.table = table
    draft.owner = owner
    draft.turn = turn
    draft.captured = position.captured if captured is None else captured
    draft.chips = position.chips if chips is None else chips
    draft.can_scout_and_show = (
        position.can_scout_and_show if can_scout_and_show is None else can_scout_and_show
    )
    draft.opening = position.opening if opening is None else opening
    draft.ending = position.ending
    draft.reserve = position.reserve
    draft.out_of_play = position.out_of_play
    draft.emptied_table = position.emptied_table
    draft.__class__ = Round
    return draft  # type: ignore[no-any-return]


def ended(position: Round, ending: Ending) -> Round:
    """`attrs.evolve(position, ending=ending)`, many times faster."""
    last = successor(position, position.hands, position.table, position.owner, position.turn)
    object.__setattr__(last, "ending", ending)
    return last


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
