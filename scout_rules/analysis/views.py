"""From one view to another. Nothing here is checked."""

from typing import Protocol

from scout_rules.rules.unchecked import changed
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
