"""The score sheet of a game, or of as much of it as was played."""

from attrs import frozen

from scout_rules.formats.record import Record
from scout_rules.formats.steps import Step
from scout_rules.referee.onlooker.steps import OnlookerStep
from scout_rules.rules.position import Ending
from scout_rules.rules.scoring import Score


@frozen(kw_only=True)
class ScoreSheet:
    """The finished rounds, and the result."""

    endings: tuple[Ending, ...] = ()
    """By round."""
    scores: tuple[tuple[Score, ...], ...] = ()
    """By round, and then by seat."""
    totals: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    """Empty until the game is over."""
    result: str = ""
    """Who won, or where the record stops, in words."""


def score_sheet(last: Step, record: Record) -> ScoreSheet:
    game = last.after
    if not game.rounds:
        return ScoreSheet()
    return ScoreSheet(
        endings=tuple(position.ending for position in game.rounds if position.ending),
        scores=tuple(position.breakdown for position in game.rounds if position.ending),
        totals=game.totals,
        winners=game.winners,
        result=_result(last, record),
    )


def _result(last: Step, record: Record) -> str:
    game, number = last.after, len(last.after.rounds)
    if game.winners:
        names = ", ".join(map(record.name_of, game.winners))
        return f"Winner: {names}" if len(game.winners) == 1 else f"Shared win: {names}"
    if game.round.is_over:
        return f"The record stops after round {number} of {record.players}."
    mover = record.name_of(game.round.turn)
    result = f"The record stops in round {number}, with {mover} to move."
    if isinstance(last, OnlookerStep) and last.may_be_stuck:
        result += f' If there was no move to make, add the line "{mover}: stuck".'
    return result
