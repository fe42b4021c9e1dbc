"""Turning a failed proof into a small position and a move, written as Python that can be pasted.

This only explains a failure. No proof rests on it.
"""

from functools import cache, cached_property
from itertools import count, islice, product

import z3
from attrs import fields, frozen
from z3 import And, If, Implies, Not, Or

from tests.naive.model import deck
from tests.proofs import model
from tests.proofs.logic import NUMBER, Row
from tests.proofs.model import ANY, CONTINUES, DUO, GOES_ON, NOBODY, PLAYERS, Rules
from tests.proofs.theorems import SEATS, WHOLE, each_seat, total
from tests.proofs.unknowns import ENDINGS

EFFORT = 5_000_000  # In Z3's own steps, so the same on every machine.
SPARE_CARDS = (0, 1, 4)
"""How much longer than in the smallest outline a hand or the table may be."""
MOVE = {"flip": model.FLIP, "at": model.AT, "start": model.START, "count": model.COUNT}
_CARD_WITH = z3.Function("card_with", WHOLE, WHOLE, WHOLE)


@frozen(eq=False)
class FailingPath:
    facts: list
    """What holds on the path, and that one of its claims is false."""
    claims: list
    questions: list


class Disagreement(AssertionError):
    """The search for an example takes a while, so it waits until the message is wanted."""

    def __init__(self, failures, players, kind, numbers):
        self.failures, self.players, self.kind, self.numbers = failures, players, kind, numbers

    def __str__(self):
        return self._message

    @cached_property
    def _message(self):
        if self.numbers:
            return self._with_numbers(self.failures[0])
        # Where the ranking was left open, a path may fail only with answers that no cards give.
        for spare, failure in product(SPARE_CARDS, self.failures):
            outline = _outline(failure)
            limits = [(row, outline(row.size) + spare) for row in _rows(self.players)]
            # Z3 may give up on shrinking a large example, so it is asked for a small one at once.
            most_cards = outline(_cards_in_play()) + spare * self.players
            if solver := _with_real_cards(failure, self.players, limits, most_cards):
                example = _smallest(solver, _size_of_position())
                return _told(failure, example, self._in_full(example))
        outline = _outline(self.failures[0])
        return _told(self.failures[0], outline, self._in_outline(outline))

    def _with_numbers(self, failure):
        terms = [z3.Abs(term) for row in self.numbers.values() for term in row]
        example = _smallest(_solved(failure), [z3.Sum([z3.IntVal(0), *terms])])
        lines = [f"{name} = {tuple(map(example, row))}" for name, row in self.numbers.items()]
        return _told(failure, example, lines)

    def _in_full(self, example):
        yield f"position = {_position(example, self.players)}"
        yield from self._move(example)

    def _in_outline(self, example):
        seats = SEATS[: self.players]
        yield "Z3 found no lawful position with real cards, but one with these counts:"
        yield f"hands {[example(ANY.hand(seat).size) for seat in seats]}"
        yield f"captured {[example(ANY.captured(seat).size) for seat in seats]}"
        yield f"chips {[example(ANY.chips(seat)) for seat in seats]}"
        yield f"table {example(ANY.table.size)}"
        yield f"owner {example(ANY.owner)}, turn {example(ANY.turn)}"
        yield from self._move(example)

    def _move(self, example):
        if self.kind:
            values = {name: example(term) for name, term in MOVE.items()}
            values |= {"end": "left" if example(model.LEFT) else "right"}
            values |= {"indices": (0, 2), "index": 1}  # The proof lets nothing depend on these.
            written = [f"{field.name}={values[field.name]!r}" for field in fields(self.kind)]
            yield f"move = {self.kind.__name__}({', '.join(written)})"
        if example(model.FIRST):
            yield f"# Seat {example(model.FIRST)} started the game."


def _told(failure, example, lines):
    about = next(about for about, claim in failure.claims if not example(claim))
    return "\n    ".join([f"The code and the model disagree on {about}:", *lines])


def _solver(failure):
    solver = z3.Solver()
    solver.set(rlimit=EFFORT)
    solver.add(*failure.facts)
    return solver


def _solved(failure):
    solver = _solver(failure)
    solver.check()
    return solver


@cache
def _outline(failure):
    """The smallest counts that fail, with no regard to which cards they are."""
    return _smallest(_solved(failure), _size_of_position())


def _with_real_cards(failure, players, limits, most_cards):
    """A solver that has found a lawful position on the path, or None."""
    solver = _solver(failure)
    solver.add(_cards_in_play() <= min(most_cards, len(deck(players))))
    if solver.check() != z3.sat:
        return None
    rules = _Unrolled(max(limit for _, limit in limits))
    for question in failure.questions:
        solver.add(question.answer == getattr(rules, question.name)(*map(_flat, question.rows)))
    solver.add(_is_lawful(rules), *_real_cards(players, limits))
    return solver if solver.check() == z3.sat else None


def _flat(row):
    """The same row, for which Z3 and not Python builds the term at each position."""
    position = z3.FreshInt()

    def at_any(term):
        return lambda at: z3.substitute(term, (position, z3.IntVal(0) + at))

    return Row(row.size, at_any(row.card(position)), at_any(row.turned(position)))


class _Unrolled(Rules):
    """The model for rows up to a length. It has no quantifiers, so Z3 finds examples quickly."""

    def __init__(self, longest):
        self.longest = longest + 1  # With a scouted card.

    def is_set(self, row):
        values = [row.value(at) for at in range(min(self.longest, 10))]

        def steps_by(step):
            return And(
                [
                    Implies(at < row.size, value == values[0] + step * at)
                    for at, value in enumerate(values)
                ]
            )

        return And(row.size >= 1, row.size <= 10, Or(steps_by(0), steps_by(1), steps_by(-1)))

    def has_winning_set(self, hand, table):
        """If a longer set wins, so does its beginning."""
        shows = product(range(self.longest), (table.size, table.size + 1))
        return Or([self.wins(hand, start, size, table) for start, size in shows])


def _cards_in_play():
    return total(lambda seat: ANY.hand(seat).size + ANY.captured(seat).size) + ANY.table.size


def _size_of_position():
    return [
        _cards_in_play(),
        total(lambda seat: If(ANY.can_scout_and_show(seat), 0, 1)) + If(CONTINUES, 1, 0),
        total(ANY.chips) + model.AT + model.START + model.COUNT + model.FIRST,
    ]


def _smallest(solver, measures):
    """A function from terms to their values, in a solution where each measure in turn is least."""
    solution = solver.model()

    def value(term):
        found = solution.eval(term, model_completion=True) if z3.is_expr(term) else term
        return found.as_long() if z3.is_int(found) else bool(found)

    for measure in measures:
        too_low = -1
        while too_low + 1 < value(measure):
            middle = (too_low + value(measure)) // 2
            if solver.check(measure <= middle) == z3.sat:
                solution = solver.model()
            else:
                too_low = middle
        solver.add(measure <= value(measure))
    return value


def _is_lawful(rules):
    """What `Round` asks of a position, beyond what the proof assumes."""
    active = ANY.table.size > 0
    spent = [And(seat < PLAYERS, Not(DUO), Not(ANY.can_scout_and_show(seat))) for seat in SEATS]
    untouched = And(Not(Or(spent)), each_seat(lambda seat: ANY.captured(seat).size == 0))
    return And(
        Implies(active, rules.is_set(ANY.table)),
        Implies(ANY.opening > 0, And(ANY.opening <= PLAYERS, untouched)),
        Implies(DUO, each_seat(lambda seat: ANY.chips(seat) <= 3)),
        Implies(And(Not(DUO), active), ANY.chips(ANY.owner) >= ANY.scouts),
        *[Implies(spent[seat], total(ANY.chips) > ANY.chips(seat)) for seat in range(len(SEATS))],
        z3.Sum([If(each, 1, 0) for each in spent]) <= total(ANY.chips),
        Implies(ANY.ending == GOES_ON, Not(rules.stuck(ANY))),
        Implies(ANY.ending == model.DUO_6, rules.stuck(ANY)),
        Implies(ANY.ending == model.END_1, ANY.turn == model.next_seat(ANY.owner)),
        Implies(
            ANY.ending == model.END_2,
            And(
                ANY.turn == ANY.owner,
                ANY.chips(ANY.owner) >= PLAYERS - 1,
                Or(active, Not(CONTINUES)),
            ),
        ),
    )


def _rows(players):
    return [ANY.table, *map(ANY.hand, SEATS[:players])]


def _real_cards(players, limits):
    """The hands and the table hold different cards of the deck."""
    pairs = deck(players)
    highest_low, highest = max(low for low, _ in pairs), max(high for _, high in pairs)
    names = count()
    for row, limit in limits:
        yield row.size <= limit
        for at in range(limit):
            card = next(names)
            low, high = NUMBER(card, False), NUMBER(card, True)
            in_deck = And(low >= 1, low <= highest_low, low < high, high <= highest)
            yield row.card(at) == card
            yield Implies(at < row.size, And(in_deck, _CARD_WITH(low, high) == card))


def _position(example, players):
    def cards(row):
        ways_up = (row, row.turned_if(True))
        return [tuple(example(way.value(at)) for way in ways_up) for at in range(example(row.size))]

    seats = SEATS[:players]
    hands, table = [cards(ANY.hand(seat)) for seat in seats], cards(ANY.table)
    used = [sorted(card) for row in (table, *hands) for card in row]
    spare = (tuple(pair) for pair in deck(players) if pair not in used)
    owner = example(ANY.owner)
    values = {
        "table": table,
        "owner": None if owner == NOBODY else owner,
        "turn": example(ANY.turn),
        "captured": [list(islice(spare, example(ANY.captured(seat).size))) for seat in seats],
        "chips": [example(ANY.chips(seat)) for seat in seats],
        "can_scout_and_show": [example(ANY.can_scout_and_show(seat)) for seat in seats],
        "opening": example(ANY.opening),
        "ending": ENDINGS[example(ANY.ending)],
        "emptied_table": "continues" if example(CONTINUES) else "ends",
    }
    defaults = {
        "table": [],
        "owner": None,
        "captured": [[]] * players,
        "can_scout_and_show": [players > 2] * players,
        "opening": 0,
        "ending": None,
        "emptied_table": "ends",
    }
    given = [
        f"{name}={value!r}"
        for name, value in values.items()
        if (name, value) not in defaults.items()
    ]
    return f"Round({hands}, {', '.join(given)})"
