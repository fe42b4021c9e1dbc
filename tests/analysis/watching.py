"""Playing while one seat watches."""

from itertools import chain
from random import Random

import attrs

from scout_rules import Flip, Keep, Scout, apply, legal_moves, new_round, sample_round, view
from scout_rules.formats import seen


def watch(state, moves, seat):
    """The state after these moves, and the steps that the seat saw."""
    steps = []
    for move in moves:
        steps.append(seen(state, move, seat))
        state = apply(state, move)
    return state, steps


def random_moves(state, seed, most=400):
    """Moves to the end, or `most` of them. Scouts are made rarer, so that rounds end."""
    rng, moves = Random(seed), []
    while not state.is_over and len(moves) < most:
        legal = legal_moves(state)
        move = rng.choice(legal)
        if isinstance(move, Scout) and rng.random() < 0.7:
            move = legal[0]
        moves.append(move)
        state = apply(state, move)
    return moves


def twin_of(start, moves, seat, seed):
    """Another deal and other secret choices, of which `seat` sees the same in these moves.

    The others' cards that never come to light are shuffled among themselves and the reserve.
    """
    end, steps = watch(start, moves, seat)
    guess = sample_round(view(end, seat), seed, history=steps)
    scouted = {way for step in steps if step.scouted for way in (step.scouted, step.scouted.turned)}
    pairs = zip(chain(*end.hands), chain(*guess.hands), strict=True)
    exchanged = {true_card: card for true_card, card in pairs if card not in scouted}
    opened = watch(start, moves[: start.players], seat)[0]
    deal = [[exchanged.get(card, card) for card in hand] for hand in opened.hands]
    if seat is not None:
        deal[seat] = start.hands[seat]

    twin_moves, position = [], start
    for index, move in enumerate(moves):
        mover, other = position.turn, move
        position = apply(position, move)
        if mover != seat and index < start.players:
            other = Flip() if move == Keep() else Keep()
            if other == Flip():
                deal[mover] = [card.turned for card in deal[mover]]
        elif mover != seat and (card := steps[index].scouted):
            stays = not any({card, card.turned} & {*later.shown} for later in steps[index:])
            if stays:
                other = attrs.evolve(move, flip=card.turned in guess.hands[mover])
        twin_moves.append(other)
    return new_round(deal, emptied_table=start.emptied_table), twin_moves
