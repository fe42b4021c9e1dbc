"""A round at one moment: where all 45 cards are, who holds which chips, and who moves."""

from collections.abc import Sequence
from itertools import chain

from attrs import frozen

from scout_rules._arguments import boolean, by_seat, natural, one_of, seat_of, seat_or_none
from scout_rules.rules._checks.rounds import check_position
from scout_rules.rules._fast.stored import StoresPlayers
from scout_rules.rules.cards import DECK, Cards, pile, without
from scout_rules.rules.cards_like import CardsLike, as_cards, as_hands
from scout_rules.rules.position import ENDINGS, READINGS, EmptiedTable, Ending
from scout_rules.rules.scoring import Score, breakdown_of
from scout_rules.rules.setup import check_players, starting_chips, starting_scout_and_show


@frozen(init=False, getstate_setstate=False)
class Round(StoresPlayers):
    """A position in a round. Tuples go by seat, and cards from left to right.

    Build one by hand from `Card` values or `(up, down)` pairs. Chips default to those of a new
    round, and cards that you place nowhere are out of play. A position that breaks a clause raises
    `InvalidPosition`.

    - `hands`: each player's cards.
    - `table`: the active set.
    - `owner`: the seat that showed it. `None` on an empty table, unless END-3 ended the round.
    - `turn`: the seat that moves next.
    - `captured`: each player's face-down cards, kept in deck order with the low number up.
    - `chips`: each player's Scout chips.
    - `can_scout_and_show`: who still holds the Scout & Show chip.
    - `opening`: how many players have yet to choose between `Keep` and `Flip`.
    - `ending`: the clause that ended the round, or `None` while it goes on.
    - `reserve`: the cards that two players keep back for round 2.
    - `out_of_play`: all other cards. With `attrs.evolve`, pass `None` to have them worked out.
    - `emptied_table`: the reading of END-3.
    """

    hands: tuple[Cards, ...]
    table: Cards
    owner: int | None
    turn: int
    captured: tuple[Cards, ...]
    chips: tuple[int, ...]
    can_scout_and_show: tuple[bool, ...]
    opening: int
    ending: Ending | None
    reserve: Cards
    out_of_play: Cards
    emptied_table: EmptiedTable

    def __init__(
        self,
        hands: Sequence[CardsLike],
        *,
        table: CardsLike = (),
        owner: int | None = None,
        turn: int = 0,
        captured: Sequence[CardsLike] | None = None,
        chips: Sequence[int] | None = None,
        can_scout_and_show: Sequence[bool] | None = None,
        opening: int = 0,
        ending: Ending | None = None,
        reserve: CardsLike = (),
        out_of_play: CardsLike | None = None,
        emptied_table: EmptiedTable = "ends",
    ) -> None:
        held, active, set_aside = as_hands(hands), as_cards(table), pile(as_cards(reserve))
        players = check_players(len(held))
        piles = ((),) * players if captured is None else as_hands(captured)
        if chips is None:
            chips = starting_chips(players)
        if can_scout_and_show is None:
            can_scout_and_show = starting_scout_and_show(players)
        if out_of_play is None:
            out_of_play = without(DECK, chain(*held, active, *piles, set_aside))
        self.__attrs_init__(
            hands=held,
            table=active,
            owner=seat_or_none("owner", owner, players),
            turn=seat_of("turn", turn, players),
            captured=by_seat("captured", piles, lambda _, cards: pile(cards), players),
            chips=by_seat("chips", chips, natural, players),
            can_scout_and_show=by_seat("can_scout_and_show", can_scout_and_show, boolean, players),
            opening=natural("opening", opening),
            ending=one_of("ending", ending, (None, *ENDINGS)),
            reserve=set_aside,
            out_of_play=pile(as_cards(out_of_play)),
            emptied_table=one_of("emptied_table", emptied_table, READINGS),
        )
        check_position(self)

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def breakdown(self) -> tuple[Score, ...]:
        """How each score comes about. Raises `ValueError` until the round is over."""
        captured, hand_sizes = tuple(map(len, self.captured)), tuple(map(len, self.hands))
        return breakdown_of(captured, self.chips, hand_sizes, self.owner, self.ending)

    @property
    def scores(self) -> tuple[int, ...]:
        """This round's scores. Raises `ValueError` until the round is over."""
        return tuple(score.total for score in self.breakdown)


def in_play(position: Round) -> Cards:
    """The cards that were dealt, wherever they lie now."""
    return pile(chain(*position.hands, position.table, *position.captured))
