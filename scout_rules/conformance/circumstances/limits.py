"""Sizes that the rules do not limit, but an engine may: of a set, a hand, a list or a round."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import frozen

from scout_rules.conformance.circumstances.circumstance import Blame, Circumstance
from scout_rules.conformance.circumstances.situation import Situation
from scout_rules.conformance.circumstances.symptoms import MISPLACED_CARDS, Symptom
from scout_rules.formats.steps import MoveStep
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.round import Round


@frozen(eq=False)
class Size:
    name: str
    sentence: str
    """With a gap for the number."""
    blame: Blame
    measure: Callable[[Situation], int]
    least: int
    """The smallest size at which failing is taken for a limit."""
    symptoms: tuple[Symptom, ...]
    """How such a limit can show."""


@frozen
class Limit:
    """The circumstance that a size is `reached` or passed."""

    size: Size
    reached: int

    @property
    def name(self) -> str:
        return f"{self.size.name}>={self.reached}"

    @property
    def sentence(self) -> str:
        return self.size.sentence.format(self.reached)

    def is_near(self, situation: Situation) -> bool:
        """Whether it is reached, or would be by one more."""
        return self.size.measure(situation) >= self.reached - 1

    def blame(self, symptom: Symptom) -> Blame:
        return self.size.blame


Condition: TypeAlias = Circumstance | Limit


def holds(condition: Condition, situation: Situation) -> bool:
    if isinstance(condition, Limit):
        return condition.size.measure(situation) >= condition.reached
    return condition in situation.circumstances


def _cards_shown(situation: Situation) -> int:
    step = situation.step
    return len(step.show.cards) if isinstance(step, MoveStep) and step.show else 0


def _hand_after_scout(situation: Situation) -> int:
    step = situation.step
    return len(step.scout.hand) if isinstance(step, MoveStep) and step.scout else 0


def _own_hand(situation: Situation) -> int:
    step = situation.step
    return len(step.before.round.hands[step.seat]) if isinstance(step, MoveStep) else 0


def _next_hand(situation: Situation) -> int:
    """Even at the round's end, as an engine may look at that hand first, or miss the ending."""
    after = situation.step.after.round
    return len(after.hands[after.turn])


def _place_in_hand(situation: Situation) -> int:
    step = situation.step
    if not isinstance(step, MoveStep):
        return 0
    scouted = step.scout.at + 1 if step.scout else 0
    shown = step.show.start + len(step.show.cards) if step.show else 0
    return max(scouted, shown)


def _choices(position: Round) -> int:
    return len(legal_moves(position))


def _own_choices(situation: Situation) -> int:
    step = situation.step
    return _choices(step.before.round) if isinstance(step, MoveStep) else 0


_IN_LISTS = (Symptom.UNLISTED, Symptom.CRASH_AT_LIST)
_IN_PLAY = (
    Symptom.REFUSED,
    Symptom.CRASH_AT_LEGAL,
    Symptom.TROUBLE_AT_LEGAL,
    Symptom.ENDED_EARLY,
    Symptom.WRONG_COMBO,
    *MISPLACED_CARDS,
    *_IN_LISTS,
)
_HAND = Blame("SCOUT-2")
_LIST = Blame("TURN-2")

LIST = Size("list", "the player has {} legal moves or more", _LIST, _own_choices, 30, ())
"""A list that is cut short still holds some moves, so this limit is found by the lists' lengths."""

SIZES = (
    Size("set", "a set has {} cards or more", Blame("SET-3"), _cards_shown, 4, _IN_PLAY),
    Size("hand", "a hand grows to {} cards or more", _HAND, _hand_after_scout, 12, _IN_PLAY),
    Size("next_hand", "the next player holds {} cards or more", _HAND, _next_hand, 12, _IN_PLAY),
    Size("own_hand", "the player holds {} cards or more", _HAND, _own_hand, 12, _IN_PLAY),
    Size(
        "place", "a move reaches card {} of a hand, or beyond", _HAND, _place_in_hand, 10, _IN_PLAY
    ),
    Size(
        "round",
        "a round reaches move {}",
        Blame("END-4"),
        lambda situation: situation.moves_made,
        12,
        _IN_PLAY,
    ),
    LIST,
    Size(
        "next_list",
        "the next player has {} legal moves or more",
        _LIST,
        lambda situation: _choices(situation.step.after.round),
        30,
        (Symptom.CRASH_AT_LEGAL, Symptom.CRASH_AT_LIST),
    ),
)
