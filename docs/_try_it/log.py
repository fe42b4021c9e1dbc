"""The moves of a round against bots, as far as the player may know them (INFO-2)."""

from _telling.moves import scout_in_words, told
from attrs import evolve
from htpy import Node

from _try_it.markup import prose
from _try_it.round_so_far import SEAT, RoundSoFar, Turn
from scout_rules import (
    Effect,
    Move,
    Round,
    effects,
)
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.formats.allowed import card_at_end


def every_turn(played: RoundSoFar) -> list[Node]:
    return [_told(played, *turn) for turn in _after_opening(played)]


def latest_turns(played: RoundSoFar) -> list[Node]:
    """Those since the player last moved, or else that move."""
    turns = _after_opening(played)
    own = [number for number, (before, _) in enumerate(turns, 1) if before.turn == SEAT]
    latest = turns[max(own, default=0) :] or turns[-1:]
    return [_told(played, *turn) for turn in latest]


def _after_opening(played: RoundSoFar) -> list[Turn]:
    return [(before, move) for before, move in played.turns if not before.opening]


def _told(played: RoundSoFar, before: Round, move: Move) -> Node:
    deeds = [_as_seen(deed, before, move) for deed in effects(before, move, seen_by=SEAT)]
    return told(prose, deeds, played.names)


def _as_seen(deed: Effect, before: Round, move: Move) -> Effect:
    """Players do not count places from 0. Only in their own hand do they see the neighbours."""
    if deed.kind != "scout":
        return deed
    position = PartialPosition(before)
    if deed.seat == SEAT:
        return evolve(deed, text=scout_in_words(position, move))
    place = f"card {move.at + 1} of {len(position.hand) + 1}"
    return evolve(deed, text=f"scouts {card_at_end(position, move)} into the hand as {place}")
