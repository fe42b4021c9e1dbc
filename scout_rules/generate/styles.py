"""Styles of play that reach what uniformly random play does not.

Left to chance, two or three players never go out, and five hardly ever leave a set unanswered.
"""

from random import Random
from typing import Literal, TypeAlias, get_args

from scout_rules.analysis.strength import strength_of
from scout_rules.rules.cards import Cards
from scout_rules.rules.legal import legal_moves, winning_shows
from scout_rules.rules.moves import Move, ScoutAndShow, Show
from scout_rules.rules.play import take_turn
from scout_rules.rules.round import Round
from scout_rules.rules.scout import scouts as every_scout
from scout_rules.rules.sets import neighbours

Style: TypeAlias = Literal["mixed", "uniform", "bold", "thrifty", "scouting", "building", "endless"]
"""How a player chooses.

- mixed: a kind of move first, and then a move of that kind.
- uniform: any legal move.
- bold: the largest set that wins.
- thrifty: the weakest set that wins.
- scouting: a scout, whenever there is one.
- building: mostly the scout that gives the longest set.
- endless: whatever keeps the round going.
"""
STYLES: tuple[Style, ...] = get_args(Style)


def choose_move(position: Round, style: Style, rng: Random) -> Move:
    """A legal move in this style. The round must not be over."""
    moves = legal_moves(position)
    if position.opening or style == "uniform":
        return rng.choice(moves)
    hand = position.hands[position.turn]
    shows, scouts, combos = _places_by_kind(position, len(moves))

    def some(places: range, most: int) -> list[Move]:
        """In random order. There can be thousands of moves, so only those drawn are built."""
        return [moves[place] for place in rng.sample(places, min(most, len(places)))]

    if style == "bold" and (shows or combos):
        return max(some(shows, len(shows)) + some(combos, 12 if len(hand) < 5 else 3), key=_size)
    if style == "thrifty" and shows:
        return min(some(shows, len(shows)), key=lambda show: _strength(hand, show))
    if style == "scouting" and scouts:
        return moves[rng.choice(scouts)]
    if style == "building" and scouts and rng.random() < 0.7:
        return max(some(scouts, 5), key=lambda scout: _longest_set_after(position, scout))
    if style == "endless":
        tried = some(scouts, 2) + sorted(some(shows, len(shows)), key=_size)[:3] + some(combos, 1)
        return max(tried, key=lambda move: _promise_of_lasting(position, move))
    kinds = [kind for kind in (shows, shows, scouts, scouts, combos) if kind]
    return moves[rng.choice(rng.choice(kinds))]


def _places_by_kind(position: Round, moves: int) -> tuple[range, range, range]:
    """Where a list of so many legal moves has its shows, its scouts and its Scout & Shows."""
    hand, table = position.hands[position.turn], position.table
    first_scout = len(winning_shows(hand, table))
    first_combo = min(moves, first_scout + len(every_scout(len(hand), two_ends=len(table) > 1)))
    return range(first_scout), range(first_scout, first_combo), range(first_combo, moves)


def _strength(hand: Cards, show: Move) -> int:
    assert isinstance(show, Show)
    return strength_of(neighbours(hand, show.start, show.count))


def _size(move: Move) -> float:
    """How many cards it shows. At equal size, keeping the Scout & Show chip counts for more."""
    if isinstance(move, ScoutAndShow):
        return move.count - 0.5
    return move.count if isinstance(move, Show) else 0


def _longest_set_after(position: Round, scout: Move) -> int:
    hand = take_turn(position, scout).hands[position.turn]
    return max(show.count for show in winning_shows(hand, ()))


def _promise_of_lasting(position: Round, move: Move) -> float:
    """A round lasts while no card is captured, and nobody with few cards is made to lead."""
    after = take_turn(position, move)
    if after.is_over:
        return -100
    cost: float = len(after.captured[position.turn]) - len(position.captured[position.turn])
    if not after.table and len(after.hands[after.turn]) <= 2:
        cost += 3
    if isinstance(move, ScoutAndShow):
        cost += 0.5
    return -cost - _size(move) / 10
