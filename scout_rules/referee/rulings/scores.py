"""Rulings on a round's scores. A wrong one is put down to the usual slip that would give it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scout_rules.analysis.narrator import sparing_clause, worked_out
from scout_rules.formats.errors import Place
from scout_rules.formats.notation.expectations import write_value
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, Step
from scout_rules.referee.rulings.fault import Fault
from scout_rules.referee.rulings.moves import alternatives
from scout_rules.rules.round import Round
from scout_rules.rules.two_players import is_duo


class Slip(NamedTuple):
    """A way to score wrongly: the clause that it breaks, and the points that it adds, by seat."""

    clause: str
    points: Sequence[int]
    may_be_partial: bool = False
    """Whether someone might do it for some players only."""


def rule_on_scores(
    place: Place, step: Step, claimed: tuple[int, ...], made: Sequence[MoveStep], record: Record
) -> Iterator[Fault]:
    position = step.after.round
    if not position.is_over:
        message = f"There are scores, but {record.name_of(position.turn)} still has a move to make."
        clauses = ("END-4", "DUO-6" if is_duo(position.players) else "END-2")
        yield Fault(place, clauses, message, alternatives(step, record))
    elif claimed != position.scores:
        wrong = [
            f"{record.name_of(seat)} scores {worked_out(score)}, not {claimed[seat]}"
            for seat, score in enumerate(position.breakdown)
            if score.total != claimed[seat]
        ]
        message = f"The scores are wrong: {'; '.join(wrong)}."
        if claimed == step.after.totals:
            message += ' These are the totals so far, which go on a line "expect totals: ...".'
        right, written = (f"scores: {write_value(each)}" for each in (position.scores, claimed))
        yield Fault(place, _clauses_to_blame(position, claimed, made), message, right, written)


def _clauses_to_blame(
    position: Round, claimed: tuple[int, ...], made: Sequence[MoveStep]
) -> tuple[str, ...]:
    errors = [wrong - right for wrong, right in zip(claimed, position.scores, strict=True)]
    wrong_seats = [seat for seat, error in enumerate(errors) if error]
    slips = [
        *_sparing_slips(position),
        *_counting_slips(position, times=0),
        *_counting_slips(position, times=-1),
        *_play_slips(position, made),
        *_counting_slips(position, times=2),
    ]
    fitting = [slip.clause for slip in slips if slip.points == errors] or [
        slip.clause
        for slip in slips
        if slip.may_be_partial and all(slip.points[seat] == errors[seat] for seat in wrong_seats)
    ]
    if fitting:
        return tuple(dict.fromkeys(fitting))
    # A miscount: blame what the first wrong score is made of.
    score = position.breakdown[wrong_seats[0]]
    parts = {"SCORE-1": score.captured, "SCORE-2": score.chips, "SCORE-3": score.penalty}
    return tuple(clause for clause, points in parts.items() if points) or ("SCORE-5",)


def _sparing_slips(position: Round) -> Iterator[Slip]:
    """The owner of the unanswered set is charged for their hand, or another player is spared."""
    clause, scores = sparing_clause(position.players), position.breakdown
    owner_charged = [-score.in_hand if score.exempt else 0 for score in scores]
    yield Slip(clause, owner_charged)
    for seat, score in enumerate(scores):
        spared = _only(seat, score.penalty, position)
        if any(owner_charged):
            yield Slip(clause, [sum(both) for both in zip(owner_charged, spared, strict=True)])
        else:
            yield Slip("SCORE-3", spared)  # Someone went out, so every hand counts.
        yield Slip(clause, spared)


def _counting_slips(position: Round, times: int) -> Iterator[Slip]:
    """A part of the score is counted this many times, and not once."""
    scores = position.breakdown
    parts = {
        "SCORE-1": [score.captured for score in scores],
        "DUO-7" if is_duo(position.players) else "SCORE-2": [score.chips for score in scores],
        "SCORE-3": [-score.penalty for score in scores],
    }
    for clause, points in parts.items():
        yield Slip(clause, [(times - 1) * each for each in points], may_be_partial=True)


def _play_slips(position: Round, made: Sequence[MoveStep]) -> Iterator[Slip]:
    """Points are given for what scores nothing, or cards and chips went to the wrong place."""
    scouted_by = [move.seat for move in made if move.scout]
    scouts = [*map(scouted_by.count, range(position.players))]
    yield Slip("SCORE-5", _only(position.owner, len(position.table), position))
    yield Slip("SCORE-5", [int(is_held) for is_held in position.can_scout_and_show])
    if is_duo(position.players):
        yield Slip("DUO-3", scouts)
        yield Slip("DUO-4", scouts[::-1])
    else:
        paid_to_scouts = zip(scouts, position.chips, strict=True)
        yield Slip("SCOUT-3", [scouted - chips for scouted, chips in paid_to_scouts])
    last = made[-1]
    if last.show and position.ending == "END-1":
        yield Slip("END-1", _only(last.seat, -len(last.show.beaten), position))
    if position.ending == "END-2":
        unfinished_scout = _only(position.owner, -1, position)
        unfinished_scout[last.seat] = 1
        yield Slip("END-2", unfinished_scout)


def _only(seat: int | None, points: int, position: Round) -> list[int]:
    return [points if each == seat else 0 for each in range(position.players)]
