"""What a hidden hand may hold, given what is public."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from scout_rules.rules._fast.shapes import NO_CARDS, contest_against
from scout_rules.rules.cards import NUMBERS, Card, Cards, Values, values_of, without
from scout_rules.rules.round import Round, in_play
from scout_rules.rules.sets import all_sets, may_show
from scout_rules.rules.setup import is_untouched, one_two_holder
from scout_rules.rules.two_players import can_pay_for_scout

if TYPE_CHECKING:
    from scout_rules.rules.views import View

NOTHING_READ = NO_CARDS

# Far more than the hands of any real game need. It keeps the refusal of an absurd view quick.
_MOST_TRIES = 20_000


def hand_that_can_show(unseen: Cards, size: int, table: Cards) -> Cards | None:
    for values in all_sets():
        if len(values) <= size and may_show(values, values_of(table)):
            cards = cards_with(values, unseen)
            if cards is not None:
                return cards + without(unseen, cards)[: size - len(cards)]
    return None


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


def stuck_hand(unseen: Cards, size: int, table: Cards) -> Cards | None:
    """Values are tried from the right, and only those that make no winning set are kept."""
    read = hand_reader(table)
    waiting: list[tuple[Values, int, bool]] = [((), NOTHING_READ, False)]
    tried: set[tuple[Values, int]] = set()
    while waiting and len(tried) < _MOST_TRIES:
        values, so_far, can_show = waiting.pop()
        # What may still follow depends on the values used, and not on their order.
        progress = tuple(sorted(values)), so_far
        if can_show or progress in tried:
            continue
        tried.add(progress)
        cards = cards_with(values, unseen)
        if cards is not None and len(cards) == size:
            return cards
        if cards is not None:
            waiting += [((value, *values), *read(so_far, value)) for value in NUMBERS]
    return None


def cards_with(values: Values, available: Cards) -> Cards | None:
    """A different card for each value, turned to show it, or `None` if there are too few."""
    place_of: dict[Card, int] = {}

    def fill(place: int, visited: set[Card]) -> bool:
        """Take a free card, or one whose own place can be filled by another."""
        for card in available:
            if values[place] in (card.up, card.down) and card not in visited:
                visited.add(card)
                if card not in place_of or fill(place_of[card], visited):
                    place_of[card] = place
                    return True
        return False

    if not all(fill(place, set()) for place in range(len(values))):
        return None
    in_order = sorted(place_of, key=place_of.__getitem__)
    return tuple(card if card.up == values[place_of[card]] else card.turned for card in in_order)


def tells_if_stuck(seen: View) -> bool:
    """Another player is on turn and cannot scout, so the round goes on only if they can show."""
    return seen.turn != seen.seat and not can_pay_for_scout(seen) and seen.ending != "END-1"


def fits_one_two_start(first_round: Round, first: int) -> bool:
    """Whether seat `first` may have been dealt the 1/2 card."""
    if is_untouched(first_round):
        return one_two_holder(first_round.hands) == first
    return Card(1, 2) in in_play(first_round)
