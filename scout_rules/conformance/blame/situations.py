"""The traits of a move, legal or not, and of a player's score."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from scout_rules.conformance.blame.trail import Trail
from scout_rules.conformance.blame.traits import Trait
from scout_rules.formats.record import Entry
from scout_rules.formats.replay import Step
from scout_rules.rules._fast.shapes import winning_shows
from scout_rules.rules.cards import Cards
from scout_rules.rules.errors import RuleError
from scout_rules.rules.moves import Attempt, GappedShow, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.play import inserted, split
from scout_rules.rules.round import Round
from scout_rules.rules.sets import NO_SET, Kind, rank, strength_of
from scout_rules.rules.setup import hand_size

Traits: TypeAlias = frozenset[Trait]
Facts: TypeAlias = dict[Trait, object]
"""Each trait, and whether it holds."""

_BOX_CHIPS, _BOX_SCORE_CHIPS = 23, 30


def traits_of(step: Step, trail: Trail) -> Traits:
    """Call it before the trail follows a move, and after it follows a deal."""
    position = step.after.round
    facts: Facts = {Trait.ANY: True, Trait.DUO: position.players == 2}
    if isinstance(step.source, Entry):
        move, before = step.source.move, step.before.round
        facts |= _setting(move, before, trail)
        if step.refusal:
            facts |= _illegal(move, before, step.refusal, trail)
        else:
            for more in _legal(move, before, position, trail):
                facts |= more
    return frozenset([trait for trait, holds in facts.items() if holds] + [*trail.lasting])


def _setting(move: Attempt, before: Round, trail: Trail) -> Facts:
    is_combo, seat = isinstance(move, ScoutAndShow), before.turn
    is_duo, is_show, is_scout = before.players == 2, isinstance(move, Show), isinstance(move, Scout)
    return {
        Trait.SHOW: is_show or is_combo,
        Trait.SCOUT: is_scout or is_combo,
        Trait.COMBO: is_combo,
        Trait.PLAIN_SHOW: is_show,
        Trait.PLAIN_SCOUT: is_scout,
        Trait.DUO_SHOW: is_duo and is_show,
        Trait.DUO_SCOUT: is_duo and is_scout,
        Trait.MOVES_AGAIN: is_duo and trail.last_mover == seat,
        Trait.TURNED: isinstance(move, Scout | ScoutAndShow) and move.flip,
        Trait.UNTURNED: isinstance(move, Scout | ScoutAndShow) and not move.flip,
        Trait.MOVE_30: trail.moves >= 30,
        Trait.MOVE_100: trail.moves >= 99,
        Trait.MOVE_200: trail.moves >= 199,
    }


def _legal(move: Attempt, before: Round, after: Round, trail: Trail) -> Iterator[Facts]:
    hand, table = before.hands[before.turn], before.table
    if isinstance(move, Scout | ScoutAndShow):
        yield _scout(move, before, trail)
        card, table = split(table, move.end)
        hand = inserted(hand, card, move)
    if isinstance(move, Show | ScoutAndShow):
        yield _shape(hand, move.start, move.start + move.count, trail)
        yield _contest(after.table, table, trail)
        yield {Trait.OWNER_LEADS: not before.table and _is_back_at_owner(before, trail)}
    if isinstance(move, ScoutAndShow):
        yield _combo(move, before, after, trail)
    is_scout = isinstance(move, Scout)
    yield {
        Trait.GOES_OUT: after.ending == "END-1",
        Trait.UNANSWERED: after.ending == "END-2",
        Trait.UNANSWERED_EMPTY: is_scout and not after.table and after.turn == before.owner,
        Trait.STUCK: after.ending == "DUO-6",
        Trait.STUCK_BY_SCOUT: after.ending == "DUO-6" and is_scout,
        Trait.STUCK_BY_SHOW: after.ending == "DUO-6" and not is_scout,
        Trait.MUST_SHOW: after.players == 2
        and not after.chips[after.turn]
        and after.ending != "END-1",
        Trait.EMPTIES_EARLY: is_scout and not after.table and after.turn != before.owner,
        Trait.WAS_SCOUTED: Trait.WAS_SCOUTED in trail.by_seat[after.turn],
    }


def _is_back_at_owner(before: Round, trail: Trail) -> bool:
    return before.players > 2 and trail.shown_size == before.players - 1


def _scout(move: Scout | ScoutAndShow, before: Round, trail: Trail) -> Facts:
    seat, table = before.turn, before.table
    size, is_duo = len(before.hands[seat]), before.players == 2
    return {
        Trait.LEFT: move.end == "left" and len(table) > 1,
        Trait.RIGHT: move.end == "right" and len(table) > 1,
        Trait.LAST_CARD: len(table) == 1,
        Trait.LEAVES_CARDS: len(table) > 1,
        Trait.SCOUTED_AGAIN: len(table) < trail.shown_size,
        Trait.AT_START: move.at == 0,
        Trait.AT_END: move.at == size,
        Trait.AT_INSIDE: 0 < move.at < size,
        Trait.AT_LATER: move.at > 0,
        Trait.OVERFULL: size >= hand_size(before.players),
        Trait.HAND_OF_15: size >= 14,
        Trait.HAND_OF_20: size >= 19,
        Trait.HAND_OF_30: size >= 29,
        Trait.COULD_SHOW: isinstance(move, Scout) and winning_shows(before.hands[seat], table),
        Trait.CHIPS_GONE: sum(before.chips) >= _BOX_CHIPS,
        Trait.SCOUTS_AGAIN: is_duo and trail.last_mover == seat,
        Trait.LAST_CHIP: is_duo and before.chips[seat] == 1,
    }


def _shape(hand: Cards, start: int, stop: int, trail: Trail) -> Facts:
    shown = hand[start:stop]
    size, kind, lowest = strength_of(shown)
    longer = [hand[start - 1 : stop]] * (start > 0) + [hand[start : stop + 1]] * (stop < len(hand))
    return {
        Trait.SINGLE: size == 1,
        Trait.SEVERAL: size > 1,
        Trait.MATCH: kind == Kind.MATCH,
        Trait.RUN: kind == Kind.RUN,
        Trait.RISING: shown[0].up < shown[-1].up,
        Trait.FALLING: shown[0].up > shown[-1].up,
        Trait.PAIR: size == 2,
        Trait.THREE_OR_MORE: size >= 3,
        Trait.FIVE_OR_MORE: size >= 5,
        Trait.SEVEN_OR_MORE: size >= 7,
        Trait.NINE_OR_MORE: size >= 9,
        Trait.PART: any(strength_of(cards) != NO_SET for cards in longer),
        Trait.WITH_TEN: 10 in (shown[0].up, shown[-1].up),
        Trait.WITH_ONE: lowest == 1,
        Trait.LEFT_EDGE: start == 0,
        Trait.RIGHT_EDGE: stop == len(hand),
        Trait.INSIDE: start > 0 and stop < len(hand),
        Trait.CLOSED_UP: not trail.neighbours.issuperset(pairwise(shown)),
        Trait.SCOUTED_EARLIER: not trail.scouted.isdisjoint(shown),
    }


def _contest(shown: Cards, table: Cards, trail: Trail) -> Facts:
    mine, theirs = strength_of(shown), strength_of(table)
    return {
        Trait.EMPTY_TABLE: not table,
        Trait.EMPTIED: not table and trail.moves,
        Trait.LEADS_SEVERAL: not table and len(shown) > 1,
        Trait.ANSWER: table,
        Trait.CAPTURES: table,
        Trait.FRESH: table and len(table) == trail.shown_size,
        Trait.REMNANT: table and len(table) < trail.shown_size,
        Trait.MORE_CARDS: table and mine.size > theirs.size,
        Trait.MATCH_OVER_RUN: mine.size == theirs.size and mine.kind > theirs.kind,
        Trait.HIGHER: mine[:2] == theirs[:2],
        Trait.BY_DOWN_VALUES: not _wins_by_down_values(shown, table),
    }


def _wins_by_down_values(shown: Cards, table: Cards) -> bool:
    return rank(tuple(card.down for card in shown)) > rank(tuple(card.down for card in table))


def _combo(move: ScoutAndShow, before: Round, after: Round, trail: Trail) -> Facts:
    seat, is_shown = before.turn, move.start <= move.at < move.start + move.count
    return {
        Trait.CARD_SHOWN: is_shown,
        Trait.CARD_KEPT: not is_shown,
        Trait.BEATS_ONLY_THE_REST: strength_of(after.table) <= strength_of(before.table),
        Trait.COMBO_LAST_CARD: len(before.table) == 1,
        Trait.COMBO_SHIFTS: move.at < move.start + move.count,
        Trait.OTHER_COMBO: not all(before.can_scout_and_show),
        Trait.HAS_SCOUTED: Trait.HAS_TAKEN in trail.by_seat[seat],
        Trait.COMBO_LAST_ROUND: seat in trail.combos_before,
        Trait.OWN_COMBO_REFUSED: seat in trail.refused_combos,
        Trait.COMBO_CLOSES: after.turn == before.owner,
        Trait.COMBO_OUT: after.ending == "END-1",
    }


def _illegal(move: Attempt, before: Round, refusal: RuleError, trail: Trail) -> Facts:
    clause, is_combo = refusal.clause, isinstance(move, ScoutAndShow)
    hand, table, is_weak = before.hands[before.turn], before.table, bool(refusal.also)
    facts: Facts = {
        Trait.TOO_WEAK: is_weak,
        Trait.FEWER_CARDS: "RANK-1" in refusal.also,
        Trait.RUN_ON_MATCH: "RANK-2" in refusal.also,
        Trait.NOT_HIGHER: "RANK-3" in refusal.also,
        Trait.FRESH: is_weak and not is_combo and len(table) == trail.shown_size,
        Trait.WEAK_REMNANT: is_weak and (is_combo or len(table) < trail.shown_size),
        Trait.WEAK_COMBO: is_weak and is_combo,
        Trait.NO_SET: clause == "SET-3",
        Trait.GAPPED: clause == "SET-2" and isinstance(move, GappedShow),
        Trait.OUTSIDE_HAND: clause == "SET-2" and not isinstance(move, GappedShow),
        Trait.NO_CARDS: clause in ("TURN-2", "COMBO-3") and not is_weak,
        Trait.COMBO_NO_CARDS: clause == "COMBO-3" and not is_weak,
        Trait.NOTHING_TO_SCOUT: clause == "SCOUT-1" and not isinstance(move, MiddleScout),
        Trait.MIDDLE: clause == "SCOUT-1" and isinstance(move, MiddleScout),
        Trait.AT_OUTSIDE: clause == "SCOUT-2",
        Trait.NO_CHIP: clause == "DUO-3",
        Trait.NO_CHIP_BUT_SCOUTED: clause == "DUO-3"
        and Trait.WAS_SCOUTED in trail.by_seat[before.turn],
        Trait.CHIP_SPENT: clause == "COMBO-2",
        Trait.DUO_COMBO: clause == "DUO-1",
        Trait.OUT_OF_TURN: clause == "TURN-1",
        Trait.LATE_FLIP: clause == "HAND-2",
    }
    if isinstance(move, Show | ScoutAndShow) and (is_weak or clause == "SET-3"):
        if isinstance(move, ScoutAndShow):
            facts |= _scout(move, before, trail)
            card, table = split(table, move.end)
            hand = inserted(hand, card, move)
            facts[Trait.COMBO_SHIFTS] = move.at < move.start + move.count
        facts[Trait.BY_DOWN_VALUES] = _wins_by_down_values(hand[move.start :][: move.count], table)
    return facts


def stakes_of(position: Round, seat: int, trail: Trail) -> dict[Trait, int]:
    """The traits of a player's score, each with the points that it is worth."""
    score, ending, is_duo = position.breakdown[seat], position.ending, position.players == 2
    exempt = score.in_hand * score.exempt
    stakes = {
        Trait.ANY: 1,
        Trait.HAS_CAPTURED: score.captured,
        Trait.HAS_CHIPS: score.chips,
        Trait.PAYS_FOR_HAND: score.penalty,
        Trait.NEGATIVE: max(0, -score.total),
        Trait.BELOW_MINUS_9: max(0, -score.total - 9),
        Trait.EXEMPT: exempt,
        Trait.EXEMPT_UNANSWERED: exempt * (ending == "END-2"),
        Trait.EXEMPT_EMPTY: exempt * (not position.table),
        Trait.NOBODY_OUT: score.in_hand * (ending != "END-1"),
        Trait.DID_NOT_ANSWER: score.penalty * (ending != "END-1"),
        Trait.DID_NOT_SHOW: score.penalty * (ending == "END-2"),
        Trait.OWNS_TABLE: len(position.table) * (seat == position.owner),
        Trait.UNSPENT: position.can_scout_and_show[seat],
        Trait.SPENT: not is_duo and not position.can_scout_and_show[seat],
        Trait.WENT_OUT: not score.in_hand,
        Trait.OTHER_WENT_OUT: score.in_hand * (ending == "END-1"),
        Trait.CHIPS_GONE: score.chips * (sum(position.chips) > _BOX_CHIPS),
        Trait.OVER_30: max(0, score.total - _BOX_SCORE_CHIPS),
        Trait.DUO: is_duo,
        Trait.DUO_CHIPS: score.chips * is_duo,
        Trait.DUO_EXEMPT: exempt * is_duo,
        Trait.STUCK: score.in_hand * (ending == "DUO-6"),
    }
    held = {trait: int(points) for trait, points in stakes.items() if points}
    return {**held, **trail.by_seat[seat], **dict.fromkeys(trail.lasting, 0)}
