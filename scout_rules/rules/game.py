"""The game.

A game is its rounds, one after another (`passage`). Each player's total is the sum of their scores,
and the highest total wins. A `Game` keeps no moves: only the last position of each finished round.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from attrs import frozen

from scout_rules._arguments import boolean, one_of, ordered, seat_of
from scout_rules._wording import brief
from scout_rules.rules._checks.games import check_deals, check_game
from scout_rules.rules._fast.successor import with_round
from scout_rules.rules.cards import Deal
from scout_rules.rules.cards_like import CardsLike, as_deals, as_hands
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Attempt
from scout_rules.rules.passage import check_next_deal, is_game_over, next_round
from scout_rules.rules.play import take_turn
from scout_rules.rules.position import READINGS, EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import one_two_holder
from scout_rules.rules.unchecked import changed, trusted


@implements("GAME-3")
def totals_of(rounds: Sequence[Sequence[int]], players: int) -> tuple[int, ...]:
    return tuple(sum(scores[seat] for scores in rounds) for seat in range(players))


@implements("GAME-4")
def winners_of(totals: Sequence[int]) -> tuple[int, ...]:
    """Players who tie for the highest total share the win."""
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals))


@frozen(init=False)
class Game:
    """A game at one moment. One that breaks a clause raises `InvalidPosition`.

    - `round`: the round in play, or the last one once the game is over.
    - `finished`: the last position of each finished round, with its `scores` and `breakdown`.
    - `deals`: the deals of the rounds still to come.
    - `first`: the seat that started round 1.
    - `one_two_starts`: whether that seat started because it held the 1/2 card.
    - `short_hands`: whether its deals may have hands of any size.
    """

    round: Round
    finished: tuple[Round, ...]
    deals: tuple[Deal, ...]
    first: int
    one_two_starts: bool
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
                raise TypeError(f"a game is made of Round values, not {brief(position)}")
        self.__attrs_init__(
            round=round,
            finished=tuple(finished),
            deals=as_deals(deals),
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


State = TypeVar("State", Game, Round, Game | Round)
"""A game or a round: what goes in is what comes out."""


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
        dealt = as_deals(deals)
        check_deals(dealt, players, short_hands)
    else:
        raise TypeError("new_game needs either players and a seed, or deals")
    chosen = seat_of("first", first, len(dealt))
    holder = one_two_holder(dealt[0]) if boolean("one_two_starts", one_two_starts) else None
    starter = chosen if holder is None else holder
    reading = one_of("emptied_table", emptied_table, READINGS)
    short_hands = boolean("short_hands", short_hands)
    return trusted(
        Game,
        round=next_round((), dealt[0], starter, reading, short_hands),
        finished=(),
        deals=dealt[1:],
        first=starter,
        one_two_starts=holder is not None,
        short_hands=short_hands,
    )


def new_round(
    hands: Sequence[CardsLike],
    *,
    first: int = 0,
    emptied_table: EmptiedTable = "ends",
    short_hands: bool = False,
) -> Round:
    """A round on its own, at the first opening choice.

    The deal must be a lawful full one, unless `short_hands` allows hands of any size.
    """
    deal, short_hands = as_hands(hands), boolean("short_hands", short_hands)
    check_next_deal((), deal, short_hands)
    starter = seat_of("first", first, len(deal))
    reading = one_of("emptied_table", emptied_table, READINGS)
    return next_round((), deal, starter, reading, short_hands)


def apply(state: State, move: Attempt, seat: int | None = None) -> State:
    """The game or round after the move. Raises `IllegalMove` if the move breaks a clause.

    Give `seat` to check who moves, too. In a game, a finished round rolls into the next.
    """
    if isinstance(state, Game):
        position = take_turn(state.round, move, seat)
        if position.ending is None:
            return with_round(state, position)
        return finish_round(state, position)
    if isinstance(state, Round):
        return take_turn(state, move, seat)
    raise TypeError(f"expected a Game or a Round, not {brief(state)}")


@implements("GAME-1")
def finish_round(game: Game, last: Round) -> Game:
    """After the last round the game is over. After any other, the next one begins."""
    finished = (*game.finished, last)
    if is_game_over(finished):
        return changed(game, round=last, finished=finished)
    position = next_round(finished, game.deals[0], game.first, last.emptied_table, game.short_hands)
    return changed(game, round=position, finished=finished, deals=game.deals[1:])


def round_of(state: Game | Round) -> Round:
    if isinstance(state, Game):
        return state.round
    if isinstance(state, Round):
        return state
    raise TypeError(f"expected a Game or a Round, not {brief(state)}")
