"""Styles of play that reach what uniformly random play does not.

Left to chance, two or three players never go out, and five hardly ever leave a set unanswered.
"""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias, get_args

from scout_rules.analysis.strength import strength_of
from scout_rules.rules._fast.shapes import winning_shows
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Move, ScoutAndShow, Show
from scout_rules.rules.play import take_turn
from scout_rules.rules.round import Round

Style: TypeAlias = Literal["mixed", "uniform", "bold", "thrifty", "scouting", "building", "endless"]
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
        return min(shows, key=lambda show: strength_of(hand[show.start :][: show.count]))
    if style == "scouting" and scouts:
        return scouts[0]
    if style == "building" and scouts and rng.random() < 0.7:
        return max(scouts, key=lambda scout: _longest(take_turn(position, scout), position.turn))
    if style == "endless":
        tried = [*scouts[:2], *sorted(shows, key=_size)[:3], *combos[:1]]
        return max(tried, key=lambda move: _lasting(position, move))
    kinds: list[Sequence[Move]] = [shows, shows, scouts, scouts, combos]
    return rng.choice(rng.choice([kind for kind in kinds if kind]))


def _by_kind(
    position: Round, moves: Sequence[Move], rng: Random
) -> tuple[list[Show], list[Move], list[Move]]:
    """All the shows, and samples of the scouts and of the Scout & Shows, each in random order."""
    hand, table = position.hands[position.turn], position.table
    shows = list(winning_shows(hand, table))
    rng.shuffle(shows)
    combos_from = min(len(moves), len(shows) + 2 * min(len(table), 2) * (len(hand) + 1))

    def sample(places: range, most: int) -> list[Move]:
        return [moves[place] for place in rng.sample(places, min(most, len(places)))]

    scouts = sample(range(len(shows), combos_from), 5)
    return shows, scouts, sample(range(combos_from, len(moves)), 12 if len(hand) < 5 else 3)


def _size(move: Move) -> float:
    if isinstance(move, ScoutAndShow):
        return move.count - 0.5
    return move.count if isinstance(move, Show) else 0


def _longest(position: Round, seat: int) -> int:
    return max(show.count for show in winning_shows(position.hands[seat], ()))


def _lasting(position: Round, move: Move) -> float:
    """A round lasts while no card is captured, and nobody with few cards is made to lead."""
    after = take_turn(position, move)
    if after.is_over:
        return -100
    captured = len(after.captured[position.turn]) - len(position.captured[position.turn])
    leads_from_few = not after.table and len(after.hands[after.turn]) <= 2
    return -captured - 3 * leads_from_few - isinstance(move, ScoutAndShow) / 2 - _size(move) / 10
