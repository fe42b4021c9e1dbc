"""Whether the deck has enough cards for what an onlooker saw.

A card that was scouted may be shown again, either way up. Wherever that may have happened, the
count supposes that it did, so it never refuses a game that could have been played.
"""

from collections import Counter
from collections.abc import Sequence

from scout_rules.analysis.partial_position import NamedCard, completed_cards, too_many
from scout_rules.formats.named_moves import NamedMove, end_or_index, numbers_on
from scout_rules.referee.onlooker.moves import Table
from scout_rules.rules.cards import Card, check_distinct
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.setup import check_in_deck, deck_for


class CardCount:
    """The cards that were seen in one round."""

    def __init__(self, players: int, round_one: "CardCount | None") -> None:
        """Two players use one deck for both rounds: round 2 is dealt from the reserve."""
        self.table: Table = ()
        self._players, self._round_one = players, round_one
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

    def follow(self, seat: int, move: NamedMove, table: Table) -> NamedCard | None:
        """Count a legal move's cards, and give any that it scouts. Raises `InvalidPosition`."""
        self.table, scouted = table, None
        if scout := move.scout:
            is_left = end_or_index(scout.card, scout.end, table) == "left"
            scouted, self.table = (table[0], table[1:]) if is_left else (table[-1], table[:-1])
            scouted = scout.card if isinstance(scout.card, Card) else scouted
            self._scout(seat, scouted)
        if move.show:
            self._show(seat, move.show.cards)
        if self._round_one:
            self._check_apart_from(self._round_one)
        return scouted

    def _scout(self, seat: int, card: NamedCard) -> None:
        if isinstance(card, Card):
            self._may_hold[seat].update(numbers_on(card))
            self._holds[seat].append(card)
            self._check(self._placed(), self._counted)
        else:
            self._may_hold[seat].update(self._may_lie_under | {card})

    def _show(self, seat: int, cards: Table) -> None:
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
        self._captured += self.table
        self.table = cards
        self._check(self._placed(), self._counted)

    def _check_apart_from(self, other: "CardCount") -> None:
        try:
            self._check([*other._placed(), *self._placed()], other._counted + self._counted)
        except InvalidPosition as error:
            reason = f"round 2 has none of the cards of round 1, but over the two {error.reason}"
            raise InvalidPosition("DUO-2", reason, (error.clause,)) from None

    def _placed(self) -> list[NamedCard]:
        """Cards that are all in different places."""
        return [*self._captured, *(card for held in self._holds for card in held), *self.table]

    def _check(self, placed: Sequence[NamedCard], counted: Counter[int]) -> None:
        whole = [card for card in placed if isinstance(card, Card)]
        check_distinct(whole)
        check_in_deck(whole, self._players)
        for number, count in counted.items():
            if count > self._in_deck[number]:
                raise too_many(number, self._players)
        completed_cards(placed, self._players)
