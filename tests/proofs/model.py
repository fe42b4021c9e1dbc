"""The game as Z3 terms, following spec/. It shares no code with the engine.

The player count, the reading, the deck and the size of every hand are unknowns. Scout & Show is two
steps: `scout_before_show`, which leaves the round `half_way`, and then `show`.
"""

from collections.abc import Callable

import z3
from attrs import evolve, frozen
from z3 import And, Bool, BoolVal, If, Implies, Int, IntVal, Not, Or

from tests.proofs.logic import NO_CARDS, Row, either, every, some_pair, unknown_rows, updated

PLAYERS = Int("players")
CONTINUES = Bool("continues")  # The reading of END-3.
DUO = PLAYERS == 2
NOBODY = -1
GOES_ON, END_1, END_2, DUO_6 = range(4)

# The fields of a move. Each step reads those that it needs.
START, COUNT, AT = z3.Ints("start count at")
LEFT, FLIP = z3.Bools("left flip")


@frozen
class Position:
    """`hand`, `captured`, `chips` and `can_scout_and_show` take a seat."""

    hand: Callable
    captured: Callable
    table: Row
    aside: Row
    """The reserve and the cards that are out of play."""
    chips: Callable
    can_scout_and_show: Callable
    owner: z3.ArithRef
    turn: z3.ArithRef
    scouts: z3.ArithRef
    """How many players have scouted since the last show."""
    opening: z3.ArithRef
    half_way: z3.BoolRef
    ending: z3.ArithRef


def unknown_position(name):
    return Position(
        unknown_rows(f"{name}_hand"),
        unknown_rows(f"{name}_captured"),
        unknown_rows(f"{name}_table")(0),
        unknown_rows(f"{name}_aside")(0),
        z3.Function(f"{name}_chips", z3.IntSort(), z3.IntSort()),
        z3.Function(f"{name}_can_scout_and_show", z3.IntSort(), z3.BoolSort()),
        *[Int(f"{name}_{field}") for field in ("owner", "turn", "scouts", "opening")],
        Bool(f"{name}_half_way"),
        Int(f"{name}_ending"),
    )


ANY = unknown_position("now")

# SETUP-5, DUO-1
DEALT = evolve(
    ANY,
    captured=lambda seat: NO_CARDS,
    table=NO_CARDS,
    chips=lambda seat: If(DUO, 3, 0),
    can_scout_and_show=lambda seat: Not(DUO),
    owner=IntVal(NOBODY),
    scouts=IntVal(0),
    opening=PLAYERS,
    half_way=BoolVal(False),
    ending=IntVal(GOES_ON),
)


def next_seat(seat):
    return If(seat + 1 == PLAYERS, 0, seat + 1)


def is_set(row):
    """SET-1, SET-3"""

    def steps_by(step):
        return every(row.size - 1, lambda at: row.value(at + 1) == row.value(at) + step)

    return And(row.size >= 1, Or(steps_by(0), steps_by(1), steps_by(-1)))


def kind(row):
    """1 for a match, and 0 for any other set."""
    return If(And(row.size > 1, row.value(0) == row.value(1)), 1, 0)


def stronger(row, table):
    """RANK-1 to RANK-4, for a set and a table that is a set or empty."""

    def lowest(cards):
        first, last = cards.value(0), cards.value(cards.size - 1)
        return If(first < last, first, last)

    by_kind = If(kind(row) == kind(table), lowest(row) > lowest(table), kind(row) > kind(table))
    return If(row.size == table.size, by_kind, row.size > table.size)


def is_exempt(now, seat):
    """SCORE-4, DUO-7"""
    return And(Or(now.ending == END_2, now.ending == DUO_6), seat == now.owner)


class Rules:
    """A step gives the condition under which it is legal, and the position after it."""

    def choose(self, now):
        """HAND-2"""
        hand = updated(now.hand, now.turn, now.hand(now.turn).turned_if(FLIP))
        after = evolve(now, hand=hand, turn=next_seat(now.turn), opening=now.opening - 1)
        return And(now.ending == GOES_ON, now.opening > 0), after

    def wins(self, hand, start, count, table):
        """SET-2, SHOW-1, SHOW-2"""
        shown = hand.part(start, count)
        within = And(start >= 0, start + count <= hand.size)
        return And(within, self.is_set(shown), self.stronger(shown, table))

    def show(self, now, start=START, count=COUNT):
        """SHOW-3, SHOW-4, HAND-1, END-1"""
        seat, hand = now.turn, now.hand(now.turn)
        after = evolve(
            now,
            hand=updated(now.hand, seat, hand.before(start) + hand.onwards(start + count)),
            captured=updated(now.captured, seat, self.capture(now.captured(seat), now.table)),
            table=hand.part(start, count),
            owner=seat,
            turn=next_seat(seat),
            scouts=IntVal(0),
            half_way=BoolVal(False),
        )
        ending = If(self.goes_out(after.hand(seat)), END_1, If(self.stuck(after), DUO_6, GOES_ON))
        wins = self.wins(hand, start, count, now.table)
        legal = And(now.ending == GOES_ON, now.opening == 0, wins)
        return legal, evolve(after, ending=ending)

    def take_card(self, now, at):
        """SCOUT-1 to SCOUT-4, DUO-3, DUO-4: what a scout and a Scout & Show have in common."""
        seat, hand, table = now.turn, now.hand(now.turn), now.table
        card = table.part(If(LEFT, 0, table.size - 1), IntVal(1)).turned_if(FLIP)
        rest = self.rest(table)
        after = evolve(
            now,
            hand=updated(now.hand, seat, hand.before(at) + card + hand.onwards(at)),
            table=rest,
            chips=self.pay(now),
            owner=If(rest.size == 0, NOBODY, now.owner),
        )
        legal = And(
            now.ending == GOES_ON,
            now.opening == 0,
            Not(now.half_way),  # COMBO-3
            table.size > 0,
            And(at >= 0, at <= hand.size),
            self.can_pay(now),
        )
        return legal, after

    def scout(self, now, at=AT):
        """TURN-1, DUO-5, END-2, END-3, DUO-6"""
        legal, after = self.take_card(now, at)
        turn = If(DUO, now.turn, next_seat(now.turn))
        after = evolve(after, turn=turn, scouts=now.scouts + 1)
        unanswered = And(
            Not(DUO), self.all_scouted(after), Or(after.table.size > 0, Not(CONTINUES))
        )
        ending = If(unanswered, END_2, If(self.stuck(after), DUO_6, GOES_ON))
        return legal, evolve(after, owner=If(unanswered, now.owner, after.owner), ending=ending)

    def scout_before_show(self, now):
        """COMBO-1, COMBO-2, COMBO-4"""
        legal, after = self.take_card(now, AT)
        after = evolve(after, can_scout_and_show=self.spend(now), half_way=BoolVal(True))
        return And(legal, now.can_scout_and_show(now.turn)), after

    def score(self, now, seat):
        """SCORE-1 to SCORE-5, DUO-7"""
        return now.captured(seat).size + now.chips(seat) - self.penalty(now, seat)

    # The parts below are apart so that broken.py can get one of them wrong, and so that
    # ranking.py can leave the ranking of sets open.

    def is_set(self, row):
        return is_set(row)

    def is_table(self, row):
        return Or(row.size == 0, self.is_set(row))

    def stronger(self, row, table):
        return stronger(row, table)

    def has_winning_set(self, hand, table):
        return some_pair(lambda start, count: self.wins(hand, start, count, table))

    def capture(self, pile, table):
        return pile + table

    def rest(self, table):
        return either(LEFT, table.onwards(1), table.before(table.size - 1))

    def can_pay(self, now):
        return Implies(DUO, now.chips(now.turn) > 0)

    def pay(self, now):
        seat = If(DUO, now.turn, now.owner)
        return updated(now.chips, seat, now.chips(seat) + If(DUO, -1, 1))

    def spend(self, now):
        return updated(now.can_scout_and_show, now.turn, BoolVal(False))

    def goes_out(self, hand):
        return hand.size == 0

    def all_scouted(self, now):
        return now.scouts == PLAYERS - 1

    def can_show(self, now):
        return self.has_winning_set(now.hand(now.turn), now.table)

    def stuck(self, now):
        """An empty table is left out, as in the engine. `no_deadlock` shows that this is safe."""
        return And(DUO, now.table.size > 0, now.chips(now.turn) == 0, Not(self.can_show(now)))

    def penalty(self, now, seat):
        return If(is_exempt(now, seat), 0, now.hand(seat).size)


STEPS = ("choose", "show", "scout", "scout_before_show")

# From round to round.
FIRST = Int("first")
NEXT_DEAL = unknown_rows("next_deal")


def starter(rounds_finished):
    """GAME-2"""
    return next_seat(starter(rounds_finished - 1)) if rounds_finished else FIRST


def next_round(rounds_finished):
    """GAME-1: nothing of the round before is in it."""
    return evolve(DEALT, hand=NEXT_DEAL, turn=starter(rounds_finished))


def game_total(scores_by_round, seat):
    """GAME-3"""
    return z3.Sum([IntVal(0), *[scores[seat] for scores in scores_by_round]])


def is_winner(totals, seat):
    """GAME-4"""
    return And([totals[seat] >= other for other in totals])
