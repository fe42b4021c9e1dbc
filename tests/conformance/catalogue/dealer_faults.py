"""Faults in an engine's own deals."""

import random
from functools import cmp_to_key, partial

from tests.conformance.catalogue import entry
from tests.conformance.catalogue.plain import Plain, turned

fault = partial(entry.fault, needs="dealer")


def cut(self, cards):
    at = self.random.randrange(len(cards))
    return cards[at:] + cards[:at]


def few_swaps(self, cards):
    for _ in range(20):
        one, other = self.random.sample(range(len(cards)), 2)
        cards[one], cards[other] = cards[other], cards[one]
    return cards


def sorted_by_coin(self, cards):
    """As `cards.sort(() => Math.random() - 0.5)` does in JavaScript."""
    return sorted(cards, key=cmp_to_key(lambda one, other: self.random.random() - 0.5))


def swapping_with(places):
    """The shuffle of Fisher and Yates, if `places` gives `at + 1`."""

    def mix(self, cards):
        for at in reversed(range(len(cards))):
            other = self.random.randrange(places(at, cards) or 1)
            cards[at], cards[other] = cards[other], cards[at]
        return cards

    return mix


def turned_once(self, players):
    lying = {tuple(sorted(card)): card for card in Plain.orient(self, self.deck(players))}
    rounds = Plain.shuffle(self, players)
    return [[[lying[*sorted(card)] for card in hand] for hand in hands] for hands in rounds]


def sorted_hands(self, players):
    return [[sorted(hand) for hand in hands] for hands in Plain.shuffle(self, players)]


def whole_deck_turned(self, cards):
    return [turned(card) for card in cards] if self.random.random() < 0.5 else cards


def half_turned(self, cards):
    half = self.random.sample(cards, len(cards) // 2)
    return [turned(card) if card in half else card for card in cards]


def fixed_seed(self, players):
    self.random = random.Random(7)
    return Plain.shuffle(self, players)


fault(
    "CARD-1", "the deck has doubles", deck=lambda s, players: [[1, 1], *Plain.deck(s, players)[1:]]
)
fault("CARD-1", "the deck has each card twice", deck=lambda s, players: Plain.deck(s, players) * 2)
fault(
    "SETUP-2",
    "three players use 37 cards",
    deck=lambda s, players: Plain.deck(s, players) + [[1, 10]] * (players == 3),
)
fault(
    "SETUP-2",
    "1/2 is left out instead of 9/10",
    deck=lambda s, players: Plain.deck(s, 5)[1:] if players in (2, 4) else Plain.deck(s, players),
)
fault(
    "SETUP-3", "three players get 11 cards", hand_size=lambda s, players: 9 if players == 5 else 11
)
fault("SETUP-4", "the low number is always up", orient=lambda s, cards: cards)
fault(
    "SETUP-4",
    "a card is turned 4 times in 10",
    orient=lambda s, cards: [turned(c) if s.random.random() < 0.4 else c for c in cards],
)
fault("SETUP-4", "the deck is turned as a whole", orient=whole_deck_turned)
fault("SETUP-4", "exactly half of the cards are turned", orient=half_turned)
fault("SETUP-4", "cards are turned only for round 1", shuffle=turned_once)
fault(
    "SETUP-4",
    "the first card is never turned",
    orient=lambda s, cards: cards[:1] + Plain.orient(s, cards[1:]),
)
fault("SETUP-4", "the deck is sorted by coin tosses", mix=sorted_by_coin)
fault("SETUP-4", "a card never swaps with itself", mix=swapping_with(lambda at, cards: at))
fault("SETUP-4", "a card swaps with any place", mix=swapping_with(lambda at, cards: len(cards)))
fault("SETUP-4", "the order is not shuffled", mix=lambda s, cards: cards)
fault("SETUP-4", "the deck is only cut", mix=cut)
fault("SETUP-4", "the shuffle makes only 20 swaps", mix=few_swaps)
fault(
    "SETUP-4",
    "the last card is left in place",
    mix=lambda s, cards: Plain.mix(s, cards[:-1]) + cards[-1:],
)
fault("SETUP-4", "hands come sorted", shuffle=sorted_hands)
fault("SETUP-4", "every game has the same seed", shuffle=fixed_seed)
fault("DUO-2", "round 2 is dealt from the whole deck", gathers_cards=lambda s, players: True)
