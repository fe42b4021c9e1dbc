"""What one player may see of a position. A view holds nothing else, so a bot cannot cheat."""

from __future__ import annotations

from attrs import frozen

from scout_rules.rules._checks.arguments import (
    boolean,
    by_seat,
    fill,
    natural,
    one_of,
    ordered,
    seat_of,
    trusted,
)
from scout_rules.rules.cards import Cards, as_cards
from scout_rules.rules.endings import ENDINGS, Ending
from scout_rules.rules.game import Game, round_of
from scout_rules.rules.marks import implements
from scout_rules.rules.round import READINGS, EmptiedTable, Round
from scout_rules.rules.scoring import breakdown_of, totals_of
from scout_rules.rules.setup import check_players


@frozen(kw_only=True)
class View:
    """A player's own hand and the public facts. Fields mean what they do in `Round` and `Game`.

    One that is built by hand, and that no lawful round gives, raises `InvalidPosition`.
    """

    seat: int
    hand: Cards
    hand_sizes: tuple[int, ...]
    table: Cards
    owner: int | None
    turn: int
    captured: tuple[int, ...]
    """Counts: the cards lie face down."""
    chips: tuple[int, ...]
    can_scout_and_show: tuple[bool, ...]
    opening: int
    ending: Ending | None
    reserve_size: int
    emptied_table: EmptiedTable
    finished: tuple[View, ...] = ()
    """The same player's view of each finished round's last position."""
    first: int | None = None
    """The seat that started round 1; `None` for a round on its own."""
    one_two_starts: bool = False
    short_hands: bool = False

    def __attrs_post_init__(self) -> None:
        # Here, because the check samples, and sampling needs this class.
        from scout_rules.rules._checks.views import check_view

        players = check_players(len(ordered("hand_sizes", self.hand_sizes)))
        for earlier in ordered("finished", self.finished):
            if not isinstance(earlier, View):
                raise TypeError(f"finished must hold View values, not {earlier!r}")
        fill(
            self,
            seat=seat_of("seat", self.seat, players),
            hand=as_cards(self.hand),
            hand_sizes=by_seat("hand_sizes", self.hand_sizes, natural, players),
            table=as_cards(self.table),
            owner=None if self.owner is None else seat_of("owner", self.owner, players),
            turn=seat_of("turn", self.turn, players),
            captured=by_seat("captured", self.captured, natural, players),
            chips=by_seat("chips", self.chips, natural, players),
            can_scout_and_show=by_seat(
                "can_scout_and_show", self.can_scout_and_show, boolean, players
            ),
            opening=natural("opening", self.opening),
            ending=one_of("ending", self.ending, (None, *ENDINGS)),
            reserve_size=natural("reserve_size", self.reserve_size),
            emptied_table=one_of("emptied_table", self.emptied_table, READINGS),
            finished=tuple(self.finished),
            first=None if self.first is None else seat_of("first", self.first, players),
            one_two_starts=boolean("one_two_starts", self.one_two_starts),
            short_hands=boolean("short_hands", self.short_hands),
        )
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


@implements("INFO-1", "INFO-2")
def view(state: Game | Round, seat: int) -> View:
    """What `seat` may see of a game or a round."""
    position = round_of(state)
    seat = seat_of("seat", seat, position.players)
    game = state if isinstance(state, Game) else None
    return trusted(
        View,
        seat=seat,
        hand=position.hands[seat],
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
