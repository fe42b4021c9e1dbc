"""What players know.

A player sees their own hand and the table. Of the other hands, the captured piles and the reserve
they know only the sizes. A view holds nothing else, so a bot that is given one cannot cheat.
An onlooker, whose seat is `None`, sees no hand at all.
"""

from __future__ import annotations

from attrs import frozen

from scout_rules._arguments import seat_or_none
from scout_rules.rules._checks.views import check_view
from scout_rules.rules.cards import Cards
from scout_rules.rules.game import Game, round_of, totals_of, winners_of
from scout_rules.rules.marks import implements
from scout_rules.rules.passage import is_game_over
from scout_rules.rules.position import EmptiedTable, Ending
from scout_rules.rules.round import Round
from scout_rules.rules.scoring import breakdown_of
from scout_rules.rules.unchecked import trusted


@frozen(kw_only=True)
class View:
    """A player's own hand and the public facts.

    One that is built by hand, and that no lawful round gives, raises `InvalidPosition`. The fields
    that are not listed here mean what they do in `Round` and `Game`.

    - `seat`: whose view it is, or `None` for an onlooker.
    - `hand`: that player's cards. An onlooker has none.
    - `hand_sizes`: how many cards each player holds.
    - `captured`: how many cards each player has captured. They lie face down.
    - `reserve_size`: how many cards are kept back for round 2.
    - `finished`: the same player's view of each finished round's last position.
    - `first`: the seat that started round 1, or `None` for a round on its own.
    """

    seat: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    table: Cards
    owner: int | None
    turn: int
    captured: tuple[int, ...]
    chips: tuple[int, ...]
    can_scout_and_show: tuple[bool, ...]
    opening: int
    ending: Ending | None
    reserve_size: int
    emptied_table: EmptiedTable
    finished: tuple[View, ...] = ()
    first: int | None = None
    one_two_starts: bool = False
    short_hands: bool = False

    def __attrs_post_init__(self) -> None:
        check_view(self)

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def scores(self) -> tuple[int, ...]:
        """This round's scores. Raises `ValueError` until the round is over."""
        scores = breakdown_of(self.captured, self.chips, self.hand_sizes, self.owner, self.ending)
        return tuple(score.total for score in scores)

    @property
    def totals(self) -> tuple[int, ...]:
        """The sums of the finished rounds' scores."""
        return totals_of([seen.scores for seen in self.finished], self.players)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total; empty until the game is over."""
        return winners_of(self.totals) if is_game_over(self.finished) else ()


@implements("INFO-1")
def visible_hand(position: Round, seat: int | None) -> Cards:
    """A player sees their own hand, with both numbers of each card, and no other."""
    return () if seat is None else position.hands[seat]


@implements("INFO-2")
def view(state: Game | Round, seat: int | None) -> View:
    """What `seat` may see of a game or a round: their own hand, and what is public.

    An onlooker, whose seat is `None`, sees only what is public.
    """
    position = round_of(state)
    seat = seat_or_none("seat", seat, position.players)
    game = state if isinstance(state, Game) else None
    return trusted(
        View,
        seat=seat,
        hand=visible_hand(position, seat),
        hand_sizes=tuple(map(len, position.hands)),
        table=position.table,
        owner=position.owner,
        turn=position.turn,
        captured=tuple(map(len, position.captured)),
        chips=position.chips,
        can_scout_and_show=position.can_scout_and_show,
        opening=position.opening,
        ending=position.ending,
        reserve_size=len(position.reserve),
        emptied_table=position.emptied_table,
        finished=tuple(view(last, seat) for last in game.finished) if game else (),
        first=game.first if game else None,
        one_two_starts=game.one_two_starts if game else False,
        short_hands=game.short_hands if game else False,
    )
