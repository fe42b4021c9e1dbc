"""Naming the symptom when the cards that an engine reports are not where they should be."""

from collections import Counter
from collections.abc import Sequence

from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.protocol.cards import Pairs, pairs
from scout_rules.rules.moves import Attempt, Scout, ScoutAndShow
from scout_rules.rules.round import Round
from scout_rules.rules.scout import split


def _faces(*places: Pairs) -> Counter[frozenset[int]]:
    """The cards in these places, whichever way up and in whatever order."""
    return Counter(frozenset(card) for place in places for card in place)


def card_symptom(
    move: Attempt, before: Round, after: Round, hands: list[Pairs], table: Pairs
) -> tuple[Symptom, str]:
    """The symptom and a sentence. The engine's hands and table come in the reference's order."""
    seat = before.turn
    hand, due_hands, due_table = hands[seat], [*map(pairs, after.hands)], pairs(after.table)
    surplus = _faces(*hands, table) - _faces(*due_hands, due_table)
    if isinstance(move, ScoutAndShow):
        return symptoms.WRONG_COMBO, "Scout & Show left cards in the wrong places."
    if max(_faces(*hands, table).values(), default=0) > 1:
        return symptoms.CARD_COPIED, "A card is in two places."
    if isinstance(move, Scout):
        card = split(before.table, move.end)[0]
        others = [each for each in hand if set(each) != {card.up, card.down}]
        if _faces(hand) & _faces(due_table):
            return symptoms.WRONG_END, "The scout took other cards than the one at that end."
        if table != due_table:
            return symptoms.WRONG_REST, "The rest of the set did not stay as it was."
        if hand != due_hands[seat] and others == pairs(before.hands[seat]) != hand:
            return symptoms.WRONG_INSERTION, "The scouted card is in the wrong place or way up."
    elif table != due_table:
        return symptoms.WRONG_TABLE, "The active set is not the cards that were shown, as they lay."
    if surplus and surplus <= _faces(pairs(before.table)):
        return symptoms.CARD_TAKEN_BACK, "Beaten cards went into a hand."
    if _faces(*hands) != _faces(*due_hands):
        return symptoms.CARD_LOST, "A card has gone missing from a hand, or come from nowhere."
    return symptoms.WRONG_ORDER, "A hand did not keep its order, or a card in it was turned."


def hands_symptom(due: list[Pairs], hands: list[Pairs], flip: Sequence[int]) -> tuple[Symptom, str]:
    """Whether the hands are wrong from the deal, or from the opening choices."""
    seats = [seat for seat, hand in enumerate(hands) if hand != due[seat]]
    if all(seat in flip for seat in seats):
        return symptoms.WRONG_FLIP, f"Seat {seats[0]} turned the hand over, and it came out wrong."
    if all(hands[seat] == [card[::-1] for card in due[seat]] for seat in seats):
        return symptoms.WRONG_FLIP, "The wrong hands are turned over."
    return symptoms.WRONG_HANDS, "The hands are not as dealt."
