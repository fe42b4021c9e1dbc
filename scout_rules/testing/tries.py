"""Which moves to try in a position: a sample from both sides of each line that the rules draw."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from scout_rules.generate.near_misses import Try, doubtful_moves
from scout_rules.rules.cards import Cards
from scout_rules.rules.moves import Attempt, Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS
from scout_rules.rules.round import Round
from scout_rules.testing import legality

Item = TypeVar("Item")


def moves_to_try(position: Round, legal: Sequence[Move], rng: Random) -> list[Try]:
    """Some of the `legal` moves, and some that are nearly legal. The engine has no say in which."""
    hand, table = position.hands[position.turn], position.table
    moves: list[Attempt] = [Keep(), Flip(), Show(0, 0)]
    for kind in (Show, Scout, ScoutAndShow):
        moves += _some([move for move in legal if type(move) is kind], 6, rng)
    moves += _any_shows(hand, table, 10, rng)

    scout = Scout(rng.choice(ENDS), rng.random() < 0.5, rng.randint(0, len(hand)))
    moves.append(scout)
    if table:
        hand, table = legality.after_scout(hand, table, scout)
    for show in _any_shows(hand, table, 3, rng):
        moves.append(ScoutAndShow(scout.end, scout.flip, scout.at, show.start, show.count))

    tries = [(position.turn, move) for move in moves]
    if position.ending is None:
        tries += doubtful_moves(position, rng)
    return tries


def _any_shows(hand: Cards, table: Cards, most: int, rng: Random) -> list[Show]:
    """Sets, whether or not they win, and then any cards that are about as many as the table's."""
    sets = [(start, len(shown)) for start, shown in legality.sets_in(legality.values_up(hand))]
    # Most sets are singles, which seldom come near to winning.
    sets.sort(key=lambda span: rng.random() / span[1] ** 2)
    counts = range(max(2, len(table)), max(2, len(table)) + 3)
    others = [(start, count) for count in counts for start in range(len(hand) - count + 1)]
    return [Show(start, count) for start, count in sets[:most] + _some(others, 2 * most, rng)]


def _some(items: Sequence[Item], most: int, rng: Random) -> list[Item]:
    return rng.sample(items, min(most, len(items)))
