"""Adding to a face-down pile."""

from bisect import insort

from scout_rules.rules.cards import FACE_DOWN, PLACE_IN_DECK, Cards

_place_in_deck = PLACE_IN_DECK.__getitem__


def piled_on(face_down: Cards, cards: Cards) -> Cards:
    """`pile(face_down + cards)`, without sorting the pile afresh."""
    piled = [*face_down]
    for card in cards:
        insort(piled, FACE_DOWN[card], key=_place_in_deck)
    return tuple(piled)
