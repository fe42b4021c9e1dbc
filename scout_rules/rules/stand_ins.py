"""Cards that stand in for hidden ones, as the rules judge only whole rounds.

Where a hidden card cannot bear on the answer, any will do, even one that is in two places. Where it
can, the stand-ins are different cards of the deck.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from scout_rules.rules.cards import NUMBERS, Card, Cards, Values, values_of, without
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.hidden_hands import NOTHING_READ, hand_reader, tells_if_stuck
from scout_rules.rules.round import Round
from scout_rules.rules.sets import all_sets, may_show
from scout_rules.rules.setup import deck_for
from scout_rules.rules.unchecked import trusted

if TYPE_CHECKING:
    from scout_rules.rules.views import View

# Far more than the hands of any real game need. It keeps the refusal of an absurd view quick.
_MOST_TRIES = 20_000

# Any cards


def any_card(value: int) -> Card:
    return Card(value, 2 if value == 1 else 1)


@lru_cache(maxsize=64)
def weakest_hand(size: int) -> Cards:
    """1 3 1 3 and so on. Whatever this can beat, every hand of its size can."""
    return tuple(any_card(3 if place % 2 else 1) for place in range(size))


def strongest_hand(size: int) -> Cards:
    """All 10s. Whatever this cannot beat, no hand of its size can."""
    return (any_card(10),) * size


def hand_that_shows(shown: Cards, start: int, size: int, scouted_to: int | None = None) -> Cards:
    """A hand that has these cards from `start` on, once any scouted card has gone in."""
    hand = weakest_hand(size + 1)[:start] + shown + weakest_hand(size + 1)
    if scouted_to is not None:
        hand = hand[:scouted_to] + hand[scouted_to + 1 :]
    return hand[:size]


def any_round(seen: View, hand_on_turn: Cards | None = None) -> Round:
    """A round that gives this view. It is not checked."""
    known = {seen.turn: hand_on_turn, seen.seat: seen.hand}
    return round_behind(
        seen,
        tuple(known.get(seat) or weakest_hand(size) for seat, size in enumerate(seen.hand_sizes)),
        captured=tuple(map(weakest_hand, seen.captured)),
        reserve=weakest_hand(seen.reserve_size),
        out_of_play=(),
    )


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


# Different cards of the deck


def lawful_round(seen: View) -> Round:
    """A round that gives this view. Raises `InvalidPosition` if there is none."""
    unseen = without(deck_for(seen.players), seen.hand + seen.table)
    hidden = sum(seen.hand_sizes) - len(seen.hand) + sum(seen.captured) + seen.reserve_size
    if hidden > len(unseen):
        raise InvalidPosition(
            "CARD-3", f"the view hides {hidden} cards, but the deck has only {len(unseen)} others"
        )
    known = {seen.seat: seen.hand}
    if tells_if_stuck(seen):
        known[seen.turn] = _hand_on_turn(seen, unseen)
    spare = list(without(unseen, known.get(seen.turn, ())))
    return Round(
        [known.get(seat) or _take(spare, size) for seat, size in enumerate(seen.hand_sizes)],
        table=seen.table,
        owner=seen.owner,
        turn=seen.turn,
        captured=[_take(spare, count) for count in seen.captured],
        chips=seen.chips,
        can_scout_and_show=seen.can_scout_and_show,
        opening=seen.opening,
        ending=seen.ending,
        reserve=_take(spare, seen.reserve_size),
        emptied_table=seen.emptied_table,
    )


def _hand_on_turn(seen: View, unseen: Cards) -> Cards:
    find = stuck_hand if seen.is_over else hand_that_can_show
    hand = find(unseen, seen.hand_sizes[seen.turn], seen.table)
    if hand is None:
        raise InvalidPosition("DUO-6", "no hidden hands were found that agree with this view")
    return hand


def _take(spare: list[Card], count: int) -> list[Card]:
    return [spare.pop() for _ in range(count)]


def hand_that_can_show(unseen: Cards, size: int, table: Cards) -> Cards | None:
    for values in all_sets():
        if len(values) <= size and may_show(values, values_of(table)):
            cards = cards_with(values, unseen)
            if cards is not None:
                return cards + without(unseen, cards)[: size - len(cards)]
    return None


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
    found = matching(values, available)
    if len(found) < len(values):
        return None
    return tuple(found[n] if found[n].up == up else found[n].turned for n, up in enumerate(values))


def matching(values: Sequence[int | None], cards: Cards) -> dict[int, Card]:
    """By place, a different card for as many values as can have one: a bipartite matching."""
    carrying: dict[int | None, list[Card]] = {}
    for card in cards:
        carrying.setdefault(card.up, []).append(card)
        carrying.setdefault(card.down, []).append(card)
    place_of: dict[Card, int] = {}

    def find_card(place: int, tried: set[Card]) -> bool:
        free_first = sorted(carrying.get(values[place], ()), key=place_of.__contains__)
        for card in free_first:
            if card not in tried:
                tried.add(card)
                if card not in place_of or find_card(place_of[card], tried):
                    place_of[card] = place
                    return True
        return False

    for place, value in enumerate(values):
        if value is not None:
            find_card(place, set())
    return {place: card for card, place in place_of.items()}
