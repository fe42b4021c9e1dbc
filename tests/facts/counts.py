"""A round of three to five players with the values left out: only numbers of cards remain.

Here any cards are a set, and a set beats any that is not longer. Every real round is therefore a
round of this game too, and a hand size that this game cannot reach, the real one cannot.
"""

from itertools import product
from typing import NamedTuple

HAND_SIZE = {3: 12, 4: 11, 5: 9}  # SETUP-3
LONGEST_SET = 10


class Counts(NamedTuple):
    """A round that is not over."""

    hands: tuple[int, ...]
    table: int
    scouts: int
    """How often the active set has been scouted; 0 on an empty table."""
    turn: int


def _tables(sizes, players):
    """The tables of these sizes that leave the round going (END-2)."""
    for size in sizes:
        for scouts in range(players - 1 if size else 1):
            if size + scouts <= LONGEST_SET:
                yield size, scouts


def _captured(counts):
    players = len(counts.hands)
    return players * HAND_SIZE[players] - sum(counts.hands) - counts.table


def steps_to(after, reading):
    """Each position from which one move leads here, and whether that move is Scout & Show."""
    players = len(after.hands)
    seat = (after.turn - 1) % players

    def earlier(gain, table, scouts):
        hands = (*after.hands[:seat], after.hands[seat] - gain, *after.hands[seat + 1 :])
        return Counts(hands, table, scouts, seat)

    if after.table and not after.scouts:
        beaten = range(min(after.table, _captured(after)) + 1)
        for table, scouts in _tables(beaten, players):
            yield earlier(-after.table, table, scouts), False
        for table, scouts in _tables([size + 1 for size in beaten], players):
            yield earlier(1 - after.table, table, scouts), True
    elif after.hands[seat] > 1:
        if not after.table:
            for scouts in range(players - 1 if reading == "continues" else players - 2):
                yield earlier(1, 1, scouts), False
        else:
            yield earlier(1, after.table + 1, after.scouts - 1), False


def about_to_hold(size, players):
    """Every position in which seat 0 can scout and then hold `size` cards."""
    spare = players * HAND_SIZE[players] - (size - 1)
    for others in product(range(1, spare - players + 2), repeat=players - 1):
        for table, scouts in _tables(range(1, spare - sum(others) + 1), players):
            yield Counts((size - 1, *others), table, scouts, 0)


def can_hold(size, players, reading):
    """Search backwards from a hand of this size, for the start of a round."""
    dealt = (HAND_SIZE[players],) * players
    waiting = [(counts, 0) for counts in about_to_hold(size, players)]
    seen = set(waiting)
    while waiting:
        after, spent = waiting.pop()
        if after.hands == dealt:
            return True
        for before, combined in steps_to(after, reading):
            chip = combined << before.turn  # COMBO-2: one bit for each seat.
            if not chip & spent and (before, spent | chip) not in seen:
                seen.add((before, spent | chip))
                waiting.append((before, spent | chip))
    return False
