"""Scoring.

When a round ends, each player scores their captured cards, plus their Scout chips, minus the cards
in their hand. The owner of an unanswered set loses nothing for their hand. All of this follows from
counts that every player can see.
"""

from collections.abc import Sequence

from attrs import frozen

from scout_rules.rules.marks import implements
from scout_rules.rules.position import Ending
from scout_rules.rules.two_players import left_the_other_stuck


@frozen
class Score:
    """One player's score for one round.

    - `captured`: how many cards they captured.
    - `chips`: how many Scout chips they hold.
    - `in_hand`: how many cards are left in their hand.
    - `exempt`: whether they own the unanswered set, so that the hand costs nothing.
    """

    captured: int
    chips: int
    in_hand: int
    exempt: bool

    @property
    def penalty(self) -> int:
        """The points lost for the hand."""
        return cost_of_hand(self)

    @property
    def total(self) -> int:
        return round_score(self)


@implements("SCORE-3")
def cost_of_hand(score: Score) -> int:
    """One point for each card, unless SCORE-4 or DUO-7 spares the player."""
    return 0 if score.exempt else score.in_hand


@implements("SCORE-4")
def owns_unanswered_set(seat: int, owner: int | None, ending: Ending) -> bool:
    """Such a player loses nothing for their hand."""
    return ending == "END-2" and seat == owner


@implements("SCORE-1", "SCORE-2", "SCORE-5")
def round_score(score: Score) -> int:
    """One point for each captured card and each Scout chip. Nothing else scores."""
    return score.captured + score.chips - cost_of_hand(score)


def is_exempt(seat: int, owner: int | None, ending: Ending) -> bool:
    return owns_unanswered_set(seat, owner, ending) or left_the_other_stuck(seat, owner, ending)


def breakdown_of(
    captured: Sequence[int],
    chips: Sequence[int],
    hand_sizes: Sequence[int],
    owner: int | None,
    ending: Ending | None,
) -> tuple[Score, ...]:
    """Every player's score, by seat."""
    if ending is None:
        raise ValueError("the round is not over, so it has no scores yet")
    return tuple(
        Score(captured[seat], chips[seat], in_hand, exempt=is_exempt(seat, owner, ending))
        for seat, in_hand in enumerate(hand_sizes)
    )
