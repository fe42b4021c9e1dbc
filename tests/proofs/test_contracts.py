"""Each helper that the proof replaces does what its contract says, when it is really run."""

from functools import cache
from itertools import chain, combinations, permutations, product
from random import Random

import pytest

from scout_rules import (
    DECK,
    Card,
    IllegalMove,
    InvalidPosition,
    Keep,
    Round,
    Show,
    apply,
    deals_from_seed,
    deck_for,
    new_game,
    new_round,
)
from scout_rules._arguments import integer
from scout_rules._wording import brief, counted
from scout_rules.rules import cards, passage, sets, setup, turns
from scout_rules.rules._fast import piles, shapes
from tests.proofs.contracts import CONTRACTS, PROVED

NUMBERS = range(1, 11)
MATCHES = [(value,) * size for value in NUMBERS for size in range(1, 10)]
RISING = [tuple(range(low, high + 1)) for low, high in combinations(NUMBERS, 2)]
SETS = [*MATCHES, *RISING, *(run[::-1] for run in RISING)]
"""The values of every set. Only nine cards carry a number."""


def every_row():
    """Rows of every length, with every card at every position, either way up."""
    for deck in (DECK, tuple(Card(card.down, card.up) for card in DECK)):
        for first, size in product(range(len(DECK)), range(len(DECK) + 1)):
            yield (deck[first:] + deck[:first])[:size]


def every_sequence(longest):
    return chain(*[product(NUMBERS, repeat=size) for size in range(longest + 1)])


def showing(values):
    return tuple(Card(value, 1 if value != 1 else 2) for value in values)


def face_down(*rows):
    return sorted(tuple(sorted((card.up, card.down))) for card in chain(*rows))


def test_each_contract_is_proved_or_has_a_test():
    for helper, contract in CONTRACTS.items():
        assert contract.__name__ == helper.__name__
        assert helper in PROVED or f"test_{helper.__name__.lstrip('_')}" in globals()


def test_a_card_turns():
    for up, down in product(NUMBERS, NUMBERS):
        if up != down:
            turned = Card(up, down).turned
            assert (turned.up, turned.down) == (down, up)


@pytest.mark.clauses("CARD-2")
def test_values_of():
    for row in every_row():
        assert cards.values_of(row) == tuple(card.up for card in row)


def test_spoken():
    for row in every_row():
        assert cards.spoken(row).split() == [str(card.up) for card in row]


def test_counted():
    for size in range(len(DECK) + 1):
        assert counted(size, "card").startswith(f"{size} card")


def test_brief():
    for digits in range(0, 5000, 7):
        assert 0 < len(brief(10**digits)) < 100


def test_integer():
    """A proof passes it only seats."""
    for seat in range(5):
        assert integer("seat", seat) is seat


@pytest.mark.clauses("HAND-2")
def test_turned_over():
    for row in every_row():
        assert turns.turned_over(row) == tuple(card.turned for card in row)


def test_piled_on():
    """Every size of pile and of set, and every card with every other."""
    rng = Random(0)
    cases = [((one,), (other.turned,)) for one, other in product(DECK, DECK) if one is not other]
    for held, beaten in product(range(len(DECK) + 1), range(11)):
        drawn = tuple(rng.choice([card, card.turned]) for card in rng.sample(DECK, len(DECK)))
        cases.append((cards.pile(drawn[:held]), drawn[held : held + beaten]))
    for pile, table in cases:
        piled = piles.piled_on(pile, table)
        assert [(card.up, card.down) for card in piled] == face_down(pile, table)


def deals_of_every_size(players):
    rng, deck = Random(players), deck_for(players)
    for size in range(players, len(deck) + 1):
        drawn = tuple(rng.choice([card, card.turned]) for card in rng.sample(deck, size))
        yield tuple(drawn[seat::players] for seat in range(players))


@pytest.mark.clauses("DUO-2")
def test_reserve_after():
    for deal in deals_of_every_size(2):
        assert face_down(*deal, setup.reserve_after(deal)) == face_down(deck_for(2))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_out_of_play(players):
    for deal in deals_of_every_size(players):
        for reserve in [(), cards.without(deck_for(players), chain(*deal))]:
            left = passage._out_of_play(deal, reserve)
            assert face_down(*deal, reserve, left) == face_down(DECK)


@cache
def ranks():
    """How many sets each set is stronger than, by `stronger_by`, which is proved."""
    return {one: sum(sets.stronger_by(one, other) is not None for other in SETS) for one in SETS}


def assert_can_show(hands, tables):
    rank = ranks() | {(): -1}
    for values in hands:
        stretches = combinations(range(len(values) + 1), 2)
        best = max(
            [
                -1,
                *(
                    rank.get(values[start:stop], -1)
                    for start, stop in stretches
                    if stop - start <= 10
                ),
            ]
        )
        hand = showing(values)
        for active, table in tables:
            assert shapes.can_show(hand, table) is (best > rank[active]), (values, active)


def test_can_show():
    """On every table: every set, and every hand of up to three values."""
    tables = [(values, showing(values)) for values in [(), *SETS]]
    assert_can_show([*SETS, *every_sequence(3)], tables)


def test_can_show_wherever_the_set_lies_in_a_hand_of_any_size():
    no_sets = (1, 3) * 22
    hands = [
        (*no_sets[:before], 7, 7, *no_sets[:after])
        for before in range(44)
        for after in range(44 - before)
    ]
    assert_can_show(hands, [(values, showing(values)) for values in [(6, 6), (7, 7)]])


@pytest.mark.clauses("GAME-1", "SETUP-5")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_new_game_and_a_new_round_begin_as_the_proof_does(players):
    deals = deals_from_seed(players, 0)
    for first, reading, short in product(range(players), ("ends", "continues"), (False, True)):
        options = {"first": first, "emptied_table": reading, "short_hands": short}
        game = new_game(deals=deals, **options)
        due = passage.next_round((), deals[0], first, reading, short)
        assert game.round == new_round(deals[0], **options) == due
        assert (game.finished, game.deals, game.first) == ((), deals[1:], first)
        assert len(game.deals) == players - 1


@pytest.mark.clauses("DUO-2")
def test_round_2_is_refused_unless_it_is_dealt_from_the_reserve():
    """The proof takes a game's deals as given."""
    one, two = deals_from_seed(2, 0)
    assert new_game(deals=[one, two]).deals == (two,)
    for card in cards.pile(chain(*one)):
        with pytest.raises(InvalidPosition) as refusal:
            new_game(deals=[one, ((card, *two[0][1:]), two[1])])
        assert str(refusal.value) == (
            f"DUO-2: round 2 is dealt from the reserve, which does not hold {card}"
        )


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_what_is_said_to_the_wrong_seat(players):
    """The proof leaves sentences out, and a clause's own function fills these in."""
    for turn, seat in permutations(range(players), 2):
        position = new_game(players, 0, first=turn).round
        with pytest.raises(IllegalMove, match=f"the turn of seat {turn}, not seat {seat}$"):
            apply(position, Keep(), seat)
    with pytest.raises(ValueError, match=f"^seat must be a seat from 0 to {players - 1}, not"):
        apply(position, Keep(), players)


def test_what_is_said_of_a_show_outside_the_hand():
    position = Round([[(1, 2), (1, 3), (1, 4)], [(5, 6)]])
    with pytest.raises(IllegalMove, match=r"has 3 cards, the last at position 2, so nothing at 6$"):
        apply(position, Show(2, 5))
