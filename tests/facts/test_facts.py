"""Every figure in spec/facts.md is reached by its witness."""

from collections import Counter
from itertools import pairwise

import pytest
from attrs import evolve

from scout_rules import apply, deck_for
from scout_rules.clauses.text import SPEC
from tests.facts.witnesses import CYCLES, LARGEST_HANDS, LONGEST_SETS, READINGS, positions, witness


def test_the_tables_cover_every_player_count_and_every_witness():
    assert [row[0] for row in LARGEST_HANDS] == [2, 2, 3, 3, 4, 4, 5, 5]
    assert [row[0] for row in LONGEST_SETS] == [2, 2, 3, 3, 4, 4, 5, 5]
    assert [row[0] for row in CYCLES] == [3, 4, 5]
    linked = {row[-1] for row in LARGEST_HANDS + LONGEST_SETS + CYCLES}
    assert linked == {path.name for path in (SPEC / "witnesses").iterdir()}


@pytest.mark.clauses("SCOUT-2")
@pytest.mark.parametrize(("players", "reading", "size", "name"), LARGEST_HANDS)
def test_the_largest_hand_is_reached(players, reading, size, name):
    last = positions(name, reading)[-1]
    assert (last.players, max(map(len, last.hands))) == (players, size)


@pytest.mark.clauses("SET-3")
@pytest.mark.parametrize(("players", "kind", "size", "name"), LONGEST_SETS)
def test_the_longest_set_is_shown(players, kind, size, name):
    played = positions(name)
    tables = [[card.up for card in position.table] for position in played]
    expected = list(range(1, size + 1)) if kind == "run" else [1] * size
    assert played[0].players == players
    assert expected in tables


@pytest.mark.clauses("SETUP-2")
@pytest.mark.parametrize(("players", "kind", "size", "name"), LONGEST_SETS)
def test_the_deck_has_no_cards_for_a_longer_set(players, kind, size, name):
    cards_with = Counter(number for card in deck_for(players) for number in (card.up, card.down))
    assert size == (len(cards_with) if kind == "run" else max(cards_with.values()))


@pytest.mark.clauses("END-4", "SCOUT-3", "CARD-4")
@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize(("players", "turns", "name"), [(p, t, name) for p, _, t, name in CYCLES])
def test_a_cycle_changes_nothing_but_the_chips(players, turns, name, reading):
    moves = [entry.move for entry in witness(name, reading).rounds[0].moves]
    laps = positions(name, reading)[:1]
    assert (laps[0].players, len(moves)) == (players, turns)
    for _ in range(20):
        position = laps[-1]
        for move in moves:
            position = apply(position, move)
        laps.append(position)
    for before, after in pairwise(laps):
        assert evolve(after, chips=before.chips) == before
        assert all(map(int.__gt__, after.chips, before.chips))
    assert min(laps[-1].chips) > 23  # More than the box holds.
