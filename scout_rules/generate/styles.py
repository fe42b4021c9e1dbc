"""Styles of play that reach what uniformly random play does not.

Left to chance, two or three players never go out, and five hardly ever leave a set unanswered.
"""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias, get_args

from scout_rules.analysis.strength import strength_of
from scout_rules.rules.legal import legal_moves, winning_shows
from scout_rules.rules.moves import Move, Scout, ScoutAndShow, Show
from scout_rules.rules.play import take_turn
from scout_rules.rules.round import Round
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
    shows, scouts, combos = _by_kind(position, moves, rng)
    if style == "bold" and (shows or combos):
        return max([*shows, *combos], key=_size)
    if style == "thrifty" and shows:
        hand = position.hands[position.turn]
        return min(shows, key=lambda show: strength_of(neighbours(hand, show.start, show.count)))
    if style == "scouting" and scouts:
        return scouts[0]
    if style == "building" and scouts and rng.random() < 0.7:
        return max(scouts, key=lambda scout: _longest_set_after(position, scout))
    if style == "endless":
        tried = [*scouts[:2], *sorted(shows, key=_size)[:3], *combos[:1]]
        return max(tried, key=lambda move: _promise_of_lasting(position, move))
    kinds: list[Sequence[Move]] = [shows, shows, scouts, scouts, combos]
    return rng.choice(rng.choice([kind for kind in kinds if kind]))


def _by_kind(
    position: Round, moves: Sequence[Move], rng: Random
) -> tuple[list[Show], list[Scout], list[Move]]:
    """All the shows, and samples of the scouts and of the Scout & Shows, each in random order."""
    # The Scout & Shows are listed last. There can be thousands, so only the sample is built.
    shows: list[Show] = []
    scouts: list[Scout] = []
    for move in moves:
        if type(move) is Scout:
            scouts.append(move)
        elif type(move) is Show:
            shows.append(move)
        else:
            break
    places = range(len(shows) + len(scouts), len(moves))
    rng.shuffle(shows)
    scouts = rng.sample(scouts, min(5, len(scouts)))
    most = 12 if len(position.hands[position.turn]) < 5 else 3
    combos = [moves[place] for place in rng.sample(places, min(most, len(places)))]
    return shows, scouts, combos


def _size(move: Move) -> float:
    """How many cards it shows. At equal size, keeping the Scout & Show chip counts for more."""
    if isinstance(move, ScoutAndShow):
        return move.count - 0.5
    return move.count if isinstance(move, Show) else 0


def _longest_set_after(position: Round, scout: Scout) -> int:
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
