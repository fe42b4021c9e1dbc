"""Checks on a view that was built by hand: some lawful round must give it."""

from scout_rules.analysis.sampling import sample_round
from scout_rules.rules._checks.arguments import changed
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.views import View


def check_view(seen: View) -> None:
    alone = _alone(seen)
    sample_round(alone, 0)
    if seen.first is None and seen != alone:
        raise ValueError("the view of a game needs first, the seat that started round 1")
    if len(seen.finished) + (not seen.is_over) > seen.players:
        raise InvalidPosition("GAME-1", f"a game has {seen.players} rounds")
    if seen != alone and seen.is_over and seen.finished[-1:] != (alone,):
        raise InvalidPosition("GAME-1", "a round that is over is the last finished one")
    for earlier in seen.finished:
        if not earlier.is_over or earlier != _alone(earlier) or _place(earlier) != _place(seen):
            raise ValueError(
                "finished must hold the same seat's view of each finished round, on its own"
            )


def _alone(seen: View) -> View:
    return changed(seen, finished=(), first=None, one_two_starts=False, short_hands=False)


def _place(seen: View) -> tuple[int, int, str]:
    return seen.seat, seen.players, seen.emptied_table
