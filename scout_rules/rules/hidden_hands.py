"""What a hidden hand may hold, given what is public."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from scout_rules.rules._fast.shapes import NO_CARDS, contest_against
from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.round import Round, in_play
from scout_rules.rules.setup import is_untouched, one_two_holder
from scout_rules.rules.two_players import can_pay_for_scout

if TYPE_CHECKING:
    from scout_rules.rules.views import View

NOTHING_READ = NO_CARDS


def hand_reader(table: Cards) -> Callable[[int, int], tuple[int, bool]]:
    """Reads a hand from the right, value by value, starting from `NOTHING_READ`.

    Each step gives a small number that sums up what was read, and whether a set that may be shown
    starts at that card. Hands with the same number fare alike from there on.
    """
    contest = contest_against(table)

    def read(so_far: int, value: int) -> tuple[int, bool]:
        shape = contest.preceded_by[so_far][value]
        return shape, contest.wins[shape] > 0

    return read


def tells_if_stuck(seen: View) -> bool:
    """Another player is on turn and cannot scout, so the round goes on only if they can show."""
    return seen.turn != seen.seat and not can_pay_for_scout(seen) and seen.ending != "END-1"


def fits_one_two_start(first_round: Round, first: int) -> bool:
    """Whether seat `first` may have been dealt the 1/2 card."""
    if is_untouched(first_round):
        return one_two_holder(first_round.hands) == first
    return Card(1, 2) in in_play(first_round)
