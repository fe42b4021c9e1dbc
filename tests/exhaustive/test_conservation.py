"""Show and scout at every hand size, table size and position: each card goes where it should.

Which cards move depends on positions alone, so one choice of cards stands for each shape. Positions
are built by hand, and include hands larger than play can reach.
"""

from itertools import product

import pytest

from scout_rules import Card, Round, Scout, Show, apply, deck_for
from scout_rules.rules.unchecked import changed
from tests.exhaustive.test_sets import laid_out

PLAYER_COUNTS = (2, 3, 4, 5)


def name(card):
    return min(card.up, card.down), max(card.up, card.down)


def unused(players, *used):
    taken = {name(card) for cards in used for card in cards}
    return [card for card in deck_for(players) if name(card) not in taken]


def run(players, size, *used, below=0):
    """A run of this size from the cards that are left, ending that far below the top value."""
    top = max(sizes(players)) - below
    return laid_out(tuple(range(top - size + 1, top + 1)), unused(players, *used))


def sizes(players):
    return range(1, 10 if players == 3 else 11)


def contests(players):
    """Yield a set and a table that it beats, for every two sizes that allow one."""
    for count in sizes(players):
        shown = run(players, count)
        for size in range(count):
            yield shown, run(players, size, shown)
        # Nothing beats a run of all the values.
        if count < max(sizes(players)):
            yield shown, run(players, count, shown, below=1)


def seated(players, hand, table, spare):
    """Seat 0 is on turn, the last seat owns the table, and the others hold one card each."""
    hands = [hand, *([card] for card in spare[: players - 1])]
    return Round(hands, table=table, owner=players - 1 if table else None)


def assert_only_these_moved(before, after, hand, table, captured=()):
    assert after.hands == (tuple(hand), *before.hands[1:])
    assert after.table == tuple(table)
    assert sorted(map(name, after.captured[0])) == sorted(map(name, captured))
    assert after.captured[1:] == before.captured[1:]
    assert (after.reserve, after.out_of_play) == (before.reserve, before.out_of_play)


@pytest.mark.clauses("CARD-3", "HAND-1", "SHOW-3", "SHOW-4")
@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_every_shape_of_show_conserves_cards(players):
    for shown, table in contests(players):
        spare = unused(players, shown, table)
        others = spare[players - 1 :]
        for kept in (others[:size] for size in range(len(others) + 1)):
            lawful = seated(players, [*kept, *shown], table, spare)
            for start in range(len(kept) + 1):
                hand = (*kept[:start], *shown, *kept[start:])
                before = changed(lawful, hands=(hand, *lawful.hands[1:]))
                after = apply(before, Show(start, len(shown)))
                assert_only_these_moved(before, after, kept, shown, captured=table)


@pytest.mark.clauses("CARD-3", "HAND-1", "SCOUT-1", "SCOUT-2", "SCOUT-4")
@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_every_shape_of_scout_conserves_cards(players):
    for table in (run(players, size) for size in sizes(players)):
        spare = unused(players, table)
        others = spare[players - 1 :]
        for hand in (others[:size] for size in range(1, len(others) + 1)):
            before = seated(players, hand, table, spare)
            for end, flip, at in product(("left", "right"), (False, True), range(len(hand) + 1)):
                rest = list(table)
                card = rest.pop(0 if end == "left" else -1)
                card = Card(card.down, card.up) if flip else card
                after = apply(before, Scout(end, flip, at))
                assert_only_these_moved(before, after, [*hand[:at], card, *hand[at:]], rest)
