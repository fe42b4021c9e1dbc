"""The dealer: how a seed becomes the deal of every round.

Both the order of the cards and the way up of each are random. spec/seeds.md gives the method, which
never changes, so a seed means the same game in every release and every language.
"""

from hashlib import sha512

from scout_rules._arguments import integer
from scout_rules.rules.cards import Cards, Deal
from scout_rules.rules.marks import implements
from scout_rules.rules.passage import rounds_in_game
from scout_rules.rules.setup import check_players, deck_for, hand_size, reserve_after
from scout_rules.rules.two_players import has_reserve


def deals_from_seed(players: int, seed: int) -> tuple[Deal, ...]:
    """The deal of every round. spec/seeds.md gives the method, which never changes."""
    players, seed = check_players(players), integer("seed", seed)
    deck, size = deck_for(players), hand_size(players)
    deals = []
    for finished in range(rounds_in_game(players)):
        chance = int.from_bytes(sha512(f"scout:{seed}:{finished + 1}".encode()).digest())
        cards = shuffled(deck, players * size, chance)
        deal = tuple([cards[start : start + size] for start in range(0, len(cards), size)])
        deals.append(deal)
        if has_reserve(players, finished):
            deck = reserve_after(deal)
    return tuple(deals)


@implements("SETUP-4")
def shuffled(deck: Cards, count: int, chance: int) -> Cards:
    """The top `count` cards. Each is any card that is left, either way up, as `chance` decides."""
    left, drawn = list(deck), []
    for _ in range(count):
        chance, pick = divmod(chance, 2 * len(left))
        card = left.pop(pick // 2)
        drawn.append(card.turned if pick % 2 else card)
    return tuple(drawn)
