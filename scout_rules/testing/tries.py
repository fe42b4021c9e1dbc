"""Which moves to try in a position: some from both sides of each line that the rules draw."""

from itertools import combinations
from random import Random

from scout_rules.generate.near_misses import Try, doubtful_moves
from scout_rules.rules.moves import Attempt, Flip, Keep, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS
from scout_rules.rules.round import Round
from scout_rules.testing.legality import every_legal_move, is_set, values_up


def moves_to_try(position: Round, rng: Random) -> list[Try]:
    """Legal moves and nearly legal ones, in a choice that the engine's own list has no say in."""
    hand, table = position.hands[position.turn], position.table
    # Every set, and any other cards that are about as many as the table's.
    shows = [
        Show(start, stop - start)
        for start, stop in combinations(range(len(hand) + 1), 2)
        if 0 <= stop - start - len(table) <= 2 or is_set(values_up(hand[start:stop]))
    ]
    moves: list[Attempt] = [Keep(), Flip(), Show(0, 0), *shows]
    for kind in (Scout, ScoutAndShow):
        legal = [move for move in every_legal_move(position) if type(move) is kind]
        moves += rng.sample(legal, min(6, len(legal)))

    end, flip, at = rng.choice(ENDS), rng.random() < 0.5, rng.randint(0, len(hand))
    moves.append(Scout(end, flip, at))
    for show in rng.sample(shows, min(9, len(shows))):
        moves.append(ScoutAndShow(end, flip, at, show.start, show.count))

    tries = [(position.turn, move) for move in moves]
    return tries if position.ending else [*tries, *doubtful_moves(position, rng)]
