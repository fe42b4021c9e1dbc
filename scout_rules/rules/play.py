"""One move in a round: the opening choice, a show, a scout, or Scout & Show.

Each step refuses what its clauses forbid, and then builds the next position.
"""

from scout_rules.rules._checks.arguments import changed, counted, replaced, seat_of
from scout_rules.rules.cards import Card, Cards, piled_on, spoken
from scout_rules.rules.endings import ending_of, ends_on_emptied_table
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.marks import implements
from scout_rules.rules.moves import (
    Attempt,
    End,
    Flip,
    GappedShow,
    Keep,
    MiddleScout,
    Scout,
    ScoutAndShow,
    Show,
)
from scout_rules.rules.round import Round, successor
from scout_rules.rules.sets import NO_SET, strength_of, why_not_stronger


@implements("TURN-1", "TURN-2", "END-4")
def take_turn(position: Round, move: Attempt, seat: int | None = None) -> Round:
    if position.ending is not None:
        raise IllegalMove("END-4", "the round is over, and no move follows its end")
    if seat is not None and seat_of("seat", seat, position.players) != position.turn:
        raise IllegalMove("TURN-1", f"it is the turn of seat {position.turn}, not seat {seat}")

    if type(move) is Show:
        position = show(position, move)
    elif type(move) is Scout:
        position = scout(position, move)
    elif type(move) is ScoutAndShow:
        position = scout_and_show(position, move)
    elif type(move) is Keep or type(move) is Flip:
        return choose(position, move)
    else:
        raise _never_legal(position, move)

    ending = ending_of(position)
    return position if ending is None else changed(position, ending=ending)


@implements("HAND-2")
def choose(position: Round, move: Keep | Flip) -> Round:
    if not position.opening:
        raise IllegalMove("HAND-2", "a hand may be turned over only in the opening, and only once")
    hands, seat = position.hands, position.turn
    if type(move) is Flip:
        hands = replaced(hands, seat, tuple([card.turned for card in hands[seat]]))
    turn, opening = (seat + 1) % len(hands), position.opening - 1
    captured, chips = position.captured, position.chips
    return successor(position, hands, (), None, turn, captured, chips, opening=opening)


@implements("SET-2", "SHOW-1", "SHOW-2", "SHOW-3", "SHOW-4", "HAND-1", "TURN-1", "COMBO-3")
def show(position: Round, move: Show | ScoutAndShow) -> Round:
    if position.opening:
        raise _still_opening()
    hands, table, seat = position.hands, position.table, position.turn
    hand, start, stop = hands[seat], move.start, move.start + move.count
    if stop > len(hand):
        raise IllegalMove("SET-2", f"the hand has {_positions(hand)}, so nothing at {stop - 1}")
    shown = hand[start:stop]
    if strength_of(shown) <= strength_of(table):
        raise _unfit(shown, table, after_scout=type(move) is ScoutAndShow)

    captured = position.captured
    if table:
        captured = replaced(captured, seat, piled_on(captured[seat], table))
    hands = replaced(hands, seat, hand[:start] + hand[stop:])
    table, owner, turn = shown, seat, (seat + 1) % len(hands)
    return successor(position, hands, table, owner, turn, captured, position.chips)


@implements("SCOUT-1", "SCOUT-2", "SCOUT-3", "SCOUT-4", "TURN-1", "DUO-3", "DUO-4", "DUO-5")
def scout(position: Round, move: Scout | ScoutAndShow) -> Round:
    hands, chips, owner, seat = position.hands, position.chips, position.owner, position.turn
    hand, at = hands[seat], move.at
    duo = len(hands) == 2
    if duo and not chips[seat]:
        raise _no_scout_chip()
    if position.opening:
        raise _still_opening()
    if owner is None:
        raise IllegalMove("SCOUT-1", "the table is empty, so there is nothing to scout")
    if at > len(hand):
        raise IllegalMove("SCOUT-2", f"a scouted card can go at 0 to {len(hand)}, not at {at}")

    card, rest = split(position.table, move.end)
    if duo:
        chips, turn = replaced(chips, seat, chips[seat] - 1), seat
    else:
        chips, turn = replaced(chips, owner, chips[owner] + 1), (seat + 1) % len(hands)
    hands = replaced(hands, seat, inserted(hand, card, move))
    if not rest and not ends_on_emptied_table(position, turn):
        owner = None
    return successor(position, hands, rest, owner, turn, position.captured, chips)


@implements("SCOUT-1")
def split(table: Cards, end: End) -> tuple[Card, Cards]:
    """The card at that end of the active set, and the rest."""
    return (table[0], table[1:]) if end == "left" else (table[-1], table[:-1])


@implements("SCOUT-2", "HAND-1")
def inserted(hand: Cards, card: Card, move: Scout | ScoutAndShow) -> Cards:
    cards = [*hand]
    cards.insert(move.at, card.turned if move.flip else card)
    return tuple(cards)


@implements("COMBO-1", "COMBO-2", "COMBO-3", "COMBO-4", "DUO-1")
def scout_and_show(position: Round, move: ScoutAndShow) -> Round:
    """Nothing looks for an ending between the two halves."""
    seat = position.turn
    if position.players == 2:
        raise IllegalMove("DUO-1", "there is no Scout & Show with two players")
    if not position.can_scout_and_show[seat]:
        raise IllegalMove("COMBO-2", "Scout & Show may be used once a round, and the chip is spent")
    spent = replaced(position.can_scout_and_show, seat, False)
    scouted = scout(position, move)
    hands, table, owner, chips = scouted.hands, scouted.table, scouted.owner, scouted.chips
    half_way = successor(position, hands, table, owner, seat, position.captured, chips, spent)
    return show(half_way, move)


def _unfit(shown: Cards, table: Cards, after_scout: bool) -> IllegalMove:
    if not shown and after_scout:
        return IllegalMove("COMBO-3", "Scout & Show must end with a show of at least one card")
    if not shown:
        return IllegalMove("TURN-2", "a show of no cards would be a pass, and there is no pass")
    if strength_of(shown) == NO_SET:
        return IllegalMove(
            "SET-3",
            f"{spoken(shown)} is not a set: the values must be all equal, or rise or fall by one",
        )
    deciding, reason = why_not_stronger(shown, table)
    if after_scout:
        return IllegalMove("COMBO-3", f"after the scout, {reason}", ("SHOW-2", deciding))
    return IllegalMove("SHOW-2", reason, (deciding,))


@implements("SET-2", "SCOUT-1")
def _never_legal(position: Round, move: object) -> Exception:
    if not isinstance(move, GappedShow | MiddleScout):
        return TypeError(f"a move must be Keep, Flip, Show, Scout or ScoutAndShow, not {move!r}")
    if position.opening:
        return _still_opening()
    if isinstance(move, GappedShow):
        return IllegalMove("SET-2", "the cards of a set must lie next to each other in the hand")
    if position.players == 2 and not position.chips[position.turn]:
        return _no_scout_chip()
    return IllegalMove("SCOUT-1", "a scout takes the left or the right end of the active set")


def _still_opening() -> IllegalMove:
    return IllegalMove("HAND-2", "every player must first choose whether to turn their hand over")


def _no_scout_chip() -> IllegalMove:
    return IllegalMove("DUO-3", "with two players a scout costs a Scout chip, and none is left")


def _positions(hand: Cards) -> str:
    return f"{counted(len(hand), 'card')}, the last at position {len(hand) - 1}"
