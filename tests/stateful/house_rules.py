"""Engines that are wrong, but agree with themselves: each lists just the moves that it accepts.

A house rule forbids some legal moves, allows some illegal ones, or changes what a move does.
"""

from itertools import pairwise, product

from attrs import frozen

from scout_rules import (
    Flip,
    Game,
    IllegalMove,
    Keep,
    Round,
    Scout,
    ScoutAndShow,
    Show,
    View,
    apply,
    legal_moves,
)
from scout_rules.rules.cards import pile, values_of
from scout_rules.rules.endings import ending_of
from scout_rules.rules.game import finish_round, round_of
from scout_rules.rules.position import replaced
from scout_rules.rules.scout import inserted, split
from scout_rules.rules.sets import is_match, is_run, makes_set, may_show
from scout_rules.rules.unchecked import changed
from scout_rules.testing import GameMachine


@frozen
class Turn:
    """A move in a position, with the facts that house rules turn on."""

    position: Round | View
    move: object
    hand: tuple
    """After any scout."""
    scouted: object
    shown: tuple
    active: tuple
    """The values that the show must beat."""

    @property
    def chips(self):
        return self.position.chips


def turn_of(state, move):
    position = state.round if isinstance(state, Game) else state
    hand = position.hand if isinstance(position, View) else position.hands[position.turn]
    table, scouted, shown = position.table, None, ()
    if isinstance(move, Scout | ScoutAndShow) and table:
        scouted, table = split(table, move.end)
        hand = inserted(hand, scouted, move)
    if isinstance(move, Show | ScoutAndShow):
        shown = values_of(hand[move.start : move.start + move.count])
    return Turn(position, move, hand, scouted, shown, values_of(table))


def steps(values):
    return {right - left for left, right in pairwise(values)}


def is_combo(turn):
    return isinstance(turn.move, ScoutAndShow)


def is_longer(turn):
    return len(turn.shown) > len(turn.active)


def goes_out(turn):
    return len(turn.shown) == len(turn.hand)


def can_show(turn):
    return isinstance(legal_moves(turn.position)[0], Show)


FORBIDS = {
    "falling runs": lambda turn: steps(turn.shown) == {-1},
    "runs of two": lambda turn: len(turn.shown) == 2 and is_run(turn.shown),
    "sets of more than five": lambda turn: len(turn.shown) > 5,
    "sets of more than eight": lambda turn: len(turn.shown) > 8,
    "matches of five or more": lambda turn: len(turn.shown) > 4 and is_match(turn.shown),
    "a 10 in a run": lambda turn: 10 in turn.shown and is_run(turn.shown),
    "three 7s": lambda turn: turn.shown == (7, 7, 7),
    "a set three longer than the table": lambda turn: 0 < len(turn.active) < len(turn.shown) - 2,
    "a lower match on a run": lambda turn: (
        not is_longer(turn) and is_match(turn.shown) and turn.shown[0] < min(turn.active)
    ),
    "a longer run on a match": lambda turn: is_run(turn.shown) and is_match(turn.active),
    "going out with a single": lambda turn: goes_out(turn) and len(turn.shown) == 1 and turn.active,
    "going out on an empty table": lambda turn: (
        goes_out(turn) and turn.shown[1:] and not turn.active
    ),
    "going out by Scout & Show": lambda turn: is_combo(turn) and goes_out(turn),
    "a long first show": lambda turn: (
        len(turn.shown) > 3 and not any((turn.position.table, *turn.position.captured))
    ),
    "scouting the right end": lambda turn: (
        turn.active and turn.scouted and turn.move.end == "right"
    ),
    "scouting the last card": lambda turn: turn.scouted and not turn.active and can_show(turn),
    "scouting while able to show": lambda turn: isinstance(turn.move, Scout) and can_show(turn),
    "turning a scouted 10": lambda turn: turn.scouted and turn.scouted.up == 10 and turn.move.flip,
    "a card put inside the hand": lambda turn: (
        turn.scouted and 0 < turn.move.at < len(turn.hand) - 1
    ),
    "a hand of more than 16": lambda turn: turn.scouted and len(turn.hand) > 16 and can_show(turn),
    "scouting once 23 chips are out": lambda turn: turn.scouted and sum(turn.chips) >= 23,
    "spending the last of three chips": lambda turn: (
        turn.scouted and len(turn.chips) == 2 and turn.chips[turn.position.turn] == 1
    ),
    "Scout & Show without the scouted card": lambda turn: (
        is_combo(turn) and not 0 <= turn.move.at - turn.move.start < turn.move.count
    ),
    "Scout & Show on a single": lambda turn: is_combo(turn) and not turn.active,
    "Scout & Show that does not beat the whole table": lambda turn: (
        is_combo(turn) and not may_show(turn.shown, values_of(turn.position.table))
    ),
    "Scout & Show by the last to answer": lambda turn: (
        is_combo(turn) and (turn.position.turn + 1) % len(turn.chips) == turn.position.owner
    ),
    "turning the hand over, for the last to choose": lambda turn: (
        turn.move == Flip() and turn.position.opening == 1
    ),
}

ALLOWS_SHOWS = {
    "a tie": lambda turn: turn.active and turn.shown == turn.active,
    "a tie by the reversed run": lambda turn: turn.shown == turn.active[::-1] != turn.active,
    "a tie between long sets": lambda turn: len(turn.shown) > 3 and turn.shown == turn.active,
    "a 1 on a 10": lambda turn: (turn.shown, turn.active) == ((1,), (10,)),
    "a single 10 on any pair": lambda turn: turn.shown == (10,) and len(turn.active) == 2,
    "a higher run on a match": lambda turn: (
        is_run(turn.shown)
        and len(turn.shown) == len(turn.active)
        and min(turn.shown) > min(turn.active)
    ),
    "four of a kind on anything": lambda turn: len(turn.shown) == 4 and is_match(turn.shown),
    "a match one card short": lambda turn: (
        is_match(turn.shown) and is_run(turn.active) and len(turn.shown) == len(turn.active) - 1
    ),
    "any set that goes out": lambda turn: goes_out(turn) and makes_set(turn.shown),
    "any last two cards": lambda turn: goes_out(turn) and len(turn.shown) == 2,
    "a run from 10 round to 1": lambda turn: is_longer(turn) and steps(turn.shown) == {1, -9},
    "a run out of order": lambda turn: is_longer(turn) and is_run(tuple(sorted(turn.shown))),
    "a run in steps of two": lambda turn: (
        is_longer(turn) and len(turn.shown) > 2 and steps(turn.shown) == {2}
    ),
    "a run there and back": lambda turn: is_longer(turn) and steps(turn.shown) == {1, -1},
    "two pairs": lambda turn: (
        is_longer(turn)
        and len(turn.shown) == 4
        and is_match(turn.shown[:2])
        and is_match(turn.shown[2:])
    ),
    "a full house": lambda turn: (
        is_longer(turn)
        and len(turn.shown) == 5
        and is_match(turn.shown[:3])
        and is_match(turn.shown[3:])
    ),
    "a 1 as a joker in a match": lambda turn: (
        is_longer(turn) and is_match(tuple(value for value in turn.shown if value != 1))
    ),
    "a pass with one card left": lambda turn: not turn.shown and len(turn.hand) == 1,
}


def forbidding(is_forbidden):
    class Forbidding(GameMachine):
        def legal_moves(self, state):
            return [move for move in legal_moves(state) if not is_forbidden(turn_of(state, move))]

        def apply(self, state, move, seat=None):
            after = apply(state, move, seat)
            if is_forbidden(turn_of(state, move)):
                raise IllegalMove("TURN-2", "not in this house")
            return after

    return Forbidding


def settled(state, position):
    """The game or the round, once a move has left its round here."""
    position = changed(position, ending=ending_of(position, position.hands))
    if isinstance(state, Round):
        return position
    return finish_round(state, position) if position.is_over else changed(state, round=position)


def allowing(is_allowed):
    def extra_shows(state):
        turn = turn_of(state, Keep())
        if turn.position.opening or not legal_moves(state):
            return []
        places = range(len(turn.hand) + 1)
        shows = [
            Show(start, stop - start) for start, stop in product(places, places) if start <= stop
        ]
        legal = legal_moves(state)
        return [show for show in shows if is_allowed(turn_of(state, show)) and show not in legal]

    class Allowing(GameMachine):
        def legal_moves(self, state):
            return [*legal_moves(state), *extra_shows(state)]

        def apply(self, state, move, seat=None):
            at = round_of(state)
            is_show = isinstance(move, Show) and seat in (None, at.turn)
            if not (is_show and is_allowed(turn_of(state, move)) and move in extra_shows(state)):
                return apply(state, move, seat)
            hand, stop = at.hands[at.turn], move.start + move.count
            after = changed(
                at,
                hands=replaced(at.hands, at.turn, hand[: move.start] + hand[stop:]),
                captured=replaced(at.captured, at.turn, pile(at.captured[at.turn] + at.table)),
                table=hand[move.start : stop],
                owner=at.turn,
                turn=(at.turn + 1) % at.players,
            )
            return settled(state, after)

    return Allowing


def pretending(pretend):
    """Lists and makes the moves of another position, with more chips, say."""

    def other(state):
        if isinstance(state, Game):
            return changed(state, round=other(state.round))
        return changed(state, **(pretend(state) or {})) if state.table else state

    class Pretending(GameMachine):
        def legal_moves(self, state):
            return legal_moves(other(state))

        def apply(self, state, move, seat=None):
            try:
                return apply(state, move, seat)
            except IllegalMove:
                return apply(other(state), move, seat)

    return Pretending


PRETENDS = {
    "a second Scout & Show": lambda at: {"can_scout_and_show": (at.players > 2,) * at.players},
    "a second Scout & Show for ten chips": lambda at: (
        at.chips[at.turn] >= 10 and {"can_scout_and_show": (True,) * at.players}
    ),
    "a scout on credit": lambda at: at.players == 2 and {"chips": (1, 1)},
}


def changing(change):
    """`change` gives the fields that come out otherwise, from the turn and the right position."""

    class Changing(GameMachine):
        def apply(self, state, move, seat=None):
            after = apply(round_of(state), move, seat)
            fields = change(turn_of(state, move), after)
            return settled(state, changed(after, **fields)) if fields else apply(state, move, seat)

    return Changing


def paying(after, seat, more):
    return {"chips": replaced(after.chips, seat, after.chips[seat] + more)}


def holding(turn, after, hand):
    return {"hands": replaced(after.hands, turn.position.turn, hand)}


def is_scout(turn):
    return isinstance(turn.move, Scout)


CHANGES = {
    "a scouted card is never turned": lambda turn, after: (
        is_scout(turn)
        and holding(turn, after, turn_of(turn.position, changed(turn.move, flip=False)).hand)
    ),
    "a scouted card goes at the end": lambda turn, after: (
        is_scout(turn)
        and holding(turn, after, turn_of(turn.position, changed(turn.move, at=99)).hand)
    ),
    "the hand is reversed as it is turned over": lambda turn, after: (
        turn.move == Flip() and holding(turn, after, after.hands[turn.position.turn][::-1])
    ),
    "a set is laid out reversed": lambda turn, after: turn.shown and {"table": after.table[::-1]},
    "captured piles pass to the right": lambda turn, after: (
        turn.shown and turn.active and {"captured": after.captured[1:] + after.captured[:1]}
    ),
    "the last card pays double": lambda turn, after: (
        turn.scouted
        and not turn.active
        and after.players > 2
        and paying(after, turn.position.owner, 1)
    ),
    "Scout & Show pays nothing": lambda turn, after: (
        is_combo(turn) and paying(after, turn.position.owner, -1)
    ),
    "nobody holds more than 12 chips": lambda turn, after: (
        turn.scouted and max(after.chips) > 12 and {"chips": turn.chips}
    ),
    "a set of seven earns a chip": lambda turn, after: (
        len(turn.shown) == 7 and paying(after, after.owner, 1)
    ),
    "going out earns a chip": lambda turn, after: (
        after.ending == "END-1" and paying(after, after.owner, 1)
    ),
    "a pair of 8s skips a player": lambda turn, after: (
        turn.shown == (8, 8) and {"turn": (after.turn + 1) % after.players}
    ),
    "whoever empties the table leads": lambda turn, after: (
        is_scout(turn) and after.owner is None and {"turn": turn.position.turn}
    ),
    "an emptied table never ends the round": lambda turn, after: (
        after.ending == "END-2" and not after.table and {"owner": None}
    ),
    "three scouts end a round of five": lambda turn, after: (
        after.players == 5 and after.owner == (after.turn + 1) % 5 and {"turn": after.owner}
    ),
}

HOUSE_RULES = {
    **{f"forbids {name}": forbidding(rule) for name, rule in FORBIDS.items()},
    **{f"allows {name}": allowing(rule) for name, rule in ALLOWS_SHOWS.items()},
    **{f"allows {name}": pretending(rule) for name, rule in PRETENDS.items()},
    **{name: changing(rule) for name, rule in CHANGES.items()},
}
