"""Games that one player cannot tell apart."""

from random import Random

from attrs import evolve

from scout_rules.rules.cards import Card
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.game import Game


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
