"""Changes to a game that must make no difference: left for right, seats, and hidden cards."""

from random import Random
from typing import TypeVar

from attrs import evolve

from scout_rules.rules.cards import Card
from scout_rules.rules.errors import IllegalMove, InvalidPosition
from scout_rules.rules.game import Game, State
from scout_rules.rules.moves import Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import replaced
from scout_rules.rules.round import Round
from scout_rules.rules.unchecked import changed
from scout_rules.testing.invariants import Engine, holds

Item = TypeVar("Item")


@holds("SET-3", "RANK-3", "SCOUT-1", "SCOUT-2")
def mirror_gives_the_same_game(
    engine: Engine, before: Round, move: Move, seat: int | None
) -> str | None:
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


def _mirrored(position: Round, seat: int | None) -> Round:
    if seat is None:
        return changed(position, table=position.table[::-1])
    return changed(position, hands=replaced(position.hands, seat, position.hands[seat][::-1]))


def _plays_alike(engine: Engine, state: State, twin: State, twin_move: Move, due: State) -> bool:
    try:
        reached = engine.apply(twin, twin_move)
    except IllegalMove:
        return False
    return reached == due and len(engine.legal_moves(twin)) == len(engine.legal_moves(state))


@holds("TURN-1", "GAME-2")
def rotation_gives_the_same_game(engine: Engine, game: Game, move: Move, steps: int) -> str | None:
    """Move everyone `steps` seats clockwise."""
    players = game.players

    def seats(by_seat: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(by_seat[(seat - steps) % players] for seat in range(players))

    def rotated_round(position: Round) -> Round:
        by_seat = "hands", "captured", "chips", "can_scout_and_show"
        return changed(
            position,
            turn=(position.turn + steps) % players,
            owner=None if position.owner is None else (position.owner + steps) % players,
            **{name: seats(getattr(position, name)) for name in by_seat},
        )

    def rotated(whole: Game) -> Game:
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


@holds("INFO-1", "INFO-2")
def hidden_cards_change_nothing(engine: Engine, game: Game, twin: Game, seat: int) -> str | None:
    """`twin` differs from `game` only in cards that `seat` cannot see."""
    seen, twin_seen = engine.view(game, seat), engine.view(twin, seat)
    if seen != twin_seen:
        return f"the view of seat {seat} depends on cards that it cannot see"
    if seat == game.turn:
        moves = tuple(engine.legal_moves(game))
        if any(tuple(engine.legal_moves(each)) != moves for each in (twin, twin_seen)):
            return f"the moves of seat {seat} depend on cards that it cannot see"
    return None


def with_hidden_swap(game: Game, seat: int, rng: Random) -> Game | None:
    """The game with two cards that `seat` cannot see swapped, and the later deals reordered.

    `None` if the swap is unlawful or changes a public fact, such as that a player is stuck.
    """
    position, players = game.round, game.players
    piles = *position.hands, *position.captured, position.reserve, position.out_of_play
    hidden = [card for place, cards in enumerate(piles) if place != seat for card in cards]
    one, other = rng.sample(hidden, 2)
    if game.one_two_starts and {one, other} & {Card(1, 2), Card(2, 1)}:
        return None
    swap = {one: rng.choice((other, other.turned)), other: rng.choice((one, one.turned))}
    swapped = [[swap.get(card, card) for card in cards] for cards in piles]
    hands, captured, (reserve, out_of_play) = swapped[:players], swapped[players:-2], swapped[-2:]
    swap |= {old.turned: new.turned for old, new in swap.items()}
    deals = [[[swap.get(c, c) for c in hand[::-1]] for hand in deal] for deal in game.deals]
    try:
        twin = evolve(
            position, hands=hands, captured=captured, reserve=reserve, out_of_play=out_of_play
        )
        finished = (*game.finished[:-1], twin) if game.is_over else game.finished
        return evolve(game, round=twin, finished=finished, deals=deals)
    except InvalidPosition:
        return None
