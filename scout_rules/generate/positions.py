"""Lawful positions that are aimed, and that whole games seldom reach.

The table holds any set. The player on turn holds its rivals, and cards that only look like sets.
Hands may be tiny or huge, and chips few or many. No game need lead to such a position.
"""

from random import Random

from scout_rules.generate.deals import all_sets, cards_with_values, sets_of_size
from scout_rules.rules.cards import Cards, Values
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import deck_for, hand_size, starting_chips, starting_scout_and_show

_TABLE_SIZES = (0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9)
_SET_SIZES = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10)
_GROUPS_IN_HAND = (1, 1, 2, 3, 4, 4, 5, 9)


def aimed_position(players: int, emptied_table: EmptiedTable, rng: Random) -> Round | None:
    """A position past the opening, or `None` if the rules refuse the one that was drawn."""
    size = rng.choice(_TABLE_SIZES)
    active = _any_set(players, size, rng) if size else ()
    in_round = players * hand_size(players)
    wanted = _wanted_hand(players, active, rng)[: in_round - len(active) - players]
    unchosen = [None] * (in_round - len(active) - len(wanted))
    cards = cards_with_values([*active, *wanted, *unchosen], deck_for(players), rng)
    table, cards = cards[: len(active)], cards[len(active) :]
    hand, cards = cards[: len(wanted)], cards[len(wanted) :]

    turn = rng.randrange(players)
    others = [seat for seat in range(players) if seat != turn]
    hands, captured = _shared_out(cards, players, rng)
    hands.insert(turn, hand)
    chips = [_any_chips(start, rng) for start in starting_chips(players)]
    # With a long hand, Scout & Show makes thousands of moves.
    chance = 0.6 if len(hand) < 10 else 0.15
    unspent = [held and rng.random() < chance for held in starting_scout_and_show(players)]
    try:
        return Round(
            hands,
            table=table,
            owner=rng.choice(others) if table else None,
            turn=turn,
            captured=captured,
            chips=chips,
            can_scout_and_show=unspent,
            emptied_table=emptied_table,
        )
    except InvalidPosition:
        return None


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


def _shared_out(cards: Cards, players: int, rng: Random) -> tuple[list[Cards], list[Cards]]:
    """A hand for each of the other players, and a captured pile for everyone."""
    hands, start = [], 0
    for _ in range(players - 1):
        stop = start + rng.randint(1, len(cards) // (players - 1))
        hands.append(cards[start:stop])
        start = stop
    cuts = sorted(rng.randint(start, len(cards)) for _ in range(players - 1))
    bounds = zip([start, *cuts], [*cuts, len(cards)], strict=True)
    return hands, [cards[low:high] for low, high in bounds]


def _any_chips(at_start: int, rng: Random) -> int:
    """Players who start with chips spend them. The others earn them, at times past the box's 23."""
    if at_start:
        return rng.randint(0, at_start)
    return rng.randint(0, rng.choice((3, 6, 6, 30)))
