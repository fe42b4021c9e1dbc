"""What is proved of the model, and the obligations that each proof comes down to.

An invariant holds after the deal, and every legal step keeps it. `well_formed` is proved from
nothing else, and the other proofs may then assume it.
"""

from collections.abc import Callable

import z3
from attrs import evolve, frozen
from z3 import And, If, Implies, Int, IntVal, Not, Or

from tests.proofs.logic import every, some_pair, updated
from tests.proofs.model import (
    ANY,
    AT,
    COUNT,
    DEALT,
    DUO,
    DUO_6,
    END_1,
    END_2,
    GOES_ON,
    LEFT,
    NOBODY,
    PLAYERS,
    START,
    STEPS,
    is_set,
)

SEATS = [IntVal(seat) for seat in range(5)]
WHOLE = z3.IntSort()


@frozen
class Obligation:
    premises: list
    conclusion: z3.BoolRef


def each_seat(claim):
    return And([Implies(seat < PLAYERS, claim(seat)) for seat in SEATS])


def total(count):
    return z3.Sum([If(seat < PLAYERS, count(seat), 0) for seat in SEATS])


def is_seat(seat):
    return And(seat >= 0, seat < PLAYERS)


# All that is assumed of a deal. `cards_are_conserved` adds that it holds each card once.
A_DEAL = And(
    PLAYERS >= 2,
    PLAYERS <= 5,
    is_seat(DEALT.turn),
    each_seat(lambda seat: DEALT.hand(seat).size >= 1),
    DEALT.aside.size >= 0,
)


def is_well_formed(now):
    distance = If(now.turn > now.owner, now.turn - now.owner, now.turn - now.owner + PLAYERS)
    active = now.table.size > 0
    return And(
        And(PLAYERS >= 2, PLAYERS <= 5, is_seat(now.turn)),
        And(now.table.size >= 0, now.aside.size >= 0, now.opening >= 0),
        each_seat(lambda seat: And(now.captured(seat).size >= 0, now.chips(seat) >= 0)),
        each_seat(lambda seat: Implies(DUO, Not(now.can_scout_and_show(seat)))),
        # Only the player who went out has no cards.
        each_seat(
            lambda seat: (
                now.hand(seat).size >= If(And(now.ending == END_1, seat == now.owner), 0, 1)
            )
        ),
        Implies(now.opening > 0, And(Not(active), Not(now.half_way))),
        Implies(now.opening > 0, each_seat(lambda seat: now.chips(seat) == DEALT.chips(seat))),
        And(now.ending >= GOES_ON, now.ending <= DUO_6),
        Implies(now.ending == END_1, And(active, now.hand(now.owner).size == 0)),
        Implies(now.ending == END_2, Not(DUO)),
        Implies(now.ending == DUO_6, And(active, DUO)),
        If(Or(active, now.ending == END_2), is_seat(now.owner), now.owner == NOBODY),
        # The turn says how many have scouted, which is why the engine keeps no count.
        Implies(active, distance == If(DUO, 1, now.scouts + 1)),
        Implies(active, (now.turn == now.owner) == (now.ending == END_2)),
    )


def steps(rules, *known):
    """Each step's name, what may be assumed when it is made, and the position after it."""
    for name in STEPS:
        legal, after = getattr(rules, name)(ANY)
        yield name, [is_well_formed(ANY), *known, legal], after


def induction(rules, invariant):
    yield "deal", Obligation([A_DEAL], invariant(DEALT))
    for name, premises, after in steps(rules, invariant(ANY)):
        yield name, Obligation(premises, invariant(after))


def well_formed(rules):
    return induction(rules, is_well_formed)


def table_is_a_set(rules):
    yield from induction(rules, is_set_or_empty)
    premises = [is_well_formed(ANY), is_set_or_empty(ANY)]
    yield "what the proof of the code assumes", Obligation(premises, table_stays_a_set(rules))


def is_set_or_empty(now):
    return Or(now.table.size == 0, is_set(now.table))


def table_stays_a_set(rules):
    """The table is a set or empty, and so is what a scout leaves of it."""
    after_a_scout = Implies(ANY.table.size > 0, rules.is_table(rules.rest(ANY.table)))
    return And(rules.is_table(ANY.table), after_a_scout)


# A place is a zone and an index. Zones 0 to 4 are the hands, and 5 to 9 the captured piles.
PILES, TABLE, ASIDE = 5, 10, 11
DECK_SIZE = Int("deck_size")
ZONE_OF, INDEX_OF = z3.Function("zone_of", WHOLE, WHOLE), z3.Function("index_of", WHOLE, WHOLE)


def one_place_each(now, place_of):
    """`place_of` pairs the cards of the deck off with the places that are filled."""
    zones = [(seat, seat < PLAYERS, now.hand(seat)) for seat in SEATS]
    zones += [(PILES + seat, seat < PLAYERS, now.captured(seat)) for seat in SEATS]
    zones += [(TABLE, True, now.table), (ASIDE, True, now.aside)]

    def lies_in_its_place(card):
        zone, index = place_of(card)
        return Or(
            [
                And(zone == each, used, index >= 0, index < row.size, row.card(index) == card)
                for each, used, row in zones
            ]
        )

    def holds_its_cards(zone, row):
        def holds(index):
            card = row.card(index)
            its_zone, its_index = place_of(card)
            return And(card >= 0, card < DECK_SIZE, its_zone == zone, its_index == index)

        return every(row.size, holds)

    return And(
        every(DECK_SIZE, lies_in_its_place),
        *[Implies(used, holds_its_cards(zone, row)) for zone, used, row in zones],
    )


def place_now(card):
    return ZONE_OF(card), INDEX_OF(card)


def _place_after_show(card):
    zone, index = place_now(card)
    shown = And(zone == ANY.turn, index >= START, index < START + COUNT)
    closes_up = And(zone == ANY.turn, index >= START + COUNT)
    on_pile = ANY.captured(ANY.turn).size + index
    return (
        If(shown, TABLE, If(zone == TABLE, PILES + ANY.turn, zone)),
        If(shown, index - START, If(zone == TABLE, on_pile, index - If(closes_up, COUNT, 0))),
    )


def _place_after_scout(card):
    zone, index = place_now(card)
    taken = And(zone == TABLE, index == If(LEFT, 0, ANY.table.size - 1))
    shift = If(And(zone == TABLE, LEFT), -1, If(And(zone == ANY.turn, index >= AT), 1, 0))
    return If(taken, ANY.turn, zone), If(taken, AT, index + shift)


def cards_are_conserved(rules):
    """The places after a step are a hint, not an assumption: Z3 checks that they pair off."""
    hints = {"choose": place_now, "show": _place_after_show}
    for name, premises, after in steps(rules, one_place_each(ANY, place_now)):
        yield name, Obligation(premises, one_place_each(after, hints.get(name, _place_after_scout)))


@frozen
class Ledger:
    """What an onlooker notes of the moves, without looking at chips or at the owner."""

    showed_last: z3.ArithRef
    scouts_by: Callable
    scouts_from: Callable
    scout_and_shows_by: Callable

    def after(self, step, seat):
        def one_more(count, whose):
            return updated(count, whose, count(whose) + 1)

        if step == "choose":
            return self
        if step == "show":
            return evolve(self, showed_last=seat)
        combined = self.scout_and_shows_by
        return Ledger(
            self.showed_last,
            one_more(self.scouts_by, seat),
            one_more(self.scouts_from, self.showed_last),
            combined if step == "scout" else one_more(combined, seat),
        )


def _any_ledger():
    counts = [z3.Function(name, WHOLE, WHOLE) for name in ("by", "from", "combined")]
    return Ledger(Int("showed_last"), *counts)


def _balances(now, ledger):
    def balances(seat):
        return And(
            now.chips(seat) == If(DUO, 3 - ledger.scouts_by(seat), ledger.scouts_from(seat)),
            ledger.scout_and_shows_by(seat) + If(now.can_scout_and_show(seat), 1, 0)
            == If(DUO, 0, 1),
        )

    return And(
        each_seat(balances),
        total(now.chips) == If(DUO, 6 - total(ledger.scouts_by), total(ledger.scouts_by)),
        Implies(now.table.size > 0, now.owner == ledger.showed_last),
    )


def chips_balance(rules):
    blank = Ledger(IntVal(NOBODY), *[lambda seat: IntVal(0)] * 3)
    yield "deal", Obligation([A_DEAL], _balances(DEALT, blank))
    ledger = _any_ledger()
    for name, premises, after in steps(rules, _balances(ANY, ledger)):
        yield name, Obligation(premises, _balances(after, ledger.after(name, ANY.turn)))


def no_deadlock(rules):
    def is_not_stuck(now):
        no_chip = And(DUO, now.ending == GOES_ON, now.table.size > 0, now.chips(now.turn) == 0)
        return Implies(no_chip, rules.can_show(now))

    yield from induction(rules, is_not_stuck)
    # Scout & Show is left out, as its first half may be legal when no second half is.
    has_a_move = Or(
        rules.choose(ANY)[0],
        rules.scout(ANY, IntVal(0))[0],
        rules.show(ANY, IntVal(0), IntVal(1))[0],
        some_pair(lambda start, count: rules.show(ANY, start, count)[0]),
    )
    premises = [is_well_formed(ANY), is_not_stuck(ANY), ANY.ending == GOES_ON, Not(ANY.half_way)]
    yield "a move", Obligation(premises, has_a_move)


def moves_left(now):
    return now.opening + total(lambda seat: now.hand(seat).size + 2 * now.chips(seat)) - 1


def two_player_round_ends(rules):
    """`moves_left` falls with every move and is never negative."""
    elevens = each_seat(lambda seat: DEALT.hand(seat).size == 11)
    yield "deal", Obligation([A_DEAL, DUO, elevens], moves_left(DEALT) == 2 + 33)
    for name, premises, after in steps(rules, DUO):
        if name == "scout_before_show":
            yield name, Obligation(premises[:-1], Not(premises[-1]))
        else:
            falls = And(moves_left(after) < moves_left(ANY), moves_left(after) >= 0)
            yield name, Obligation(premises, falls)


def two_player_hand_grows_by_three(rules):
    dealt = z3.Function("dealt", WHOLE, WHOLE)

    def is_within(now):
        within = each_seat(lambda seat: now.hand(seat).size + now.chips(seat) <= dealt(seat) + 3)
        return Implies(DUO, within)

    as_dealt = each_seat(lambda seat: DEALT.hand(seat).size == dealt(seat))
    yield "deal", Obligation([A_DEAL, as_dealt], is_within(DEALT))
    for name, premises, after in steps(rules, is_within(ANY)):
        yield name, Obligation(premises, is_within(after))


def scores_add_up(rules):
    """A card that is dealt adds a point if captured, none on the table, and costs one in a hand."""
    dealt = Int("cards_dealt")

    def held(now):
        return total(lambda seat: now.hand(seat).size)

    def all_are_counted(now):
        return dealt == held(now) + total(lambda seat: now.captured(seat).size) + now.table.size

    yield "deal", Obligation([A_DEAL, dealt == held(DEALT)], all_are_counted(DEALT))
    for name, premises, after in steps(rules, all_are_counted(ANY)):
        yield name, Obligation(premises, all_are_counted(after))

    ledger = _any_ledger()
    chips = If(DUO, 6 - total(ledger.scouts_by), total(ledger.scouts_by))
    # The owner's hand is spared. After END-1 it is empty, so one sum serves for every ending.
    due = dealt - ANY.table.size - 2 * held(ANY) + ANY.hand(ANY.owner).size + chips
    is_over = ANY.ending != GOES_ON
    premises = [is_well_formed(ANY), all_are_counted(ANY), _balances(ANY, ledger), is_over]
    yield "the scores", Obligation(premises, total(lambda seat: rules.score(ANY, seat)) == due)


THEOREMS = {
    well_formed: ("TURN-1", "END-1", "END-2", "SCOUT-4"),
    cards_are_conserved: ("CARD-3",),
    table_is_a_set: ("SET-3", "SHOW-4", "SCOUT-1", "RANK-4"),
    chips_balance: ("SCOUT-3", "COMBO-2", "DUO-1", "DUO-3", "DUO-4"),
    no_deadlock: ("TURN-2", "SHOW-1", "DUO-6"),
    two_player_round_ends: ("DUO-3", "DUO-5", "END-4"),
    two_player_hand_grows_by_three: ("DUO-3", "DUO-4"),
    scores_add_up: ("SCORE-1", "SCORE-2", "SCORE-3", "SCORE-4", "SCORE-5", "DUO-7"),
}
