"""Comparing an engine's list of legal moves with the reference's, by where the moves lead."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from scout_rules.conformance.circumstances.situation import Situation, situation_of_move
from scout_rules.conformance.circumstances.symptoms import Check, Symptom
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.errors import Malformed
from scout_rules.formats.errors import FormatError
from scout_rules.formats.json.structure import read_loose_move
from scout_rules.formats.record import Entry
from scout_rules.formats.steps import move_step
from scout_rules.generate.near_misses import is_illegal
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Flip, Keep, Scout, ScoutAndShow
from scout_rules.rules.play import take_turn
from scout_rules.rules.round import Round

_SAMPLE = 2


def compare_list(transcript: Transcript, listed: list[Any], upcoming: Attempt | None) -> None:
    """Tally a few moves of each kind, and the `upcoming` one, so that a replay shows it again."""
    position, mirror = transcript.game.round, transcript.session.mirror
    legal: list[Attempt] = list(legal_moves(position))
    moves = _read(listed)
    if any(mirror.hands) or mirror.table:
        moves = [mirror.translate(move, position.turn, position) for move in moves]
    offered, allowed = set(moves), set(legal)
    unexpected = offered - allowed
    is_complete = len(offered) - len(unexpected) == len(allowed)

    def situation(move: Attempt) -> Situation:
        return situation_of_move(move_step(transcript.game, Entry(move)), transcript.history)

    if is_complete and not unexpected:
        if upcoming is not None and upcoming in allowed:
            transcript.passed(Check.IN_LIST, situation(upcoming))
        return

    # An engine may leave the opening choice open until the first show.
    ignored = Keep if transcript.history.moves else Keep | Flip
    others = [move for move in moves if move in unexpected and not isinstance(move, ignored)]
    illegal = [move for move in others if is_illegal(position, move, position.turn)]
    for move in _sample(illegal, upcoming):
        transcript.failed(Symptom.LISTED, situation(move), list_length=len(listed))

    absent = [] if is_complete else [move for move in legal if move not in offered]
    lawful = (offered - unexpected) | (set(others) - set(illegal)) if absent else set()
    has_equivalent = _equivalents_in(position, lawful)
    sample = _sample(absent, upcoming)
    # Looking for an equivalent takes long, so the rest are tried only until the sample is full.
    missing = (move for move in dict.fromkeys(sample + absent) if not has_equivalent(move))
    for move in dict.fromkeys([*_sample(legal, upcoming), *islice(missing, len(sample))]):
        if move not in offered and not has_equivalent(move):
            transcript.failed(Symptom.UNLISTED, situation(move), list_length=len(listed))
        else:
            transcript.passed(Check.IN_LIST, situation(move))


def _read(listed: list[Any]) -> list[Attempt]:
    try:
        return [_read_fields(tuple(each.items())) for each in listed]
    except (AttributeError, TypeError, FormatError):
        return [_read_uncached(each) for each in listed]


def _read_uncached(data: Any) -> Attempt:
    try:
        return read_loose_move(data)
    except FormatError as error:
        raise Malformed('an item of "moves"', f"a move ({error})", data) from None


@lru_cache(maxsize=1 << 15)
def _read_fields(fields: tuple[tuple[str, Any], ...]) -> Attempt:
    """The same few thousand moves fill every list."""
    return read_loose_move(dict(fields))


def _equivalents_in(position: Round, lawful: set[Attempt]) -> Callable[[Attempt], bool]:
    """Whether one of these has a move's result. One of several such moves is enough."""
    rivals: dict[object, list[Attempt]] = defaultdict(list)
    for move in lawful:
        rivals[_sort_of(move)].append(move)

    @cache
    def reached(sort: object) -> set[Hashable]:
        return {_result(position, move) for move in rivals[sort]}

    return lambda move: (
        _sort_of(move) in rivals and _result(position, move) in reached(_sort_of(move))
    )


def _sort_of(move: Attempt) -> object:
    """Playing every move out takes long, and only those of one sort can come to the same."""
    if not isinstance(move, ScoutAndShow):
        return type(move), getattr(move, "count", 0)
    is_shown_alone = move.count == 1 and move.start == move.at
    start_before_scout = move.start - (move.at < move.start)
    return ScoutAndShow, move.count, None if is_shown_alone else start_before_scout


def _result(position: Round, move: Attempt) -> Hashable:
    """As far as the protocol can tell: only scores after the end, and a set either way round."""
    after = take_turn(position, move)
    if after.is_over:
        return after.scores
    laid: Hashable = after.table
    if not isinstance(move, Scout):
        laid = frozenset((after.table, after.table[::-1]))
    return after.hands[position.turn], laid, after.can_scout_and_show, after.turn


def _sample(moves: Sequence[Attempt], upcoming: Attempt | None) -> list[Attempt]:
    by_kind: dict[type, list[Attempt]] = {}
    for move in moves:
        by_kind.setdefault(type(move), []).append(move)
    sample = [upcoming] if upcoming is not None and upcoming in moves else []
    for kind in by_kind.values():
        # An offset that varies from list to list, and needs no generator.
        stride = len(kind) // _SAMPLE + 1
        sample += kind[len(moves) % stride :: stride]
    return list(dict.fromkeys(sample))
