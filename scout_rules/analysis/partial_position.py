"""A position as the player on turn describes it: their hand, the table, and little else.

The rules judge only whole rounds, so the rest is made up: the other hands, and the other number of
any card that was named by its value alone. Neither bears on what the player may do with the cards
as they lie.
"""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from attrs import frozen

from scout_rules.rules.cards import Card, Cards, without
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import deck_for, starting_chips, starting_scout_and_show
from scout_rules.rules.stand_ins import cards_with
from scout_rules.rules.two_players import is_duo

NamedCard: TypeAlias = Card | int
"""A card, or only its value."""

THREE_OR_MORE = 5
"""The player count to assume when none is given: it leaves no card in the box."""


@frozen
class PartialPosition:
    round: Round
    made_up: frozenset[Card] = frozenset()
    """The cards, as they lie, whose other number nobody gave."""

    @property
    def hand(self) -> Cards:
        return self.round.hands[self.round.turn]

    def named(self, card: Card) -> NamedCard:
        """As much of the card as is known."""
        return card.up if card in self.made_up else card


def partial_position(
    hand: Sequence[NamedCard],
    table: Sequence[NamedCard] = (),
    *,
    players: int = THREE_OR_MORE,
    chips: int | None = None,
    spent: bool = False,
    last: bool = False,
    emptied_table: EmptiedTable = "ends",
) -> PartialPosition:
    """Seat 0 is on turn, with this hand. Raises `InvalidPosition` for cards that cannot occur.

    `chips` are the player's Scout chips in a game of two. `spent` says that their Scout & Show chip
    is gone, and `last` that every other player but the owner has already scouted this set.
    """
    if not hand:
        raise InvalidPosition("END-1", "a player with no cards has gone out, and has no turn")
    named = [*hand, *table]
    cards = completed_cards(named, players)
    others = without(deck_for(players), cards)[: players - 1]
    if len(others) < players - 1:
        raise InvalidPosition("CARD-3", "that leaves no cards for the other players")

    hands = [cards[: len(hand)], *([card] for card in others)]
    held, unspent = [*starting_chips(players)], [*starting_scout_and_show(players)]
    owner = 1 if last else players - 1
    if is_duo(players):
        held[0] = held[0] if chips is None else chips
    else:
        # Enough for every scout that the player has told of.
        held[owner], unspent[0] = players, not spent
    build = partial(
        Round,
        hands,
        table=cards[len(hand) :],
        owner=owner if table else None,
        chips=held,
        can_scout_and_show=unspent,
        emptied_table=emptied_table,
    )
    made_up = frozenset(card for card, name in zip(cards, named, strict=True) if card != name)
    try:
        return PartialPosition(build(), made_up)
    except InvalidPosition as error:
        if error.clause != "DUO-6":
            raise
        return PartialPosition(build(ending="DUO-6"), made_up)


def completed_cards(named: Sequence[NamedCard], players: int) -> Cards:
    """The cards, with a different one of the deck for each bare value."""
    free = without(deck_for(players), [name for name in named if isinstance(name, Card)])
    values = tuple(name for name in named if not isinstance(name, Card))
    found = cards_with(values, free)
    if found is None:
        place = next(n for n in range(len(values)) if cards_with(values[: n + 1], free) is None)
        raise too_many(values[place], players)
    in_order = iter(found)
    return tuple(name if isinstance(name, Card) else next(in_order) for name in named)


def too_many(value: int, players: int) -> InvalidPosition:
    count = sum(value in (card.up, card.down) for card in deck_for(players))
    if not count:
        return InvalidPosition("SETUP-2", f"no card with a {value} is used with {players} players")
    return InvalidPosition(
        "CARD-3",
        f"only {count} cards in play have a {value} at either end, and these would need more",
    )
