"""From one view to another, and from a view to a round. Nothing here is checked."""

from typing import Protocol

from scout_rules.rules.cards import Cards
from scout_rules.rules.round import Round
from scout_rules.rules.unchecked import changed, trusted
from scout_rules.rules.views import View


class GameOptions(Protocol):
    """How a game was started. A `Game` and a record both say."""

    @property
    def first(self) -> int: ...
    @property
    def one_two_starts(self) -> bool: ...
    @property
    def short_hands(self) -> bool: ...


def in_game(of_round: View, earlier: tuple[View, ...], game: GameOptions) -> View:
    """The view of a round as part of a game. Unlike a `Game`, it does not roll into the next."""
    return changed(
        of_round,
        finished=(*earlier, of_round) if of_round.is_over else earlier,
        first=game.first,
        one_two_starts=game.one_two_starts,
        short_hands=game.short_hands,
    )


def on_its_own(of_game: View) -> View:
    """The view of the round alone, without the game around it."""
    return changed(of_game, finished=(), first=None, one_two_starts=False, short_hands=False)


def round_behind(
    public: View,
    hands: tuple[Cards, ...],
    captured: tuple[Cards, ...],
    reserve: Cards,
    out_of_play: Cards,
) -> Round:
    """The round that has these cards in the places that the view hides."""
    return trusted(
        Round,
        hands=hands,
        table=public.table,
        owner=public.owner,
        turn=public.turn,
        captured=captured,
        chips=public.chips,
        can_scout_and_show=public.can_scout_and_show,
        opening=public.opening,
        ending=public.ending,
        reserve=reserve,
        out_of_play=out_of_play,
        emptied_table=public.emptied_table,
    )
