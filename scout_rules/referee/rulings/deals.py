"""Rulings on deals."""

from collections.abc import Iterator

from scout_rules.formats.errors import Place
from scout_rules.formats.record import Record
from scout_rules.formats.steps import DealStep
from scout_rules.referee.rulings.fault import Fault, rule_on_mark
from scout_rules.referee.rulings.moves import alternatives
from scout_rules.rules.cards import DECK, without
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import deck_for, hand_size, one_two_holder


def rule_on_deal(step: DealStep, record: Record) -> Iterator[Fault]:
    place = step.place if record.hidden_hands else (*step.place, "hands")
    if step.source.rejected:
        yield from rule_on_mark(step, place, allowed_by="SETUP-3")
    elif step.refusal and record.hidden_hands:
        message = f"This round cannot be played: {step.refusal.reason}."
        instead = alternatives(step, record) if step.before.rounds else ""
        yield Fault(place, (step.refusal.clause,), message, instead)
    elif refusal := step.refusal:
        seat = _hand_to_blame(step, refusal.clause)
        place = place if seat is None else (*place, seat)
        message = f"This deal is unlawful: {refusal.reason}."
        yield Fault(place, (refusal.clause, *refusal.also), message)
    elif not record.hidden_hands:
        yield from _rule_on_origin(step, place, record)


def _hand_to_blame(step: DealStep, clause: str) -> int | None:
    """The first seat whose hand shows the fault, so that its line can be named."""
    hands = step.source.hands
    if clause == "SETUP-3":
        sizes = range(1, len(DECK)) if step.before.short_hands else [hand_size(len(hands))]
        return next((seat for seat, hand in enumerate(hands) if len(hand) not in sizes), None)
    if clause == "CARD-3":
        available = DECK
    elif clause == "SETUP-2":
        available = deck_for(len(hands))
    elif clause == "DUO-2":
        available = step.before.round.reserve
    else:
        return None
    for seat, hand in enumerate(hands):
        left = without(available, hand)
        if len(available) - len(left) < len(hand):
            return seat
        available = left
    return None


def _rule_on_origin(step: DealStep, place: Place, record: Record) -> Iterator[Fault]:
    """Whether the deal fits the seed and the 1/2 start that the record gives."""
    hands, earlier = step.source.hands, len(step.before.rounds)
    if record.seed is not None and hands != deals_from_seed(len(hands), record.seed)[earlier]:
        yield Fault(place, ("SETUP-4",), f"This is not the deal that the seed {record.seed} gives.")
    if record.one_two_starts and not earlier and one_two_holder(hands) != record.first:
        starter = record.name_of(record.first)
        message = f"{starter} is said to start with the 1/2 card, but lacks it."
        yield Fault(place, ("SETUP-6",), message)
