"""A whole game: one round for each player, with the start passing on. It keeps no moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from attrs import frozen

from scout_rules.rules._checks.arguments import (
    boolean,
    changed,
    draft_of,
    fill,
    one_of,
    ordered,
    seat_of,
    trusted,
)
from scout_rules.rules._checks.games import check_deals, check_game
from scout_rules.rules.cards import CardsLike, as_hands
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Attempt
from scout_rules.rules.play import take_turn
from scout_rules.rules.round import READINGS, EmptiedTable, Round, set_up
from scout_rules.rules.scoring import totals_of, winners_of
from scout_rules.rules.setup import Deal, deals_from_seed, one_two_holder, reserve_after, starter_of


@frozen(init=False)
class Game:
    """A game at one moment. One that breaks a clause raises `InvalidPosition`."""

    round: Round
    """The round in play, or the last one once the game is over."""
    finished: tuple[Round, ...]
    """The last position of each finished round, with its `scores` and `breakdown`."""
    deals: tuple[Deal, ...]
    """The deals of the rounds still to come."""
    first: int
    """The seat that started round 1."""
    one_two_starts: bool
    """Whether that seat started because it held the 1/2 card."""
    short_hands: bool

    def __init__(
        self,
        round: Round,
        *,
        finished: Sequence[Round] = (),
        deals: Sequence[Sequence[CardsLike]] = (),
        first: int = 0,
        one_two_starts: bool = False,
        short_hands: bool = False,
    ) -> None:
        for position in (round, *ordered("finished", finished)):
            if not isinstance(position, Round):
                raise TypeError(f"a game is made of Round values, not {position!r}")
        fill(
            self,
            round=round,
            finished=tuple(finished),
            deals=_as_deals(deals),
            first=seat_of("first", first, round.players),
            one_two_starts=boolean("one_two_starts", one_two_starts),
            short_hands=boolean("short_hands", short_hands),
        )
        check_game(self)

    @property
    def players(self) -> int:
        return self.round.players

    @property
    def turn(self) -> int:
        return self.round.turn

    @property
    def is_over(self) -> bool:
        return self.round.ending is not None

    @property
    def totals(self) -> tuple[int, ...]:
        """The sums of the finished rounds' scores."""
        return totals_of([position.scores for position in self.finished], self.players)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total; empty until the game is over."""
        return winners_of(self.totals) if self.is_over else ()


State = TypeVar("State", Game, Round)


@implements("SETUP-6")
def new_game(
    players: int | None = None,
    seed: int | None = None,
    *,
    deals: Sequence[Sequence[CardsLike]] | None = None,
    first: int = 0,
    one_two_starts: bool = False,
    emptied_table: EmptiedTable = "ends",
    short_hands: bool = False,
) -> Game:
    """A game at its first opening choice, from `players` and `seed` or from your own `deals`.

    Seat `first` starts. With `one_two_starts`, the holder of the 1/2 card does, if there is one.
    `short_hands` allows your deals to have hands of any size.
    """
    if deals is None and players is not None and seed is not None:
        dealt = deals_from_seed(players, seed)
    elif deals is not None and seed is None:
        dealt = _as_deals(deals)
        check_deals(dealt, players, short_hands)
    else:
        raise TypeError("new_game needs either players and a seed, or deals")
    opening, chosen = dealt[0], seat_of("first", first, len(dealt))
    holder = one_two_holder(opening) if boolean("one_two_starts", one_two_starts) else None
    starter = chosen if holder is None else holder
    reserve = reserve_after(opening) if len(opening) == 2 and not short_hands else ()
    return trusted(
        Game,
        round=set_up(opening, starter, one_of("emptied_table", emptied_table, READINGS), reserve),
        finished=(),
        deals=dealt[1:],
        first=starter,
        one_two_starts=holder is not None,
        short_hands=boolean("short_hands", short_hands),
    )


def apply(state: State, move: Attempt, seat: int | None = None) -> State:
    """The game or round after the move. Raises `IllegalMove` if the move breaks a clause.

    Give `seat` to check who moves, too. In a game, a finished round rolls into the next.
    """
    if isinstance(state, Game):
        position = take_turn(state.round, move, seat)
        if position.ending is None:
            return _with_round(state, position)
        return _finish_round(state, position)
    if isinstance(state, Round):
        return take_turn(state, move, seat)
    raise TypeError(f"expected a Game or a Round, not {state!r}")


_Draft = draft_of(Game)


def _with_round(game: Game, position: Round) -> Game:
    draft = _Draft()
    draft.round, draft.finished, draft.deals = position, game.finished, game.deals
    draft.first, draft.one_two_starts = game.first, game.one_two_starts
    draft.short_hands = game.short_hands
    draft.__class__ = Game
    return draft  # type: ignore[no-any-return]


@implements("GAME-1")
def _finish_round(game: Game, last_position: Round) -> Game:
    finished = (*game.finished, last_position)
    if not game.deals:
        return changed(game, round=last_position, finished=finished)
    first = starter_of(game.first, len(finished), game.players)
    position = set_up(game.deals[0], first, last_position.emptied_table)
    return changed(game, round=position, finished=finished, deals=game.deals[1:])


def _as_deals(deals: Sequence[Sequence[CardsLike]]) -> tuple[Deal, ...]:
    return tuple(map(as_hands, ordered("deals", deals)))


def round_of(state: Game | Round) -> Round:
    if isinstance(state, Game):
        return state.round
    if isinstance(state, Round):
        return state
    raise TypeError(f"expected a Game or a Round, not {state!r}")
