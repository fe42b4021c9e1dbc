"""Whether the deck has enough cards for what an onlooker saw.

A card that was scouted may be shown again, either way up. Wherever that may have happened, the
count supposes that it did, so it never refuses a game that could have been played.
"""

from collections import Counter
from collections.abc import Sequence

from scout_rules.analysis.partial_position import NamedCard, completed_cards, too_many
from scout_rules.formats.named_moves import numbers_on
from scout_rules.rules.cards import Card, check_distinct
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.setup import check_in_deck, deck_for


class CardCount:
    """For one round. Its methods raise `InvalidPosition`."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._in_deck = Counter(number for card in deck_for(players) for number in numbers_on(card))
        # For each number, how many different cards are known to carry it.
        self._counted: Counter[int] = Counter()
        # By seat, for each number, how many of those cards may have been scouted into the hand.
        self._may_hold = [Counter[int]() for _ in range(players)]
        # The numbers that a counted card on the table may have underneath.
        self._may_lie_under: set[int] = set()
        # By seat, the cards named in full that are surely still in the hand.
        self._holds: list[list[Card]] = [[] for _ in range(players)]
        self._captured: list[NamedCard] = []

    def scout(self, seat: int, card: NamedCard, rest: Sequence[NamedCard]) -> None:
        if isinstance(card, Card):
            self._may_hold[seat].update(numbers_on(card))
            self._holds[seat].append(card)
            self._check(rest)
        else:
            self._may_hold[seat].update(self._may_lie_under | {card})

    def show(self, seat: int, cards: Sequence[NamedCard], beaten: Sequence[NamedCard]) -> None:
        may_hold = self._may_hold[seat]
        self._may_lie_under = {number for number, count in may_hold.items() if count}
        self._may_lie_under |= {card.down for card in cards if isinstance(card, Card)}
        for card in cards:
            numbers = numbers_on(card)
            self._holds[seat] = [held for held in self._holds[seat] if numbers - numbers_on(held)]
            for number in numbers:
                if may_hold[number]:
                    may_hold[number] -= 1
                else:
                    self._counted[number] += 1
        self._captured += beaten
        self._check(cards)

    def _check(self, table: Sequence[NamedCard]) -> None:
        placed = self._placed(table)
        whole = [card for card in placed if isinstance(card, Card)]
        check_distinct(whole)
        check_in_deck(whole, self._players)
        self._check_counts(self._counted)
        completed_cards(placed, self._players)

    def _check_counts(self, counted: Counter[int]) -> None:
        for number, count in counted.items():
            if count > self._in_deck[number]:
                raise too_many(number, self._players)

    def _placed(self, table: Sequence[NamedCard]) -> list[NamedCard]:
        """Cards that are all in different places."""
        return [*self._captured, *(card for held in self._holds for card in held), *table]

    def check_apart_from(
        self, table: Sequence[NamedCard], other: "CardCount", other_table: Sequence[NamedCard]
    ) -> None:
        """Two players use one deck for both rounds: round 2 is dealt from the reserve."""
        placed = [*other._placed(other_table), *self._placed(table)]
        try:
            check_distinct(card for card in placed if isinstance(card, Card))
            self._check_counts(other._counted + self._counted)
            completed_cards(placed, self._players)
        except InvalidPosition as error:
            reason = f"round 2 has none of the cards of round 1, but over the two {error.reason}"
            raise InvalidPosition("DUO-2", reason, (error.clause,)) from None
