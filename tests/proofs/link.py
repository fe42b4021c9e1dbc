"""Holding the Z3 model against the engine, one position at a time.

The terms are those of the proofs. A position of the engine is stated as facts about their unknowns,
and Z3 is asked whether the model could then differ. The facts are SMT-LIB text, which Z3 reads far
faster than Python builds terms.
"""

import z3
from attrs import astuple, evolve
from z3 import And, Implies, Int, Or

from scout_rules import DECK, Flip, Keep, Scout, ScoutAndShow, Show, apply, legal_moves
from tests.proofs import model
from tests.proofs.logic import NUMBER, follows
from tests.proofs.model import ANY, DEALT, DUO, unknown_position
from tests.proofs.theorems import WHOLE, each_seat, is_well_formed

NEXT = unknown_position("next")
PILE_OF = z3.Function("pile_of", WHOLE, WHOLE)
_PLACE = {way: place for place, card in enumerate(DECK) for way in (card, card.turned)}
_ENDINGS = {None: model.GOES_ON, "END-1": model.END_1, "END-2": model.END_2, "DUO-6": model.DUO_6}


def _equal(term, value):
    return f"(= {term} {str(value).lower() if value >= 0 else f'(- {-value})'})"


_NUMBERS = [
    _equal(f"(number {place} {str(card.up > card.down).lower()})", card.up)
    for card, place in _PLACE.items()
]


def _row(name, seat, cards):
    yield _equal(f"({name}_size {seat})", len(cards))
    for at, card in enumerate(cards):
        yield _equal(f"({name}_card {seat} {at})", _PLACE[card])
        yield _equal(f"({name}_turned {seat} {at})", card.up > card.down)


def _position(name, position):
    for seat in range(position.players):
        yield from _row(f"{name}_hand", seat, position.hands[seat])
        yield from _row(f"{name}_captured", seat, position.captured[seat])
        yield _equal(f"({name}_chips {seat})", position.chips[seat])
        yield _equal(f"({name}_can_scout_and_show {seat})", position.can_scout_and_show[seat])
    yield from _row(f"{name}_table", 0, position.table)
    yield from _row(f"{name}_aside", 0, position.reserve + position.out_of_play)
    owner = model.NOBODY if position.owner is None else position.owner
    yield _equal(f"{name}_owner", owner)
    yield _equal(f"{name}_turn", position.turn)
    yield _equal(f"{name}_scouts", (position.turn - owner - 1) % position.players)
    yield _equal(f"{name}_opening", position.opening)
    yield _equal(f"{name}_half_way", False)
    yield _equal(f"{name}_ending", _ENDINGS[position.ending])


def _fields(move):
    if isinstance(move, Keep | Flip):
        yield _equal("flip", isinstance(move, Flip))
    if isinstance(move, Scout | ScoutAndShow):
        yield from (_equal("left", move.end == "left"), _equal("flip", move.flip))
        yield _equal("at", move.at)
    if isinstance(move, Show | ScoutAndShow):
        yield from (_equal("start", move.start), _equal("count", move.count))


def _same(ours, theirs):
    """`at` is free, so where this cannot be false it is true at every position."""
    at = Int("anywhere")

    def alike(row, other, same_card=None):
        if same_card is None:
            same_card = And(row.card(at) == other.card(at), row.turned(at) == other.turned(at))
        return And(row.size == other.size, Implies(And(at >= 0, at < row.size), same_card))

    def same_seat(seat):
        pile = ours.captured(seat)  # Face down, so in no order.
        return And(
            alike(ours.hand(seat), theirs.hand(seat)),
            alike(pile, theirs.captured(seat), PILE_OF(pile.card(at)) == seat),
            ours.chips(seat) == theirs.chips(seat),
            ours.can_scout_and_show(seat) == theirs.can_scout_and_show(seat),
        )

    fields = ("owner", "turn", "opening", "half_way", "ending")
    return And(
        each_seat(same_seat),
        alike(ours.table, theirs.table),
        alike(ours.aside, theirs.aside),
        *[getattr(ours, field) == getattr(theirs, field) for field in fields],
        Or(DUO, ours.table.size == 0, ours.scouts == theirs.scouts),
    )


def _declarations(*terms):
    found, seen, waiting = {}, set(), list(terms)
    while waiting:
        term = waiting.pop()
        if z3.is_app(term) and term.get_id() not in seen:
            seen.add(term.get_id())
            waiting += term.children()
            if term.decl().kind() == z3.Z3_OP_UNINTERPRETED:
                found[term.decl().name()] = term.decl()
    return found


class Link:
    def __init__(self, rules):
        first_half, half_way = rules.scout_before_show(ANY)
        second_half, after = rules.show(half_way)
        steps = {
            Keep: rules.choose(ANY),
            Flip: rules.choose(ANY),
            Show: rules.show(ANY),
            Scout: rules.scout(ANY),
            ScoutAndShow: (And(first_half, second_half), after),
        }
        self._legal = {kind: legal for kind, (legal, _) in steps.items()}
        self._leads_to_next = {
            kind: And(legal, _same(after, NEXT), is_well_formed(NEXT))
            for kind, (legal, after) in steps.items()
        }
        self._dealt = _same(DEALT, NEXT)
        self._names = _declarations(
            *self._leads_to_next.values(),
            _same(ANY, NEXT),
            *[row.turned(0) for row in (ANY.captured(0), NEXT.captured(0))],
            NEXT.captured(0).card(0),
            NUMBER(0, True),
        )

    def _parse(self, text):
        return z3.parse_smt2_string(f"(assert {text})", decls=self._names)[0]

    def _holds(self, claim, position, *facts):
        game = [
            _equal("players", position.players),
            _equal("continues", position.emptied_table == "continues"),
        ]
        known = " ".join([*_NUMBERS, *game, *_position("now", position), *facts])
        return follows([self._parse(f"(and {known})")], claim)

    def agrees_on_the_start(self, position):
        return self._holds(self._dealt, position, *_position("next", position))

    def agrees_on_the_result(self, position, move):
        after = apply(position, move)
        piles = [
            _equal(f"(pile_of {_PLACE[card]})", seat)
            for seat, pile in enumerate(after.captured)
            for card in pile
        ]
        facts = [*_fields(move), *_position("next", after), *piles]
        return self._holds(self._leads_to_next[type(move)], position, *facts)

    def agrees_on_what_is_legal(self, position, kind, scout=None):
        """For all integers in the move's fields, or all that follow the given first half."""
        moves = [move for move in legal_moves(position) if type(move) is kind]
        if scout:
            moves = [move for move in moves if astuple(move)[:3] == astuple(scout)]
        if kind in (Scout, ScoutAndShow) and len(position.table) == 1:
            moves += [evolve(move, end="right") for move in moves]  # Accepted, though not listed.
        if kind is Keep:
            moves += [move for move in legal_moves(position) if type(move) is Flip]
        listed = " ".join(f"(and {' '.join(_fields(move))})" for move in moves)
        claim = self._legal[kind] == self._parse(f"(or false {listed})")
        return self._holds(claim, position, *_fields(scout))
