"""One move as one seat saw it. A list of these is all that a player can remember."""

from attrs import frozen

from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.game import Game, apply, round_of
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import Attempt, Flip, Keep, Scout, ScoutAndShow, Show
from scout_rules.rules.position import End
from scout_rules.rules.round import Round
from scout_rules.rules.scout import split
from scout_rules.rules.unchecked import changed
from scout_rules.rules.views import View, view


# The samplers look up the same long history again and again, so each step is hashed only once.
@frozen(kw_only=True, cache_hash=True)
class Seen:
    """A deal or a move, as far as one player could see it.

    - `view`: the position afterwards. If the move ends a round, it is that round's last position.
    - `mover`: who moved, or `None` for a deal with its opening choices.
    - `turned`: whether the player turned their own hand, or the card that they scouted. It is
      `None` for a show, and for another player's move.
    - `scouted`, `end`, `at`: the scouted card as it lay on the table, the end that it came from,
      and its position in the hand.
    - `shown`, `start`: the cards shown, and the position in the hand of the first.
    """

    view: View
    mover: int | None = None
    turned: bool | None = None
    scouted: Card | None = None
    end: End | None = None
    at: int | None = None
    shown: Cards = ()
    start: int | None = None


def seen(state: Game | Round, move: Attempt, seat: int | None) -> Seen:
    """What `seat`, or for `None` an onlooker, sees of the move. Refuses what `apply` refuses."""
    before = round_of(state)
    after = view(apply(before, move), seat)
    if isinstance(state, Game):
        after = in_game(after, view(state, seat))
    return seen_move(before, move, after)


def in_game(of_round: View, earlier: View) -> View:
    """The view of a round, in the game of an earlier view. It does not roll into the next round."""
    return changed(
        of_round,
        finished=(*earlier.finished, of_round) if of_round.is_over else earlier.finished,
        first=earlier.first,
        one_two_starts=earlier.one_two_starts,
        short_hands=earlier.short_hands,
    )


def on_its_own(of_game: View) -> View:
    """The view of the round alone, without the game around it."""
    return changed(of_game, finished=(), first=None, one_two_starts=False, short_hands=False)


@implements("INFO-2")
def seen_move(before: Round, move: Attempt, after: View) -> Seen:
    """All of a move is public, but for which way up a hand or a scouted card is held."""
    scout = move if isinstance(move, Scout | ScoutAndShow) else None
    show = move if isinstance(move, Show | ScoutAndShow) else None
    scouted, end = _taken(before.table, scout.end) if scout else (None, None)
    return Seen(
        view=after,
        mover=before.turn,
        turned=_turned(move) if before.turn == after.seat else None,
        scouted=scouted,
        end=end,
        at=scout.at if scout else None,
        shown=after.table if show else (),
        start=show.start if show else None,
    )


def _taken(table: Cards, end: End) -> tuple[Card, End]:
    """A lone card is at both ends, and nobody can see which of them the player meant."""
    card, rest = split(table, end)
    return card, end if rest else "left"


def _turned(move: Attempt) -> bool | None:
    if isinstance(move, Keep | Flip):
        return isinstance(move, Flip)
    return move.flip if isinstance(move, Scout | ScoutAndShow) else None


def captured_by(step: Seen, table: Cards) -> Cards:
    """The cards that this move captures, if `table` is the active set before it."""
    if not step.shown:
        return ()
    return split(table, step.end)[1] if step.end else table
