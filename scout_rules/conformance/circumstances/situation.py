"""The traits of a move, legal or not, and of a player's score."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from scout_rules.analysis.strength import NO_SET, rank, strength_of
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.history import History
from scout_rules.formats.record import Entry
from scout_rules.formats.steps import Step
from scout_rules.rules._fast.shapes import winning_shows
from scout_rules.rules.cards import Cards, values_of
from scout_rules.rules.errors import RuleError
from scout_rules.rules.moves import Attempt, GappedShow, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.scout import inserted, split
from scout_rules.rules.sets import Kind, kind_of
from scout_rules.rules.setup import hand_size

Circumstances: TypeAlias = frozenset[Circumstance]
Facts: TypeAlias = dict[Circumstance, object]
"""Each trait, and whether it holds."""

_BOX_CHIPS, _BOX_SCORE_CHIPS = 23, 30


def traits_of(step: Step, trail: History) -> Circumstances:
    """Call it before the trail follows a move, and after it follows a deal."""
    position = step.after.round
    facts: Facts = {Circumstance.ANY: True, Circumstance.DUO: position.players == 2}
    if isinstance(step.source, Entry):
        move, before = step.source.move, step.before.round
        facts |= _setting(move, before, trail)
        if step.refusal:
            facts |= _illegal(move, before, step.refusal, trail)
        else:
            for more in _legal(move, before, position, trail):
                facts |= more
    return frozenset([trait for trait, holds in facts.items() if holds] + [*trail.lasting])


def _setting(move: Attempt, before: Round, trail: History) -> Facts:
    is_combo, seat = isinstance(move, ScoutAndShow), before.turn
    is_duo, is_show, is_scout = before.players == 2, isinstance(move, Show), isinstance(move, Scout)
    return {
        Circumstance.SHOW: is_show or is_combo,
        Circumstance.SCOUT: is_scout or is_combo,
        Circumstance.COMBO: is_combo,
        Circumstance.PLAIN_SHOW: is_show,
        Circumstance.PLAIN_SCOUT: is_scout,
        Circumstance.DUO_SHOW: is_duo and is_show,
        Circumstance.DUO_SCOUT: is_duo and is_scout,
        Circumstance.MOVES_AGAIN: is_duo and trail.last_mover == seat,
        Circumstance.TURNED: isinstance(move, Scout | ScoutAndShow) and move.flip,
        Circumstance.UNTURNED: isinstance(move, Scout | ScoutAndShow) and not move.flip,
        Circumstance.MOVE_30: trail.moves >= 30,
        Circumstance.MOVE_100: trail.moves >= 99,
        Circumstance.MOVE_200: trail.moves >= 199,
    }


def _legal(move: Attempt, before: Round, after: Round, trail: History) -> Iterator[Facts]:
    hand, table = before.hands[before.turn], before.table
    if isinstance(move, Scout | ScoutAndShow):
        yield _scout(move, before, trail)
        card, table = split(table, move.end)
        hand = inserted(hand, card, move)
    if isinstance(move, Show | ScoutAndShow):
        yield _shape(hand, move.start, move.start + move.count, trail)
        yield _contest(after.table, table, trail)
        yield {Circumstance.OWNER_LEADS: not before.table and _is_back_at_owner(before, trail)}
    if isinstance(move, ScoutAndShow):
        yield _combo(move, before, after, trail)
    is_scout = isinstance(move, Scout)
    yield {
        Circumstance.GOES_OUT: after.ending == "END-1",
        Circumstance.UNANSWERED: after.ending == "END-2",
        Circumstance.UNANSWERED_EMPTY: is_scout and not after.table and after.turn == before.owner,
        Circumstance.STUCK: after.ending == "DUO-6",
        Circumstance.STUCK_BY_SCOUT: after.ending == "DUO-6" and is_scout,
        Circumstance.STUCK_BY_SHOW: after.ending == "DUO-6" and not is_scout,
        Circumstance.MUST_SHOW: after.players == 2
        and not after.chips[after.turn]
        and after.ending != "END-1",
        Circumstance.EMPTIES_EARLY: is_scout and not after.table and after.turn != before.owner,
        Circumstance.WAS_SCOUTED: Circumstance.WAS_SCOUTED in trail.by_seat[after.turn],
    }


def _is_back_at_owner(before: Round, trail: History) -> bool:
    return before.players > 2 and trail.shown_size == before.players - 1


def _scout(move: Scout | ScoutAndShow, before: Round, trail: History) -> Facts:
    seat, table = before.turn, before.table
    size, is_duo = len(before.hands[seat]), before.players == 2
    return {
        Circumstance.LEFT: move.end == "left" and len(table) > 1,
        Circumstance.RIGHT: move.end == "right" and len(table) > 1,
        Circumstance.LAST_CARD: len(table) == 1,
        Circumstance.LEAVES_CARDS: len(table) > 1,
        Circumstance.SCOUTED_AGAIN: len(table) < trail.shown_size,
        Circumstance.AT_START: move.at == 0,
        Circumstance.AT_END: move.at == size,
        Circumstance.AT_INSIDE: 0 < move.at < size,
        Circumstance.AT_LATER: move.at > 0,
        Circumstance.OVERFULL: size >= hand_size(before.players),
        Circumstance.HAND_OF_15: size >= 14,
        Circumstance.HAND_OF_20: size >= 19,
        Circumstance.HAND_OF_30: size >= 29,
        Circumstance.COULD_SHOW: isinstance(move, Scout)
        and winning_shows(before.hands[seat], table),
        Circumstance.CHIPS_GONE: sum(before.chips) >= _BOX_CHIPS,
        Circumstance.SCOUTS_AGAIN: is_duo and trail.last_mover == seat,
        Circumstance.LAST_CHIP: is_duo and before.chips[seat] == 1,
    }


class _Features(NamedTuple):
    size: int
    kind: Kind
    lowest: int


def _features(cards: Cards) -> _Features:
    values = values_of(cards)
    kind = kind_of(values)
    if kind is None:
        return _Features(0, Kind.SINGLE, 0)
    return _Features(len(values), kind, min(values))


def _shape(hand: Cards, start: int, stop: int, trail: History) -> Facts:
    shown = hand[start:stop]
    size, kind, lowest = _features(shown)
    longer = [hand[start - 1 : stop]] * (start > 0) + [hand[start : stop + 1]] * (stop < len(hand))
    return {
        Circumstance.SINGLE: size == 1,
        Circumstance.SEVERAL: size > 1,
        Circumstance.MATCH: kind == Kind.MATCH,
        Circumstance.RUN: kind == Kind.RUN,
        Circumstance.RISING: shown[0].up < shown[-1].up,
        Circumstance.FALLING: shown[0].up > shown[-1].up,
        Circumstance.PAIR: size == 2,
        Circumstance.THREE_OR_MORE: size >= 3,
        Circumstance.FIVE_OR_MORE: size >= 5,
        Circumstance.SEVEN_OR_MORE: size >= 7,
        Circumstance.NINE_OR_MORE: size >= 9,
        Circumstance.PART: any(strength_of(cards) != NO_SET for cards in longer),
        Circumstance.WITH_TEN: 10 in (shown[0].up, shown[-1].up),
        Circumstance.WITH_ONE: lowest == 1,
        Circumstance.LEFT_EDGE: start == 0,
        Circumstance.RIGHT_EDGE: stop == len(hand),
        Circumstance.INSIDE: start > 0 and stop < len(hand),
        Circumstance.CLOSED_UP: not trail.neighbours.issuperset(pairwise(shown)),
        Circumstance.SCOUTED_EARLIER: not trail.scouted.isdisjoint(shown),
    }


def _contest(shown: Cards, table: Cards, trail: History) -> Facts:
    mine, theirs = _features(shown), _features(table)
    return {
        Circumstance.EMPTY_TABLE: not table,
        Circumstance.EMPTIED: not table and trail.moves,
        Circumstance.LEADS_SEVERAL: not table and len(shown) > 1,
        Circumstance.ANSWER: table,
        Circumstance.CAPTURES: table,
        Circumstance.FRESH: table and len(table) == trail.shown_size,
        Circumstance.REMNANT: table and len(table) < trail.shown_size,
        Circumstance.MORE_CARDS: table and mine.size > theirs.size,
        Circumstance.MATCH_OVER_RUN: mine.size == theirs.size and mine.kind > theirs.kind,
        Circumstance.HIGHER: mine[:2] == theirs[:2],
        Circumstance.BY_DOWN_VALUES: not _wins_by_down_values(shown, table),
    }


def _wins_by_down_values(shown: Cards, table: Cards) -> bool:
    return rank(tuple(card.down for card in shown)) > rank(tuple(card.down for card in table))


def _combo(move: ScoutAndShow, before: Round, after: Round, trail: History) -> Facts:
    seat, is_shown = before.turn, move.start <= move.at < move.start + move.count
    return {
        Circumstance.CARD_SHOWN: is_shown,
        Circumstance.CARD_KEPT: not is_shown,
        Circumstance.BEATS_ONLY_THE_REST: strength_of(after.table) <= strength_of(before.table),
        Circumstance.COMBO_LAST_CARD: len(before.table) == 1,
        Circumstance.COMBO_SHIFTS: move.at < move.start + move.count,
        Circumstance.OTHER_COMBO: not all(before.can_scout_and_show),
        Circumstance.HAS_SCOUTED: Circumstance.HAS_TAKEN in trail.by_seat[seat],
        Circumstance.COMBO_LAST_ROUND: seat in trail.combos_before,
        Circumstance.OWN_COMBO_REFUSED: seat in trail.refused_combos,
        Circumstance.COMBO_CLOSES: after.turn == before.owner,
        Circumstance.COMBO_OUT: after.ending == "END-1",
    }


def _illegal(move: Attempt, before: Round, refusal: RuleError, trail: History) -> Facts:
    clause, is_combo = refusal.clause, isinstance(move, ScoutAndShow)
    hand, table, is_weak = before.hands[before.turn], before.table, bool(refusal.also)
    facts: Facts = {
        Circumstance.TOO_WEAK: is_weak,
        Circumstance.FEWER_CARDS: "RANK-1" in refusal.also,
        Circumstance.RUN_ON_MATCH: "RANK-2" in refusal.also,
        Circumstance.NOT_HIGHER: "RANK-3" in refusal.also,
        Circumstance.FRESH: is_weak and not is_combo and len(table) == trail.shown_size,
        Circumstance.WEAK_REMNANT: is_weak and (is_combo or len(table) < trail.shown_size),
        Circumstance.WEAK_COMBO: is_weak and is_combo,
        Circumstance.NO_SET: clause == "SET-3",
        Circumstance.GAPPED: clause == "SET-2" and isinstance(move, GappedShow),
        Circumstance.OUTSIDE_HAND: clause == "SET-2" and not isinstance(move, GappedShow),
        Circumstance.NO_CARDS: clause in ("TURN-2", "COMBO-3") and not is_weak,
        Circumstance.COMBO_NO_CARDS: clause == "COMBO-3" and not is_weak,
        Circumstance.NOTHING_TO_SCOUT: clause == "SCOUT-1" and not isinstance(move, MiddleScout),
        Circumstance.MIDDLE: clause == "SCOUT-1" and isinstance(move, MiddleScout),
        Circumstance.AT_OUTSIDE: clause == "SCOUT-2",
        Circumstance.NO_CHIP: clause == "DUO-3",
        Circumstance.NO_CHIP_BUT_SCOUTED: clause == "DUO-3"
        and Circumstance.WAS_SCOUTED in trail.by_seat[before.turn],
        Circumstance.CHIP_SPENT: clause == "COMBO-2",
        Circumstance.DUO_COMBO: clause == "DUO-1",
        Circumstance.OUT_OF_TURN: clause == "TURN-1",
        Circumstance.LATE_FLIP: clause == "HAND-2",
    }
    if isinstance(move, Show | ScoutAndShow) and (is_weak or clause == "SET-3"):
        if isinstance(move, ScoutAndShow):
            facts |= _scout(move, before, trail)
            card, table = split(table, move.end)
            hand = inserted(hand, card, move)
            facts[Circumstance.COMBO_SHIFTS] = move.at < move.start + move.count
        facts[Circumstance.BY_DOWN_VALUES] = _wins_by_down_values(
            hand[move.start :][: move.count], table
        )
    return facts


def stakes_of(position: Round, seat: int, trail: History) -> dict[Circumstance, int]:
    """The traits of a player's score, each with the points that it is worth."""
    score, ending, is_duo = position.breakdown[seat], position.ending, position.players == 2
    exempt = score.in_hand * score.exempt
    stakes = {
        Circumstance.ANY: 1,
        Circumstance.HAS_CAPTURED: score.captured,
        Circumstance.HAS_CHIPS: score.chips,
        Circumstance.PAYS_FOR_HAND: score.penalty,
        Circumstance.NEGATIVE: max(0, -score.total),
        Circumstance.BELOW_MINUS_9: max(0, -score.total - 9),
        Circumstance.EXEMPT: exempt,
        Circumstance.EXEMPT_UNANSWERED: exempt * (ending == "END-2"),
        Circumstance.EXEMPT_EMPTY: exempt * (not position.table),
        Circumstance.NOBODY_OUT: score.in_hand * (ending != "END-1"),
        Circumstance.DID_NOT_ANSWER: score.penalty * (ending != "END-1"),
        Circumstance.DID_NOT_SHOW: score.penalty * (ending == "END-2"),
        Circumstance.OWNS_TABLE: len(position.table) * (seat == position.owner),
        Circumstance.UNSPENT: position.can_scout_and_show[seat],
        Circumstance.SPENT: not is_duo and not position.can_scout_and_show[seat],
        Circumstance.WENT_OUT: not score.in_hand,
        Circumstance.OTHER_WENT_OUT: score.in_hand * (ending == "END-1"),
        Circumstance.CHIPS_GONE: score.chips * (sum(position.chips) > _BOX_CHIPS),
        Circumstance.OVER_30: max(0, score.total - _BOX_SCORE_CHIPS),
        Circumstance.DUO: is_duo,
        Circumstance.DUO_CHIPS: score.chips * is_duo,
        Circumstance.DUO_EXEMPT: exempt * is_duo,
        Circumstance.STUCK: score.in_hand * (ending == "DUO-6"),
    }
    held = {trait: int(points) for trait, points in stakes.items() if points}
    return {**held, **trail.by_seat[seat], **dict.fromkeys(trail.lasting, 0)}
