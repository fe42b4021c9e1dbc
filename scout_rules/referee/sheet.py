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

    endings: tuple[Ending | None, ...] = ()
    """By round; `None` where only the scores were written."""
    scores: tuple[tuple[Score, ...], ...] = ()
    """How the points come about, by round and then by seat; empty where the ending is `None`."""
    totals: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    """Empty until the game is over."""
    result: str = ""
    """Who won, or where the record stops, in words."""
    points: tuple[tuple[int, ...], ...] = ()
    """By round, and then by seat."""


def score_sheet(last: Step, record: Record) -> ScoreSheet:
    game = last.after
    if not game.rounds:
        return ScoreSheet()
    ends = [position for position in game.rounds if position.is_over]
    unseen = [n for n, each in enumerate(record.rounds) if record.hidden_hands and not each.moves]
    return ScoreSheet(
        endings=tuple(None if n in unseen else end.ending for n, end in enumerate(ends)),
        scores=tuple(() if n in unseen else end.breakdown for n, end in enumerate(ends)),
        points=tuple(end.scores for end in ends),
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
