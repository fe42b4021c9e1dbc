"""Moves as numbered actions, and the mask of those that are legal.

Scout & Show takes two actions: one that begins it with a scout, and then a show. That needs 740
actions in all, where one for each whole move would need tens of thousands.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import index
from typing import Any

from scout_rules._arguments import ordered
from scout_rules.rules.cards import Cards
from scout_rules.rules.endings import has_ended
from scout_rules.rules.legal import winning_shows, wins_after_insertion
from scout_rules.rules.moves import Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS, Position
from scout_rules.rules.scout import has_card_to_scout, inserted, scouts, split
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip
from scout_rules.rules.turns import is_opening
from scout_rules.rules.two_players import can_pay_for_scout

# The bounds in spec/facts.md that need no search.
LARGEST_HAND = 41
LONGEST_SET = 10

_SHOWS = [
    Show(start, count) for start in range(LARGEST_HAND) for count in range(1, LONGEST_SET + 1)
]
_SCOUTS = [
    Scout(end, flip, at) for end in ENDS for flip in (False, True) for at in range(LARGEST_HAND)
]

MOVES: tuple[Keep | Flip | Show | Scout, ...] = (Keep(), Flip(), *_SHOWS, *_SCOUTS)
"""By action, the moves that take one action. The actions after these begin Scout & Show."""

ACTION_COUNT = len(MOVES) + len(_SCOUTS)
"""The size of the action space."""

_ACTION_OF: dict[Move, int] = {move: action for action, move in enumerate(MOVES)}
_FIRST_SHOW = _ACTION_OF[_SHOWS[0]]


def actions_for(move: Move) -> tuple[int, ...]:
    """The actions that make this move: two for Scout & Show, and one for any other."""
    if not isinstance(move, Keep | Flip | Show | Scout | ScoutAndShow):
        raise TypeError(f"a move must be Keep, Flip, Show, Scout or ScoutAndShow, not {move!r}")
    try:
        if isinstance(move, ScoutAndShow):
            scout = _ACTION_OF[Scout(move.end, move.flip, move.at)]
            return scout + len(_SCOUTS), _ACTION_OF[Show(move.start, move.count)]
        return (_ACTION_OF[move],)
    except KeyError:
        raise ValueError(f"{move!r} is never legal, so it has no action") from None


def move_for(actions: Sequence[int]) -> Move | None:
    """The move that these actions make, or `None` if they only begin Scout & Show."""
    match [as_action(action) for action in ordered("actions", actions)]:
        case [action]:
            return None if begins_scout_and_show(action) else MOVES[action]
        case [first, second] if begins_scout_and_show(first) and is_show(second):
            return combined(first, second)
    raise ValueError(
        f"{list(actions)} is no move: give one action, or one that begins Scout & Show and a show"
    )


def check_room(hand_sizes: Sequence[int], table: Cards) -> None:
    """Only a round of two players that was built by hand can have too many cards in play."""
    largest = sum(hand_sizes) + len(table) - (len(hand_sizes) - 1)
    if largest > LARGEST_HAND:
        raise ValueError(
            f"there are enough cards in play for a hand of {largest}, "
            f"and scout_v0 has room for {LARGEST_HAND}"
        )


def as_action(value: Any) -> int:
    try:
        action = index(value)
    except TypeError:
        raise TypeError(f"an action must be an integer, not {value!r}") from None
    if not 0 <= action < ACTION_COUNT:
        raise ValueError(f"an action must be from 0 to {ACTION_COUNT - 1}, not {action}")
    return action


def is_show(action: int) -> bool:
    return _FIRST_SHOW <= action < _FIRST_SHOW + len(_SHOWS)


def begins_scout_and_show(action: int) -> bool:
    return action >= len(MOVES)


def scout_of(begun: int) -> Scout:
    """The scout with which this action begins Scout & Show."""
    return _SCOUTS[begun - len(MOVES)]


def combined(begun: int, action: int) -> ScoutAndShow:
    scout, show = scout_of(begun), _SHOWS[action - _FIRST_SHOW]
    return ScoutAndShow(scout.end, scout.flip, scout.at, show.start, show.count)


def halfway(hand: Cards, table: Cards, begun: int) -> tuple[Cards, Cards]:
    """The hand and the table between the two actions of Scout & Show."""
    scout = scout_of(begun)
    card, rest = split(table, scout.end)
    return inserted(hand, card, scout), rest


def no_actions() -> bytearray:
    return bytearray(ACTION_COUNT)


def legal_actions(position: Position, hand: Cards, begun: int | None) -> bytearray:
    """The mask of the player on turn, who holds this hand.

    It asks what `legal_moves` asks, but builds no Scout & Show move. A test holds the two equal.
    """
    if has_ended(position):
        return no_actions()
    if is_opening(position):
        return bytearray(_OPENING_MASK)
    table = position.table
    if begun is not None:
        mask = no_actions()
        hand, table = halfway(hand, table, begun)
    elif has_card_to_scout(position) and can_pay_for_scout(position):
        mask = bytearray(_scouts_mask(len(hand), len(table) > 1))
        if holds_scout_and_show_chip(position):
            _allow_beginnings(mask, hand, table)
    else:
        mask = no_actions()
    for show in winning_shows(hand, table):
        mask[_FIRST_SHOW + show.start * LONGEST_SET + show.count - 1] = 1
    return mask


def _allow_beginnings(mask: bytearray, hand: Cards, table: Cards) -> None:
    """Scout & Show may begin only with a scout that some show can follow."""
    places, first = len(hand) + 1, len(MOVES)
    for end in ENDS[: len(table)]:
        possible = bytes(map(bool, wins_after_insertion(hand, *split(table, end))))
        for one_way_up in (possible[:places], possible[places:]):
            mask[first : first + places] = one_way_up
            first += LARGEST_HAND


def _mask_of(moves: Iterable[Move]) -> bytes:
    mask = no_actions()
    for move in moves:
        mask[_ACTION_OF[move]] = 1
    return bytes(mask)


_OPENING_MASK = _mask_of([Keep(), Flip()])


@cache  # Bounded: a hand has at most 41 cards.
def _scouts_mask(hand_size: int, two_ends: bool) -> bytes:
    return _mask_of(scouts(hand_size, two_ends))
