"""Scores. They follow from counts that every player can see."""

from collections.abc import Sequence

from attrs import frozen

from scout_rules.rules.endings import Ending
from scout_rules.rules.marks import implements


@frozen
class Score:
    """One player's score for one round."""

    captured: int
    chips: int
    in_hand: int
    exempt: bool
    """The player owns the unanswered set, so the hand costs nothing."""

    @property
    def penalty(self) -> int:
        """The points lost for the hand."""
        return _penalty(self)

    @property
    def total(self) -> int:
        return _total(self)


@implements("SCORE-3", "SCORE-4")
def _penalty(score: Score) -> int:
    return 0 if score.exempt else score.in_hand


@implements("SCORE-1", "SCORE-2", "SCORE-5")
def _total(score: Score) -> int:
    """The active set and the Scout & Show chip play no part, and no total is too large."""
    return score.captured + score.chips - score.penalty


@implements("SCORE-4", "DUO-7")
def breakdown_of(
    captured: Sequence[int],
    chips: Sequence[int],
    hand_sizes: Sequence[int],
    owner: int | None,
    ending: Ending | None,
) -> tuple[Score, ...]:
    if ending is None:
        raise ValueError("the round is not over, so it has no scores yet")
    unanswered = owner if ending in ("END-2", "DUO-6") else None
    return tuple(
        Score(captured[seat], chips[seat], in_hand, exempt=seat == unanswered)
        for seat, in_hand in enumerate(hand_sizes)
    )


@implements("GAME-3")
def totals_of(rounds: Sequence[Sequence[int]], players: int) -> tuple[int, ...]:
    return tuple(sum(scores[seat] for scores in rounds) for seat in range(players))


@implements("GAME-4")
def winners_of(totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals))
