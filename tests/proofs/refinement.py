"""What is proved of the Python: on every path it does what the model does.

A statement runs the engine on symbolic values, and yields claims about what came back. A claim is a
Z3 formula or a plain truth value, with the name of what it is about.
"""

from types import SimpleNamespace

import z3
from z3 import And, Not

from scout_rules import (
    DECK,
    Flip,
    Game,
    IllegalMove,
    Keep,
    Scout,
    ScoutAndShow,
    Show,
    apply,
    deck_for,
)
from scout_rules.rules.moves import GappedShow, MiddleScout
from scout_rules.rules.passage import next_round
from tests.proofs import model, moves, unknowns
from tests.proofs.contracts import Remainder
from tests.proofs.logic import remembered
from tests.proofs.model import ANY, FLIP, GOES_ON, Rules
from tests.proofs.prover import prove
from tests.proofs.ranking import OpenRanking
from tests.proofs.symbolic import Integer
from tests.proofs.theorems import SEATS
from tests.proofs.unknowns import (
    EARLIER_ROUNDS,
    MOVES,
    any_game,
    any_round,
    equal,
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
        if position.ending is None:
            games = [any_game(position, EARLIER_ROUNDS[:count]) for count in range(players)]
        else:
            games = [any_game(position, (*EARLIER_ROUNDS[: players - 1], position))]
        for state in (position, *games):
            for seat in (None, *range(players)):
                due = on_turn if seat in (None, position.turn) else _OUT_OF_TURN
                by_whom = "" if seat is None else f", with seat={seat}"
                where = (
                    ""
                    if state is position
                    else f", in a game with {len(state.finished)} rounds finished"
                )
                for about, claim in _one_move(state, MOVES[kind], seat, due):
                    yield about + by_whom + where, claim

    choice = {Keep: Not(FLIP), Flip: FLIP}.get(kind, True)
    premises = ANY.turn == turn, choice
    return prove(statement, players, *premises, asked_by_the_model=ranking.asked, kind=kind)


def _one_move(state, move, seat, due):
    try:
        got = apply(state, move, seat)
    except IllegalMove as refusal:
        yield f"the refusal by {refusal.clause}", due.is_refused_by(refusal.clause)
        return
    yield "accepting the move", due.is_accepted()
    yield "the type of the result", type(got) is type(state)
    if isinstance(state, Game):
        yield from _game_after(state, got, due.after)
    else:
        yield from _round_after(got, due.after, state.players)


def _round_after(got, due, players):
    yield from same_round(got, due, players)
    yield "reserve", got.reserve is unknowns.RESERVE
    yield "out_of_play", got.out_of_play is unknowns.OUT_OF_PLAY


def _game_after(before, got, due):
    """GAME-1: the round goes on, or the next one begins, or the game is over."""
    players, count = before.players, len(before.finished)
    has_ended = len(got.finished) > count
    yield "whether the round is finished", equal(has_ended, _has_ended(due))
    if has_ended:
        yield "finished", same_objects(got.finished[:-1], before.finished)
        yield from _round_after(got.finished[-1], due, players)
    else:
        yield "finished", same_objects(got.finished, before.finished)

    if has_ended and count + 1 < players:
        yield from _new_round(got.round, players, count + 1, has_reserve=False)
        yield "deals", same_objects(got.deals, before.deals[1:])
    else:
        yield from _round_after(got.round, due, players)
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
        yield "reserve", _is_remainder(got.reserve, deck_for(2), deal)
    else:
        yield "reserve", got.reserve == ()
    yield "out_of_play", _is_remainder(got.out_of_play, DECK, (*deal, got.reserve))


def _is_remainder(got, deck, rows):
    return isinstance(got, Remainder) and got.deck == deck and same_objects(got.rows, rows)


def first_round_agrees(players):
    """`next_round` with no round finished, which is how `new_game` and `new_round` begin."""

    def statement():
        deal, short_hands = unknowns.NEXT_DEAL[:players], unknowns.SHORT_HANDS
        got = next_round((), deal, unknowns.FIRST, unknowns.READING, short_hands)
        yield from _new_round(got, players, 0, has_reserve=players == 2 and not short_hands)

    return prove(statement, players)


def scores_agree(players):
    """`Round.scores` and `Round.breakdown`, after each ending."""
    rules = Rules()

    def statement():
        position = any_round(players)
        scores, breakdown = position.scores, position.breakdown
        yield "the number of scores", len(scores) == len(breakdown) == players
        for seat, score, parts in zip(range(players), scores, breakdown, strict=True):
            yield f"scores[{seat}]", equal(score, rules.score(ANY, SEATS[seat]))
            for field, due in {
                "captured": ANY.captured(seat).size,
                "chips": ANY.chips(seat),
                "in_hand": ANY.hand(seat).size,
                "exempt": model.is_exempt(ANY, SEATS[seat]),
                "penalty": rules.penalty(ANY, SEATS[seat]),
                "total": rules.score(ANY, SEATS[seat]),
            }.items():
                yield f"breakdown[{seat}].{field}", equal(getattr(parts, field), due)

    return prove(statement, players, ANY.ending != GOES_ON)


def winners_agree(players):
    """`Game.totals` and `Game.winners` after any number of rounds, whatever their scores were."""
    scores = [z3.IntVector(f"scores_in_round_{count + 1}", players) for count in range(players)]
    rounds = tuple(SimpleNamespace(scores=tuple(map(Integer, each))) for each in scores)

    def statement():
        for count in range(players + 1):
            is_over = count == players
            position = unknowns.round_with(players, "END-1" if is_over else None)
            game = any_game(position, rounds[:count])
            totals = [model.game_total(scores[:count], seat) for seat in range(players)]
            yield "the number of totals", len(game.totals) == players
            for seat, total in enumerate(game.totals[:players]):
                yield f"totals[{seat}] after {count} rounds", equal(total, totals[seat])
            winners = game.winners
            in_order = tuple(seat for seat in range(players) if seat in winners)
            yield "the winners, as seats in order", winners == in_order
            for seat in range(players):
                due = And(is_over, model.is_winner(totals, seat))
                yield f"whether seat {seat} wins after {count} rounds", equal(seat in winners, due)

    return prove(statement, players, scores=scores)
