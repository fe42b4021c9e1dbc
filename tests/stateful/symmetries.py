"""The game is the same when built by hand, with left for right, and from other seats.

The invariants state each rule again. These would find a lopsided rule that both statements share.
"""

from random import Random

from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import rule

from scout_rules import InvalidPosition, Scout, ScoutAndShow, Show
from scout_rules.generate.styles import choose_move
from scout_rules.rules.position import replaced
from scout_rules.rules.unchecked import changed
from scout_rules.testing import GameMachine
from scout_rules.testing.invariants import answer, holds


class SymmetricMachine(GameMachine):
    @rule(seed=st.integers(0, 255))
    def try_equivalent_games(self, seed):
        reached_position_can_be_built(self.game)
        if not self.game.is_over:
            rng = Random(seed)
            self.hold_symmetric(self.game, choose_move(self.game.round, "mixed", rng), rng)

    def play(self, move):
        before = self.game
        super().play(move)
        if self.game.finished != before.finished:
            reached_position_can_be_built(self.game)
            self.hold_symmetric(before, move, Random(str(move)))

    def hold_symmetric(self, game, move, rng):
        steps = rng.randrange(1, game.players)
        for seat in (game.turn, (game.turn + steps) % game.players, None):
            mirror_gives_the_same_game(self, game.round, move, seat)
        rotation_gives_the_same_game(self, game, move, steps)


@holds("CARD-3", "SETUP-2", "DUO-2", "GAME-2")
def reached_position_can_be_built(game):
    try:
        rebuilt = evolve(game, round=evolve(game.round))
    except InvalidPosition as refusal:
        return f"built by hand, it is refused by {refusal}"
    return None if rebuilt == game else "built by hand, it is another value"


@holds("SET-3", "RANK-3", "SCOUT-1", "SCOUT-2")
def mirror_gives_the_same_game(engine, before, move, seat):
    """Reverse the hand of `seat`, or the table if that is `None`."""
    after, twin, twin_move = engine.apply(before, move), _mirrored(before, seat), move
    shows = isinstance(move, Show | ScoutAndShow)
    if seat is None and isinstance(move, Scout | ScoutAndShow):
        twin_move = evolve(move, end="left" if move.end == "right" else "right")
    due = after if seat is None and shows else _mirrored(after, seat)
    if seat == before.turn:
        size = len(before.hands[before.turn])
        if isinstance(twin_move, Scout | ScoutAndShow):
            twin_move, size = evolve(twin_move, at=size - twin_move.at), size + 1
        if isinstance(twin_move, Show | ScoutAndShow):
            twin_move = evolve(twin_move, start=size - twin_move.start - twin_move.count)
            due = _mirrored(due, None)
    if not _plays_alike(engine, before, twin, twin_move, due):
        return f"{move} differs with {'the table' if seat is None else f'hand {seat}'} reversed"
    return None


def _mirrored(position, seat):
    if seat is None:
        return changed(position, table=position.table[::-1])
    return changed(position, hands=replaced(position.hands, seat, position.hands[seat][::-1]))


def _plays_alike(engine, state, twin, twin_move, due):
    reached = answer(engine, twin, twin_move)
    return reached == due and len(engine.legal_moves(twin)) == len(engine.legal_moves(state))


@holds("TURN-1", "GAME-2")
def rotation_gives_the_same_game(engine, game, move, steps):
    """Move everyone `steps` seats clockwise."""
    players = game.players

    def seats(by_seat):
        return tuple(by_seat[(seat - steps) % players] for seat in range(players))

    def rotated_round(position):
        by_seat = "hands", "captured", "chips", "can_scout_and_show"
        return changed(
            position,
            turn=(position.turn + steps) % players,
            owner=None if position.owner is None else (position.owner + steps) % players,
            **{name: seats(getattr(position, name)) for name in by_seat},
        )

    def rotated(whole):
        return changed(
            whole,
            round=rotated_round(whole.round),
            finished=tuple(map(rotated_round, whole.finished)),
            deals=tuple(map(seats, whole.deals)),
            first=(whole.first + steps) % players,
        )

    after = engine.apply(game, move)
    due = rotated(after)
    if not _plays_alike(engine, game, rotated(game), move, due):
        return f"{move} differs with the seats rotated by {steps}"
    winners = sorted((seat + steps) % players for seat in after.winners)
    if (due.totals, [*due.winners]) != (seats(after.totals), winners):
        return f"the totals or winners differ with the seats rotated by {steps}"
    return None
