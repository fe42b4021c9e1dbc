"""Failures that are likelier to be a slip in the adapter than a fault in the engine."""

from collections.abc import Callable
from itertools import chain

from attrs import frozen

from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.circumstances import rounds, scouts
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.play.failure import Difference, Failure
from scout_rules.conformance.protocol.cards import Pairs, pairs
from scout_rules.formats.steps import MoveStep, ScoutPart
from scout_rules.rules.passage import starter_of
from scout_rules.rules.setup import one_two_holder

_Test = Callable[[Failure], bool | None]
"""Whether the slip would give just this failure, or `None` if it has no bearing on it."""


@frozen
class _Hint:
    symptoms: tuple[Symptom, ...]
    test: _Test
    advice: str
    unless: tuple[Circumstance, ...]
    """It is not this slip if all the failures have one of these."""


_HINTS: list[_Hint] = []


def hint_for(cause: Cause) -> str:
    """The advice for the first slip that accounts for nearly all of its failures, if any does."""
    for hint in _HINTS if len(cause.failures) > 1 else ():
        if cause.symptom in hint.symptoms and cause.shared.isdisjoint(hint.unless):
            answers = [each for each in map(hint.test, cause.failures) if each is not None]
            if answers and sum(answers) >= 0.9 * len(answers):
                return hint.advice
    return ""


def _hint(
    advice: str, *symptoms: Symptom, unless: tuple[Circumstance, ...] = ()
) -> Callable[[_Test], _Test]:
    def enter(test: _Test) -> _Test:
        _HINTS.append(_Hint(symptoms, test, advice, unless))
        return test

    return enter


def _wrong(failure: Failure) -> Difference:
    return failure.differences[0]


def _rounds_finished(failure: Failure) -> int:
    return len(failure.situation.step.before.rounds)


# Who starts


@_hint(
    'Seats seem to count from 1. In the protocol they count from 0, in "turn" and in "first".',
    Symptom.WRONG_START,
)
def _seats_from_one(failure: Failure) -> bool | None:
    turn = _wrong(failure)
    return None if _rounds_finished(failure) else bool(turn.actual == turn.expected + 1)


@_hint(
    'The engine lets the holder of 1/2 start, as SETUP-6 allows. On "deal" the adapter must make '
    'seat "first" the start player instead, for this round and for the passing on of the start.',
    Symptom.WRONG_START,
)
def _holder_starts(failure: Failure) -> bool | None:
    holder = one_two_holder(failure.steps[0].after.round.hands)
    if holder is None:
        return None
    this_holder = one_two_holder(failure.situation.step.after.round.hands)
    passed_on = starter_of(holder, _rounds_finished(failure), failure.players)
    return _wrong(failure).actual in (passed_on, this_holder)


@_hint(
    '"first" seems to be ignored, or to set the turn but not the start player that later rounds '
    'count from. Set both on "deal", or leave out the feature "first".',
    Symptom.WRONG_START,
)
def _first_ignored(failure: Failure) -> bool:
    from_seat_0 = starter_of(0, _rounds_finished(failure), failure.players)
    return bool(_wrong(failure).actual == from_seat_0)


@_hint(
    'The engine seems to choose who starts. On "deal" the adapter must make it seat "first".',
    Symptom.WRONG_START,
)
def _engine_chooses(failure: Failure) -> bool | None:
    return None if _rounds_finished(failure) else True


# The deal


def _hands_are(change: Callable[[Pairs], Pairs], failure: Failure) -> bool:
    hands = _wrong(failure)
    return bool(hands.actual == [change(hand) for hand in hands.expected])


@_hint(
    "Every card comes back the other way up. A card is written [up, down].",
    Symptom.WRONG_FLIP,
    Symptom.WRONG_HANDS,
)
def _down_before_up(failure: Failure) -> bool:
    return _hands_are(lambda hand: [card[::-1] for card in hand], failure)


@_hint(
    "Each card comes back with its numbers in order. Write the number that is up first.",
    Symptom.WRONG_FLIP,
    Symptom.WRONG_HANDS,
)
def _numbers_sorted(failure: Failure) -> bool:
    return _hands_are(lambda hand: [sorted(card) for card in hand], failure) or _hands_are(
        lambda hand: [sorted(card, reverse=True) for card in hand], failure
    )


@_hint("Every hand comes back reversed. List it from left to right.", Symptom.WRONG_HANDS)
def _right_to_left(failure: Failure) -> bool:
    return _hands_are(lambda hand: hand[::-1], failure)


@_hint(
    'The hands stay as dealt. Pass "flip" on to the engine, or leave out the feature "flip".',
    Symptom.WRONG_FLIP,
    unless=(rounds.later_round,),
)
def _flip_ignored(failure: Failure) -> bool:
    step = failure.situation.step
    dealt = [] if isinstance(step, MoveStep) else [pairs(hand) for hand in step.source.hands]
    return bool(_wrong(failure).actual == dealt)


@_hint('After "next" the hands stay as dealt. Pass its "flip" on too.', Symptom.WRONG_FLIP)
def _later_flip_ignored(failure: Failure) -> bool | None:
    return _flip_ignored(failure)


@_hint(
    "The engine seems to have dealt its own cards. The adapter must put the given hands in their "
    'place, on "next" as well as on "deal".',
    Symptom.WRONG_HANDS,
)
def _own_cards(failure: Failure) -> bool:
    hands = _wrong(failure)
    kept = [
        set(map(frozenset, given)) == set(map(frozenset, held))
        for given, held in zip(hands.expected, hands.actual, strict=True)
    ]
    return not any(kept) and any(chain(*hands.actual))


@_hint(
    '"can_scout_and_show" seems to say whether the chip is spent, or can be used at this moment. '
    "It must say whether the chip is still held.",
    Symptom.WRONG_SETUP,
    unless=(rounds.duo,),
)
def _combo_chip_misread(failure: Failure) -> bool | None:
    chips = failure.difference("can_scout_and_show")
    return chips is not None and chips.actual == [not is_held for is_held in chips.expected]


# Moves


def _scout(failure: Failure) -> ScoutPart:
    step = failure.situation.step
    assert isinstance(step, MoveStep)
    assert step.scout
    return step.scout


def _hand(failure: Failure) -> Pairs:
    step, hands = failure.situation.step, failure.difference("hands")
    return hands.actual[step.seat] if hands and isinstance(step, MoveStep) else []


@_hint(
    '"left" and "right" seem to be swapped. "left" is the first card listed.',
    Symptom.WRONG_END,
    unless=(scouts.left_end, scouts.right_end),
)
def _ends_swapped(failure: Failure) -> bool | None:
    scout = _scout(failure)
    other_end = scout.rest[-1:] if scout.end == "left" else scout.rest[:1]
    return any(sorted(card) in map(sorted, _hand(failure)) for card in pairs(other_end))


@_hint(
    'The engine turns the card when "flip" is false. "flip" means turning it from how it lies on '
    "the table, and not from how it is printed.",
    Symptom.WRONG_INSERTION,
)
def _flip_misread(failure: Failure) -> bool | None:
    scout = _scout(failure)
    return None if scout.turned else pairs((scout.card.turned,))[0] in _hand(failure)


@_hint(
    'The card lands one place off. "at" counts from 0, and is the position that the card then has.',
    Symptom.WRONG_INSERTION,
)
def _at_off_by_one(failure: Failure) -> bool:
    scout, hand = _scout(failure), _hand(failure)
    card = pairs((scout.taken,))[0]
    return card in hand and abs(hand.index(card) - scout.at) == 1


@_hint(
    "An illegal move is answered with an unchanged state. If that is how the engine refuses a "
    'move, the adapter must answer "rejected".',
    Symptom.ACCEPTED,
)
def _silent_refusal(failure: Failure) -> bool:
    return failure.was_ignored


# The end of a round


@_hint(
    'The engine seems to have dealt the next round at once. Until "next" comes, the adapter must '
    'answer "over": true, with the scores of the round that ended.',
    Symptom.NOT_ENDED,
)
def _dealt_again(failure: Failure) -> bool:
    return failure.was_dealt_again


@_hint(
    '"scores" seems to hold the totals so far. It must hold the scores of this round alone.',
    Symptom.WRONG_SCORE,
    Symptom.WRONG_TOTALS,
)
def _totals_for_scores(failure: Failure) -> bool:
    game = failure.situation.step.after
    return len(game.rounds) > 1 and tuple(_wrong(failure).actual) == game.totals
