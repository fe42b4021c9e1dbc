"""Every set that the deck allows, and the order among them."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from scout_rules import Card, beats, deck_for, is_set
from scout_rules.analysis.strength import strength_of
from scout_rules.rules.sets import kind_of
from tests.naive import model


def laid_out(values, deck):
    """Return distinct cards of the deck with these values up, or None if there are none."""
    if not values:
        return ()
    if any(sum(v in (c.up, c.down) for c in deck) < n for v, n in Counter(values).items()):
        return None
    # Far numbers go underneath first, so that a run seldom takes a card that it needs later.
    for card in sorted(deck, key=lambda card: -abs(card.up - card.down)):
        if values[0] in (card.up, card.down):
            rest = laid_out(values[1:], [other for other in deck if other is not card])
            if rest is not None:
                return (card if card.up == values[0] else card.turned, *rest)
    return None


@cache
def sets_by_the_rule(players):
    """One laying-out of each sequence of values that SET-1 and SET-3 allow."""
    matches = [(value,) * size for value in range(1, 11) for size in range(1, 11)]
    rising = [tuple(range(low, high + 1)) for low in range(1, 11) for high in range(low + 1, 11)]
    sequences = matches + rising + [run[::-1] for run in rising]
    return [cards for values in sequences if (cards := laid_out(values, deck_for(players)))]


def as_lists(cards):
    return [[card.up, card.down] for card in cards]


@pytest.mark.clauses("SET-1", "SET-3", "SETUP-2")
@pytest.mark.parametrize(
    ("players", "sequences", "ranks"), [(5, 180, 135), (3, 144, 108), (2, 178, 133), (4, 178, 133)]
)
def test_the_sets_and_ranks_are_counted(players, sequences, ranks):
    """Grow sets a card at a time. Any beginning of a set is a set, so this misses none."""
    deck, found, waiting = deck_for(players), [], [()]
    while waiting:
        shorter = waiting.pop()
        for values in ((*shorter, value) for value in range(1, 11)):
            cards = laid_out(values, deck)
            if cards and is_set(cards):
                found.append(cards)
                waiting.append(values)
    assert set(found) == set(sets_by_the_rule(players))
    assert len(found) == sequences
    assert len({strength_of(cards) for cards in found}) == ranks


@pytest.mark.clauses("SET-1", "SET-3")
def test_every_short_sequence_is_classified(long):
    for size in range(1, 7 if long else 6):
        for values in product(range(1, 11), repeat=size):
            kind = kind_of(values)
            name = None if kind is None else kind.name.lower()
            assert name == model.kind_of([[value] for value in values]), values


@pytest.mark.clauses("RANK-1", "RANK-2", "RANK-3", "SHOW-1", "SHOW-2")
def test_every_pair_of_sets_is_ranked_by_the_rule():
    sets = [(cards, as_lists(cards)) for cards in sets_by_the_rule(5)]
    for (shown, shown_lists), (table, table_lists) in product(sets, [((), []), *sets]):
        assert beats(shown, table) == model.beats(shown_lists, table_lists), (shown, table)


@pytest.mark.clauses("RANK-1", "RANK-2", "RANK-3")
def test_strength_is_a_strict_weak_order():
    """Inclusion between the sets that two sets beat covers every third set at once."""
    sets = sets_by_the_rule(5)
    beaten = {one: {n for n, other in enumerate(sets) if beats(one, other)} for one in sets}
    for (first, one), (second, other) in product(enumerate(sets), repeat=2):
        if second in beaten[one]:
            assert first not in beaten[other], "asymmetric, and so irreflexive"
            assert beaten[other] <= beaten[one], "transitive"
        else:
            assert beaten[one] <= beaten[other], "not beating is transitive too"
        tied = second not in beaten[one] and first not in beaten[other]
        assert tied == (sorted(c.up for c in one) == sorted(c.up for c in other))


@pytest.mark.clauses("RANK-4", "SET-3")
def test_a_scout_leaves_a_weaker_set():
    for cards in sets_by_the_rule(5):
        for rest in (cards[1:], cards[:-1]):
            assert is_set(rest) == bool(rest)
            assert beats(cards, rest)


@pytest.mark.clauses("CARD-2")
def test_the_number_underneath_plays_no_part():
    """Each card of each set in turn, with each other number underneath."""
    for cards in sets_by_the_rule(5):
        for place, card in enumerate(cards):
            for down in set(range(1, 11)) - {card.up}:
                other = (*cards[:place], Card(card.up, down), *cards[place + 1 :])
                assert strength_of(other) == strength_of(cards)
