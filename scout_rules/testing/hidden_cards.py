"""Cards that a player cannot see make no difference to them."""

from random import Random

from attrs import evolve

from scout_rules.rules.cards import Card
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.game import Game
from scout_rules.testing.invariants import Engine, holds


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
