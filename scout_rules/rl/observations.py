"""What one seat sees and remembers, as an array of small numbers.

`observe` makes it from a view and a history, so it can hold nothing secret. The environment makes
the same array faster, from a memory that it updates as it goes. A test holds the two equal.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from scout_rules.analysis.memory import by_deck, recall
from scout_rules.analysis.seen import Seen
from scout_rules.rl.actions import (
    LARGEST_HAND,
    LONGEST_SET,
    as_action,
    begins_scout_and_show,
    check_room,
    halfway,
    legal_actions,
    no_actions,
)
from scout_rules.rules.cards import DECK, NUMBERS, PLACE_IN_DECK, Card, Cards
from scout_rules.rules.passage import rounds_in_game
from scout_rules.rules.position import Position
from scout_rules.rules.setup import check_players
from scout_rules.rules.turns import is_on_turn
from scout_rules.rules.views import View

Observation: TypeAlias = dict[str, NDArray[np.int8]]
"""The arrays `observation` and `action_mask`."""

# Chips and totals have no upper bound, so they stop at what an int8 holds.
_MOST = 127
_INT8 = np.dtype(np.int8)
_NUMBERS_OF: dict[Card | None, bytes] = {
    card: bytes([card.up, card.down]) for card in PLACE_IN_DECK
}
_NUMBERS_OF[None] = bytes(2)


class _Part(NamedTuple):
    length: int
    greatest: int
    least: int = 0
    by_seat: bool = False


def _parts(players: int) -> dict[str, _Part]:
    highest = max(NUMBERS)
    return {
        "hand": _Part(2 * LARGEST_HAND, highest),
        "table": _Part(2 * LONGEST_SET, highest),
        "scouted": _Part(players * 2 * LARGEST_HAND, highest, by_seat=True),
        "gone": _Part(len(DECK), 1),
        "hand_sizes": _Part(players, LARGEST_HAND, by_seat=True),
        "captured": _Part(players, len(DECK), by_seat=True),
        "chips": _Part(players, _MOST, by_seat=True),
        "can_scout_and_show": _Part(players, 1, by_seat=True),
        "owner": _Part(players, 1, by_seat=True),
        "turn": _Part(players, 1, by_seat=True),
        "opening": _Part(1, players),
        "halfway": _Part(1, 1),
        "continues": _Part(1, 1),
        "totals": _Part(players, _MOST, least=-_MOST, by_seat=True),
        "rounds_left": _Part(1, rounds_in_game(players) - 1),
    }


def layout(players: int) -> dict[str, slice]:
    """Where each part of the `observation` array lies, by name."""
    slices, start = {}, 0
    for name, part in _parts(check_players(players)).items():
        slices[name] = slice(start, start + part.length)
        start += part.length
    return slices


def bounds(players: int) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """The least and the greatest value at each index."""
    parts = [part for part in _parts(players).values() for _ in range(part.length)]
    return (
        np.array([part.least for part in parts], np.int8),
        np.array([part.greatest for part in parts], np.int8),
    )


def observe(seen: View, history: Sequence[Seen], begun: int | None = None) -> Observation:
    """What the environment would give this seat, so that a trained agent can play anywhere.

    `history` is the seat's `Seen` steps. `begun` is the action with which it has begun Scout &
    Show, if it has.
    """
    if seen.seat is None:
        raise ValueError("an observation is of a seat, and an onlooker has none")
    *earlier, memory = by_deck(recall(seen, history))[-1]
    check_room(seen.hand_sizes, seen.table)
    mask = legal_actions(seen, seen.hand, None) if is_on_turn(seen, seen.seat) else no_actions()
    if begun is not None:
        begun = as_action(begun)
        if not (begins_scout_and_show(begun) and mask[begun]):
            raise ValueError(f"the action {begun} does not begin a legal Scout & Show here")
        mask = legal_actions(seen, seen.hand, begun)

    return encode(
        position=seen,
        seat=seen.seat,
        hand=seen.hand,
        begun=begun,
        scouted=[scouted_part(hand) for hand in memory.hands],
        gone=gone_part(chain(*memory.captured, *(each.cards for each in earlier))),
        hand_sizes=seen.hand_sizes,
        captured=seen.captured,
        standing=standing_part(seen),
        mask=mask,
    )


def scouted_part(hand: Iterable[Card | None]) -> bytes:
    return _row(hand, LARGEST_HAND)


def gone_part(cards: Iterable[Card]) -> bytearray:
    flags = bytearray(len(DECK))
    for card in cards:
        flags[PLACE_IN_DECK[card]] = 1
    return flags


def standing_part(seen: View) -> bytes:
    """The parts `totals` and `rounds_left`, which change only when a round ends."""
    clipped = [max(-_MOST, min(total, _MOST)) for total in seen.totals]
    begun = len(seen.finished) if seen.is_over else len(seen.finished) + 1
    rounds_left = 0 if seen.first is None else rounds_in_game(seen.players) - begun
    return np.array([*clipped, rounds_left], np.int8).tobytes()


def encode(
    position: Position,
    seat: int,
    hand: Cards,
    begun: int | None,
    scouted: Sequence[bytes],
    gone: bytearray,
    hand_sizes: Iterable[int],
    captured: Iterable[int],
    standing: bytes,
    mask: bytearray,
) -> Observation:
    """Join the parts, with the seats in their own order, and then put this seat first."""
    table, chips, players = position.table, position.chips, len(scouted)
    if begun is not None:
        hand, table = halfway(hand, table, begun)
    if max(chips) > _MOST:
        chips = tuple(min(count, _MOST) for count in chips)
    parts: list[bytes | bytearray] = [
        _row(hand, LARGEST_HAND),
        _row(table, LONGEST_SET),
        *scouted,
        gone,
        bytes([*hand_sizes, *captured, *chips, *position.can_scout_and_show]),
        _whose(players, position.owner, position.turn),
        bytes([position.opening, begun is not None, position.emptied_table == "continues"]),
        standing,
    ]
    return {
        "observation": np.frombuffer(b"".join(parts), _INT8).take(_from_seat(players, seat)),
        "action_mask": np.frombuffer(mask.copy(), _INT8),
    }


def _row(cards: Iterable[Card | None], places: int) -> bytes:
    return b"".join(map(_NUMBERS_OF.__getitem__, cards)).ljust(2 * places, b"\0")


@cache
def _whose(players: int, owner: int | None, turn: int) -> bytes:
    return bytes(seat == marked for marked in (owner, turn) for seat in range(players))


@cache
def _from_seat(players: int, seat: int) -> NDArray[np.intp]:
    """The indices that make each part that goes by seat start with this one."""
    pieces, parts = [], _parts(players)
    for name, place in layout(players).items():
        indices = np.arange(place.start, place.stop)
        if parts[name].by_seat:
            indices = np.roll(indices.reshape(players, -1), -seat, axis=0).ravel()
        pieces.append(indices)
    return np.concatenate(pieces)
