"""What is proved of the Python: on every path it does what the model does.

A statement runs the engine on symbolic values, and yields claims about what came back. A claim is a
Z3 formula or a plain truth value, with the name of what it is about.
"""

import z3
from attrs import fields
from z3 import And, If, Not

from scout_rules import Flip, Game, IllegalMove, Keep, Round, Scout, ScoutAndShow, Show, View
from scout_rules.rules import game, passage, sets, views
from scout_rules.rules.moves import GappedShow, MiddleScout
from scout_rules.rules.unchecked import trusted
from tests.proofs import model, moves, unknowns
from tests.proofs.contracts import PROVED, Remainder
from tests.proofs.logic import remembered, unknown_rows
from tests.proofs.model import ANY, FLIP, GOES_ON, Rules
from tests.proofs.prover import prove
from tests.proofs.ranking import OpenRanking
from tests.proofs.symbolic import Integer, Unknown
from tests.proofs.theorems import SEATS, table_stays_a_set
from tests.proofs.unknowns import (
    MOVES,
    any_game,
    any_round,
    equal,
    games_at,
    same,
    same_objects,
    same_round,
)

OUTCOMES = {
    Keep: moves.opening_choice,
    Flip: moves.opening_choice,
    Show: moves.show,
    Scout: moves.scout,
    ScoutAndShow: moves.scout_and_show,
    GappedShow: moves.gapped_show,
    MiddleScout: moves.middle_scout,
}
_OUT_OF_TURN = moves.out_of_turn()
_next_round = remembered(model.next_round)


def moves_agree(players, kind, turn):
    """`apply`, on a round and in each round of a game, for each seat and for none."""
    ranking = OpenRanking()
    on_turn = OUTCOMES[kind](ranking)

    def statement():
        position = any_round(players)
        for state in (position, *games_at(position)):
            for seat in (None, *range(players)):
                due = on_turn if seat in (None, position.turn) else _OUT_OF_TURN
                where = _where(state, seat)
                for about, claim in _one_move(state, MOVES[kind], seat, due):
                    yield about + where, claim

    choice = {Keep: Not(FLIP), Flip: FLIP}.get(kind, True)
    premises = ANY.turn == turn, choice, table_stays_a_set(ranking)
    return prove(statement, players, *premises, asked_by_the_model=ranking.asked, kind=kind)


def _where(state, seat):
    by_whom = "" if seat is None else f", with seat={seat}"
    if isinstance(state, Game):
        return f"{by_whom}, in a game with {len(state.finished)} rounds finished"
    return by_whom


def _one_move(state, move, seat, due):
    try:
        got = game.apply(state, move, seat)
    except IllegalMove as refusal:
        yield f"the refusal by {refusal.clause}", due.is_refused_by(refusal.clause)
        return
    yield "accepting the move", due.is_accepted()
    yield "the type of the result", type(got) is type(state)
    if isinstance(state, Game):
        yield from _game_after(state, got, due.after)
    else:
        yield from _round_after(got, due.after, state)


def _round_after(got, due, before):
    yield from same_round(got, due, before.players)
    yield "reserve", got.reserve is before.reserve
    yield "out_of_play", got.out_of_play is before.out_of_play


def _game_after(before, got, due):
    """GAME-1: the round goes on, or the next one begins, or the game is over."""
    players, count = before.players, len(before.finished)
    has_ended = len(got.finished) > count
    yield "whether the round is finished", equal(has_ended, _has_ended(due))
    if has_ended:
        yield "finished", same_objects(got.finished[:-1], before.finished)
        yield from _round_after(got.finished[-1], due, before.round)
    else:
        yield "finished", same_objects(got.finished, before.finished)

    if has_ended and count + 1 < players:
        yield from _new_round(got.round, players, count + 1, has_reserve=False)
        yield "deals", same_objects(got.deals, before.deals[1:])
    else:
        yield from _round_after(got.round, due, before.round)
        yield "deals", same_objects(got.deals, before.deals)
    yield "is_over", got.is_over == (has_ended and count + 1 == players)
    for field in ("first", "one_two_starts", "short_hands"):
        yield field, getattr(got, field) is getattr(before, field)


@remembered
def _has_ended(position):
    return position.ending != GOES_ON


def _new_round(got, players, rounds_finished, has_reserve):
    deal = unknowns.NEXT_DEAL[:players]
    for field, claim in same_round(got, _next_round(rounds_finished), players):
        yield f"{field} in round {rounds_finished + 1}", claim
    if has_reserve:
        yield "reserve", _is_remainder(got.reserve, "the deck for two", deal)
    else:
        yield "reserve", got.reserve == ()
    yield "out_of_play", _is_remainder(got.out_of_play, "all cards", (*deal, got.reserve))


def _is_remainder(got, deck, rows):
    return isinstance(got, Remainder) and got.deck == deck and same_objects(got.rows, rows)


def first_round_agrees(players):
    """`next_round` with no round finished, which is how `new_game` and `new_round` begin."""

    def statement():
        deal, short_hands = unknowns.NEXT_DEAL[:players], unknowns.SHORT_HANDS
        got = passage.next_round((), deal, unknowns.FIRST, unknowns.READING, short_hands)
        yield from _new_round(got, players, 0, has_reserve=players == 2 and not short_hands)

    return prove(statement, players)


def scores_agree(players):
    """`Round.scores`, `Round.breakdown` and `View.scores`, after each ending."""
    rules = Rules()
    due = [
        {
            "captured": ANY.captured(seat).size,
            "chips": ANY.chips(seat),
            "in_hand": ANY.hand(seat).size,
            "exempt": model.is_exempt(ANY, seat),
            "penalty": rules.penalty(ANY, seat),
            "total": rules.score(ANY, seat),
        }
        for seat in SEATS[:players]
    ]

    def statement():
        position = any_round(players)
        states, seats = (position, *games_at(position)), (None, *range(players))
        for state in (position, *[views.view(each, seat) for each in states for seat in seats]):
            scores, whose = state.scores, f"of a {type(state).__name__}"
            yield f"the scores {whose}", type(scores) is tuple and len(scores) == players
            for seat, score in enumerate(scores[:players]):
                yield f"scores[{seat}] {whose}", equal(score, due[seat]["total"])
        breakdown = position.breakdown
        yield "the breakdown", type(breakdown) is tuple and len(breakdown) == players
        for seat, parts in enumerate(breakdown[:players]):
            for field, term in due[seat].items():
                yield f"breakdown[{seat}].{field}", equal(getattr(parts, field), term)

    return prove(statement, players, ANY.ending != GOES_ON)


class _Scored(Unknown):
    """A finished round or a view of one, with any scores."""

    def __init__(self, position, scores):
        self.players, self.ending = position.players, position.ending
        self.scores = tuple(map(Integer, scores))


def winners_agree(players):
    """The `totals` and `winners` of a game and a view, after any rounds with any scores."""
    scores = [z3.IntVector(f"scores_in_round_{count + 1}", players) for count in range(players)]
    earlier = unknowns.earlier_rounds(players)
    rounds, last = tuple(map(_Scored, earlier, scores)), earlier[-1]
    hand_sizes = tuple(hand.length for hand in last.hands)
    totals = [
        [model.game_total(scores[:count], seat) for seat in range(players)]
        for count in range(players + 1)
    ]
    winners = [model.is_winner(totals[players], seat) for seat in range(players)]

    def statement():
        for count in range(players + 1):
            # The other fields are left out, so to read one is an error.
            ending, finished = last.ending if count == players else None, rounds[:count]
            for state in (
                any_game(trusted(Round, hands=last.hands, ending=ending), finished),
                trusted(View, hand_sizes=hand_sizes, ending=ending, finished=finished),
            ):
                where = f"of a {type(state).__name__} after {count} rounds"
                got, winning = state.totals, state.winners
                yield f"the totals {where}", type(got) is tuple and len(got) == players
                in_order = tuple(seat for seat in range(players) if seat in winning)
                yield f"the winners {where}", winning == (in_order if count == players else ())
                for seat, total in enumerate(got[:players]):
                    yield f"totals[{seat}] {where}", equal(total, totals[count][seat])
                    if count == players:
                        yield f"the winners {where}", equal(seat in winning, winners[seat])

    return prove(statement, players, numbers={f"round_{n + 1}": scores[n] for n in range(players)})


def views_agree(players):
    """`view` of a round and of a game in each of its rounds, for each seat and for an onlooker."""

    def statement():
        position = any_round(players)
        for state in (position, *games_at(position)):
            for seat in (None, *range(players)):
                where = _where(state, seat)
                for about, claim in _view_of(views.view(state, seat), state, seat):
                    yield f"the view's {about}{where}", claim

    return prove(statement, players)


def _view_of(got, state, seat):
    """INFO-1, INFO-2: each field is the seat's own hand or a public fact, and there is no other."""
    is_game = isinstance(state, Game)
    position, finished = (state.round, state.finished) if is_game else (state, ())
    public = "table", "owner", "turn", "chips", "can_scout_and_show", "opening", "ending"
    due = {field: getattr(position, field) for field in (*public, "emptied_table")} | {
        "seat": seat,
        "hand": () if seat is None else position.hands[seat],
        "hand_sizes": tuple(hand.length for hand in position.hands),
        "captured": tuple(pile.length for pile in position.captured),
        "reserve_size": position.reserve.length,
        "first": state.first if is_game else None,
        "one_two_starts": state.one_two_starts if is_game else False,
        "short_hands": state.short_hands if is_game else False,
    }
    yield "fields", type(got) is View and {each.name for each in fields(View)} == {*due, "finished"}
    due |= {"players": position.players, "is_over": position.ending is not None}
    for field, value in due.items():
        yield field, same(getattr(got, field), value)
    yield "finished", type(got.finished) is tuple and len(got.finished) == len(finished)
    for count, (seen, last) in enumerate(zip(got.finished, finished, strict=False)):
        for about, claim in _view_of(seen, last, seat):
            yield f"finished[{count}].{about}", claim


@remembered
def _any_values(name, size):
    """A row of the model, and the engine's tuple of its values, each of which is on some card."""
    row = unknown_rows(name)(0).before(z3.IntVal(size))
    values = [row.value(z3.IntVal(at)) for at in range(size)]
    on_cards = And([And(value >= 1, value <= 10) for value in values])
    return row, tuple(map(Integer, values)), on_cards


def sets_agree(size):
    """`makes_set`, for any values of this many cards."""
    row, values, on_cards = _any_values("row", size)
    due = model.is_set(row)

    def statement():
        yield "whether the values make a set", equal(sets.makes_set(values), due)

    numbers = {"values": [value.term for value in values]}
    return prove(statement, 2, on_cards, run=PROVED, numbers=numbers)


def ranks_agree(size, other_size):
    """`stronger_by` and the clause that it gives, for any sets of these sizes. 0 is no cards."""
    row, one, on_cards = _any_values("row", size)
    table, other, on_other_cards = _any_values("table", other_size)
    stronger, same_kind = model.stronger(row, table), model.kind(row) == model.kind(table)
    due = If(stronger, If(row.size > table.size, 1, If(same_kind, 3, 2)), 0)
    codes = {None: 0, "RANK-1": 1, "RANK-2": 2, "RANK-3": 3}

    def statement():
        yield "which set is stronger, and why", equal(codes[sets.stronger_by(one, other)], due)

    are_sets = model.is_set(row), model.is_set(table) if other_size else True
    numbers = {"one": [value.term for value in one], "other": [value.term for value in other]}
    return prove(statement, 2, on_cards, on_other_cards, *are_sets, run=PROVED, numbers=numbers)
