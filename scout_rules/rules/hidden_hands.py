"""Finding any hand, among the cards that a player has not seen, that can or cannot show."""

from scout_rules.rules._fast.shapes import NO_CARDS, Shape, all_sets, contest_against
from scout_rules.rules.cards import NUMBERS, Card, Cards, Values, without
from scout_rules.rules.sets import active_values, may_show

# Far more than the hands of any real game need. It keeps the refusal of an absurd view quick.
_MOST_TRIES = 20_000


def hand_that_can_show(unseen: Cards, size: int, table: Cards) -> Cards | None:
    for values in all_sets():
        if len(values) <= size and may_show(values, active_values(table)):
            cards = cards_with(values, unseen)
            if cards is not None:
                return cards + without(unseen, cards)[: size - len(cards)]
    return None


def stuck_hand(unseen: Cards, size: int, table: Cards) -> Cards | None:
    """Values are tried from the right, and only those that make no winning set are kept."""
    contest = contest_against(table)
    waiting: list[tuple[Values, Shape]] = [((), NO_CARDS)]
    tried: set[tuple[Values, Shape]] = set()
    while waiting and len(tried) < _MOST_TRIES:
        values, shape = waiting.pop()
        # What may still follow depends on the values used, and not on their order.
        progress = tuple(sorted(values)), shape
        if contest.wins[shape] or progress in tried:
            continue
        tried.add(progress)
        cards = cards_with(values, unseen)
        if cards is not None and len(cards) == size:
            return cards
        if cards is not None:
            following = contest.preceded_by[shape]
            waiting += [((value, *values), following[value]) for value in NUMBERS]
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
