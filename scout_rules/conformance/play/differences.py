"""Naming the symptom when the cards that an engine reports are not where they should be."""

from collections import Counter
from collections.abc import Sequence

from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.protocol.cards import Pairs, pairs
from scout_rules.formats.steps import MoveStep


def _faces(*places: Pairs) -> Counter[frozenset[int]]:
    """The cards in these places, whichever way up and in whatever order."""
    return Counter(frozenset(card) for place in places for card in place)


def card_symptom(step: MoveStep, hands: list[Pairs], table: Pairs) -> Symptom:
    """The engine's hands and table come in the reference's order."""
    before, after, hand = step.before.round, step.after.round, hands[step.seat]
    due_hands, due_table = [pairs(each) for each in after.hands], pairs(after.table)
    if step.scout and step.show:
        return Symptom.WRONG_COMBO
    if max(_faces(*hands, table).values(), default=0) > 1:
        return Symptom.CARD_COPIED
    if step.scout:
        card = step.scout.card
        others = [each for each in hand if set(each) != {card.up, card.down}]
        if _faces(hand) & _faces(due_table):
            return Symptom.WRONG_END
        if table != due_table:
            return Symptom.WRONG_REST
        if hand not in (due_hands[step.seat], others) and others == pairs(before.hands[step.seat]):
            return Symptom.WRONG_INSERTION
    elif table != due_table:
        return Symptom.WRONG_TABLE
    surplus = _faces(*hands, table) - _faces(*due_hands, due_table)
    if surplus and surplus <= _faces(pairs(before.table)):
        return Symptom.CARD_TAKEN_BACK
    if _faces(*hands) != _faces(*due_hands):
        return Symptom.CARD_LOST
    return Symptom.WRONG_ORDER


def hands_symptom(due: list[Pairs], hands: list[Pairs], flip: Sequence[int]) -> Symptom:
    """Whether the hands are wrong from the deal, or from the opening choices."""
    seats = [seat for seat, hand in enumerate(hands) if hand != due[seat]]
    if all(seat in flip for seat in seats):
        return Symptom.WRONG_FLIP
    if all(hands[seat] == [card[::-1] for card in due[seat]] for seat in seats):
        return Symptom.WRONG_FLIP
    return Symptom.WRONG_HANDS
