"""All the circumstances that hold of one deal, move or score."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import Factory, define

from scout_rules.conformance.circumstances import (
    combos,
    endings,
    illegal,
    moves,
    rounds,
    scores,
    scouts,
    shows,
)
from scout_rules.conformance.circumstances.circumstance import Circumstance, defined_in
from scout_rules.conformance.circumstances.facts import MoveFacts, ScoreFacts
from scout_rules.conformance.circumstances.history import History
from scout_rules.formats.steps import MoveStep, Step

_OF_ROUNDS, _OF_MOVES = defined_in(rounds), defined_in(moves)
_OF_SHOWS, _OF_SCOUTS, _OF_COMBOS = defined_in(shows), defined_in(scouts), defined_in(combos)
_OF_ENDINGS, _OF_ILLEGAL = defined_in(endings), defined_in(illegal)
_OF_SCORES = defined_in(scores)

CIRCUMSTANCES = (
    rounds.always,
    *_OF_MOVES,
    *_OF_SHOWS,
    *_OF_SCOUTS,
    *_OF_COMBOS,
    *_OF_ENDINGS,
    *_OF_ILLEGAL,
    *_OF_SCORES,
    *(each for each in _OF_ROUNDS if each is not rounds.always),
)
"""General ones first: of two that explain failures equally well, the earlier is blamed."""


@define(eq=False)
class Situation:
    circumstances: frozenset[Circumstance]
    step: Step
    players: int
    moves_made: int
    """In the round, this one included."""
    stakes: Mapping[Circumstance, int] = Factory(dict)
    """For a score: the points that each circumstance is worth."""


def situation_of_deal(history: History) -> Situation:
    return Situation(frozenset(_holding(_OF_ROUNDS, history)), history.deal, history.players, 0)


def situation_of_move(
    step: MoveStep, history: History, only: frozenset[object] | None = None
) -> Situation:
    """The history must not have followed the move yet. Testing `only` a few is far quicker."""
    has_show = step.show is not None and bool(step.show.cards)
    of_round, of_move = _tested(bool(step.refusal), bool(step.scout), has_show, only)
    holding = _holding(of_round, history) + _holding(of_move, MoveFacts(step, history))
    return Situation(frozenset(holding), step, history.players, len(history.moves) + 1)


@lru_cache(maxsize=256)
def _tested(
    is_refused: bool, has_scout: bool, has_show: bool, only: frozenset[object] | None
) -> list[list[Circumstance]]:
    """Those of the round, and those of the move."""
    of_move = _OF_MOVES + (_OF_ILLEGAL if is_refused else _OF_ENDINGS)
    if has_scout:
        of_move += _OF_SCOUTS
    if has_show:
        of_move += _OF_SHOWS
    if has_scout and has_show:
        of_move += _OF_COMBOS
    groups = _OF_ROUNDS, of_move
    return [[each for each in group if only is None or each in only] for group in groups]


def situation_of_score(seat: int, history: History) -> Situation:
    player = ScoreFacts(seat, history)
    stakes = {rounds.always: 1}
    for circumstance in _OF_SCORES:
        if points := circumstance.test(player):
            assert isinstance(points, int)
            stakes[circumstance] = int(points)
    holding = frozenset([*stakes, *_holding(_OF_ROUNDS, history)])
    return Situation(holding, player.last_move, history.players, len(history.moves), stakes)


def _holding(circumstances: Iterable[Circumstance], facts: object) -> list[Circumstance]:
    return [each for each in circumstances if each.test(facts)]
