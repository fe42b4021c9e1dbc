"""Games of a few moves, which lead to positions that whole games seldom reach.

The starter shows any set, or none yet, and at times it is scouted from. The player who must answer
holds its rivals, and cards that only look like sets, in a hand that may be tiny or huge.
"""

from random import Random

from scout_rules.generate.deals import all_sets, cards_with_values, sets_of_size
from scout_rules.rules.cards import Cards, Values
from scout_rules.rules.game import Game, new_game
from scout_rules.rules.moves import Keep, Move, Scout, Show
from scout_rules.rules.position import READINGS, EmptiedTable
from scout_rules.rules.setup import PLAYER_COUNTS, deck_for, starting_chips
from scout_rules.rules.two_players import is_duo

_TABLE_SIZES = (0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9)
_SET_SIZES = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10)
_GROUPS_IN_HAND = (1, 1, 2, 3, 4, 4, 5, 9)
_MOST_IN_HAND = (6, 10, 12, 20)


def duel(
    players: int | None, emptied_table: EmptiedTable | None, rng: Random
) -> tuple[Game, list[Move]]:
    """A new game with short hands, and its moves up to the answer. `None` is any."""
    players, size = players or rng.choice(PLAYER_COUNTS), rng.choice(_TABLE_SIZES)
    active = _any_set(players, size, rng) if size else ()
    most_scouts = min(len(active), starting_chips(players)[0] or players - 2)
    scouts = rng.choice((0, 0, most_scouts))
    wanted = _wanted_hand(players, active[scouts:], rng)[: rng.choice(_MOST_IN_HAND)]
    cards = cards_with_values([*active, *wanted, *[None] * players], deck_for(players), rng)

    lead, answer = cards[: len(active)], cards[len(active) : -players]
    hands: list[Cards] = [(card,) for card in cards[-players:]]
    hands[0] = lead + hands[0]
    hands[(1 if is_duo(players) else 1 + scouts) if lead else 0] = answer
    first = rng.randrange(players)
    game = new_game(
        deals=[hands[-first:] + hands[:-first]] * players,
        first=first,
        emptied_table=emptied_table or rng.choice(READINGS),
        short_hands=True,
    )
    moves: list[Move] = [Show(0, len(lead)), *[Scout("left", False, 0)] * scouts] if lead else []
    return game, [*[Keep()] * players, *moves]


def _any_set(players: int, size: int, rng: Random) -> Values:
    """A set of this size, or of the nearest size that the deck allows."""
    longest = max(map(len, all_sets(players)))
    return rng.choice(sets_of_size(players, max(1, min(size, longest))))


def _wanted_hand(players: int, active: Values, rng: Random) -> Values:
    values: Values = ()
    for _ in range(rng.choice(_GROUPS_IN_HAND)):
        match rng.choice(("rival", "rival", "any set", "lookalike", "lookalike")):
            case "rival":
                values += _rival(players, active, rng)
            case "any set":
                values += _any_set(players, rng.choice(_SET_SIZES), rng)
            case _:
                size = max(2, len(active) + rng.choice((0, 1, 1, 2)))
                values += _lookalike(players, size, rng)
    return values


def _rival(players: int, active: Values, rng: Random) -> Values:
    """A set of almost the same strength, or of almost the same size."""
    if active and rng.random() < 0.4:
        weakest_first = all_sets(players)
        place = weakest_first.index(active)
        return rng.choice(weakest_first[max(0, place - 2) : place + 3])
    return _any_set(players, len(active) + rng.choice((-1, 0, 0, 1)), rng)


def _lookalike(players: int, size: int, rng: Random) -> Values:
    """Values that would be a set in some other card game. A few happen to be one in this."""
    top = len(sets_of_size(players, 1))
    values = [*_any_set(players, size, rng)]
    match rng.choice(("wrapped", "striding", "shuffled", "joker", "joined", "doubled")):
        case "wrapped":
            start = top - rng.randrange(size - 1)
            values = [start + step for step in range(size)]
        case "striding":
            values = [values[0] + 2 * step for step in range(size)]
        case "shuffled":
            rng.shuffle(values)
        case "joker":
            values[rng.randrange(len(values))] = rng.randint(1, top)
        case "joined":
            cut = rng.randrange(1, size)
            values[cut:] = _any_set(players, size - cut, rng)
        case _:
            values = [values[0] + step // 2 for step in range(size)]
    if rng.random() < 0.5:
        values.reverse()
    return tuple([(value - 1) % top + 1 for value in values])
