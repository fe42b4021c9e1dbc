"""Which moves are legal, stated again from the clauses, and the invariants that follow.

Nothing here calls a function of `rules/`. An engine that is wrong but agrees with itself, whether
it forbids too much or allows too much, disagrees with this.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from attrs import evolve

from scout_rules.rules.cards import Cards, Values, written
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.moves import (
    Attempt,
    Flip,
    GappedShow,
    Keep,
    MiddleScout,
    Move,
    Scout,
    ScoutAndShow,
    Show,
)
from scout_rules.rules.position import End
from scout_rules.rules.round import Round
from scout_rules.testing.invariants import TURNED, Breach, holds

_CLAUSES_THAT_ALLOW = {
    Keep: ("HAND-2",),
    Flip: ("HAND-2",),
    Show: ("SET-1", "SET-3", "SHOW-1", "SHOW-2", "RANK-1", "RANK-2", "RANK-3", "RANK-4"),
    Scout: ("TURN-2", "SCOUT-1", "SCOUT-2"),
    ScoutAndShow: ("COMBO-1", "COMBO-2", "COMBO-3"),
}
_CLAUSES_THAT_FORBID = (
    *("END-4", "TURN-1", "TURN-2", "HAND-2", "SET-2", "SET-3", "SHOW-2", "RANK-1", "RANK-2"),
    *("RANK-3", "SCOUT-1", "SCOUT-2", "COMBO-2", "COMBO-3", "DUO-1", "DUO-3"),
)
_ALLOWING = tuple(dict.fromkeys(chain(*_CLAUSES_THAT_ALLOW.values())))

# A position can have a thousand moves, and building one costs more than judging it.
_scout_and_show = lru_cache(maxsize=16384)(ScoutAndShow)
_scout = lru_cache(maxsize=1024)(Scout)


def values_up(cards: Cards) -> Values:
    """CARD-2."""
    return tuple([card.up for card in cards])


@lru_cache(maxsize=4096)
def is_set(values: Values) -> bool:
    """SET-1 and SET-3: from the first value on, they stay level, or rise by one, or fall by one."""
    return any(
        all(value == values[0] + place * step for place, value in enumerate(values))
        for step in (0, 1, -1)
    )


@lru_cache(maxsize=8192)
def rank_broken(shown: Values, active: Values) -> str | None:
    """The clause by which a set fails to beat the cards now on the table, or `None` if it wins."""
    if len(shown) != len(active):
        return None if len(shown) > len(active) else "RANK-1"
    shown_is_match, active_is_match = shown[0] == shown[-1], active[0] == active[-1]
    if shown_is_match != active_is_match:
        return None if shown_is_match else "RANK-2"
    return None if min(shown) > min(active) else "RANK-3"


def sets_in(hand: Values) -> Iterator[tuple[int, Values]]:
    """SET-2: each set among neighbours, with the position at which it starts."""
    for start in range(len(hand)):
        for stop in range(start + 1, len(hand) + 1):
            if not is_set(hand[start:stop]):
                break
            yield start, hand[start:stop]


def winning_sets(hand: Cards, table: Cards) -> list[tuple[int, int]]:
    """SHOW-1 and SHOW-2: the start and count of each set that may be shown."""
    active = values_up(table)
    return [
        (start, len(shown))
        for start, shown in sets_in(values_up(hand))
        if not rank_broken(shown, active)
    ]


def after_scout(hand: Cards, table: Cards, move: Scout | ScoutAndShow) -> tuple[Cards, Cards]:
    """SCOUT-1, SCOUT-2 and SCOUT-4: the hand and the table once the card has moved."""
    held, lying = list(hand), list(table)
    card = lying.pop(0 if move.end == "left" else -1)
    held.insert(move.at, TURNED[card] if move.flip else card)
    return tuple(held), tuple(lying)


def clauses_broken(position: Round, move: Attempt, seat: int) -> tuple[str, ...]:
    """Why the move is illegal. It is empty if the move is legal."""
    if position.ending is not None:
        return ("END-4",)
    if seat != position.turn:
        return ("TURN-1",)
    if isinstance(move, Keep | Flip):
        return () if position.opening else ("HAND-2",)
    if position.opening:
        return ("HAND-2",)
    if isinstance(move, GappedShow):
        return ("SET-2",)
    if isinstance(move, MiddleScout):
        return ("SCOUT-1",)
    if isinstance(move, Show):
        return _broken_by_show(position.hands[seat], position.table, move)
    if isinstance(move, Scout):
        return _broken_by_scout(position, move)
    return _broken_by_scout_and_show(position, move)


def _broken_by_show(hand: Cards, table: Cards, move: Show | ScoutAndShow) -> tuple[str, ...]:
    if move.start + move.count > len(hand):
        return ("SET-2",)
    if move.count == 0:
        return ("TURN-2",)
    shown = values_up(hand[move.start : move.start + move.count])
    if not is_set(shown):
        return ("SET-3",)
    rank = rank_broken(shown, values_up(table))
    return ("SHOW-2", rank) if rank else ()


def _broken_by_scout(position: Round, move: Scout | ScoutAndShow) -> tuple[str, ...]:
    if len(position.hands) == 2 and position.chips[position.turn] == 0:
        return ("DUO-3",)
    if not position.table:
        return ("SCOUT-1",)
    if move.at > len(position.hands[position.turn]):
        return ("SCOUT-2",)
    return ()


def _broken_by_scout_and_show(position: Round, move: ScoutAndShow) -> tuple[str, ...]:
    if len(position.hands) == 2:
        return ("DUO-1",)
    if not position.can_scout_and_show[position.turn]:
        return ("COMBO-2",)
    if broken := _broken_by_scout(position, move):
        return broken
    hand, table = after_scout(position.hands[position.turn], position.table, move)
    broken = _broken_by_show(hand, table, move)
    return ("COMBO-3", *broken) if broken else ()


@lru_cache(maxsize=512)  # Hypothesis plays the same beginning many times.
def every_legal_move(position: Round) -> list[Move]:
    """In the order of `legal_moves`. A lone card on the table counts as the left end only."""
    if position.ending is not None:
        return []
    if position.opening:
        return [Keep(), Flip()]
    hand, table = position.hands[position.turn], position.table
    moves: list[Move] = [Show(start, count) for start, count in winning_sets(hand, table)]
    ends: tuple[End, ...] = ("left", "right") if len(table) > 1 else ("left",)
    choices = product(ends, (False, True), range(len(hand) + 1))
    scouts = [_scout(end, flip, at) for end, flip, at in choices]
    # No scout of these is outside the hand, so they are all legal or all illegal.
    if _broken_by_scout(position, scouts[0]):
        return moves
    moves += scouts
    if position.can_scout_and_show[position.turn]:
        for scout in scouts:
            for start, count in winning_sets(*after_scout(hand, table, scout)):
                moves.append(_scout_and_show(scout.end, scout.flip, scout.at, start, count))
    return moves


@holds(*_CLAUSES_THAT_FORBID)
def no_illegal_move_is_accepted(position: Round, move: Attempt, seat: int) -> Breach:
    """The engine has accepted this move."""
    broken = clauses_broken(position, move, seat)
    return (f"{_told(position, move, seat)} is accepted", broken) if broken else None


@holds(*_ALLOWING)
def no_legal_move_is_refused(
    position: Round, move: Attempt, seat: int, refusal: IllegalMove
) -> Breach:
    """The engine has refused this move."""
    if clauses_broken(position, move, seat):
        return None
    reason = f"{_told(position, move, seat)} is legal, but is refused by {refusal}"
    return reason, _CLAUSES_THAT_ALLOW[type(move)]


@holds(*dict.fromkeys(_ALLOWING + _CLAUSES_THAT_FORBID))
def listed_moves_are_the_legal_ones(
    position: Round, listed: Sequence[Move], tries: Iterable[tuple[int, Attempt]] = ()
) -> Breach:
    """The list is also asked whether it holds each of the `tries`."""
    seat, moves, legal = position.turn, list(listed), every_legal_move(position)
    strays = [] if moves == legal else moves
    for move in [*strays, *(move for _, move in tries if move in listed)]:
        if broken := clauses_broken(position, move, seat):
            return f"{_told(position, move, seat)} is listed", broken
    if moves != legal:
        known = {_lone_card_as_left(position, move) for move in moves}
        for move in legal:
            if move not in known:
                reason = f"{_told(position, move, seat)} is legal, but is not listed"
                return reason, _CLAUSES_THAT_ALLOW[type(move)]
    return _disagreement(listed, moves)


def _disagreement(listed: Sequence[Move], moves: list[Move]) -> str | None:
    """A lazy list must count, index and find what it yields: the last of each size, and others."""
    if len(listed) != len(moves):
        return f"the list yields {len(moves)} moves, but its length is {len(listed)}"
    last = {(type(move), getattr(move, "count", 0)): place for place, move in enumerate(moves)}
    for place in [*last.values(), *range(0, len(moves), len(moves) // 8 + 1)]:
        if listed[place] != moves[place] or moves[place] not in listed:
            return f"the list yields {moves[place]} at {place}, but `[{place}]` or `in` denies it"
    return None


def _lone_card_as_left(position: Round, move: Move) -> Move:
    if len(position.table) == 1 and isinstance(move, Scout | ScoutAndShow) and move.end == "right":
        return evolve(move, end="left")
    return move


def _told(position: Round, move: Attempt, seat: int) -> str:
    hand, table = written(position.hands[seat]), written(position.table)
    return f"{move} by seat {seat}, with the hand [{hand}] and the table [{table}],"
