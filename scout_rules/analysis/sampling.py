"""Guessing the hidden cards: a uniform sample of the positions that give a player's view.

Unseen cards are dealt at random to the unseen places. With two players, being stuck or not is
public (DUO-6), and a deal that disagrees with it is thrown away whole, which keeps it uniform.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random

from scout_rules.analysis.rare_hands import RareHands
from scout_rules.rules._checks.arguments import integer
from scout_rules.rules._checks.games import fits_one_two_start, in_play
from scout_rules.rules._checks.rounds import check_position
from scout_rules.rules._checks.views import tells_if_stuck
from scout_rules.rules._fast.construction import changed, trusted
from scout_rules.rules.cards import DECK, Card, Cards, Deal, pile, without
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.game import Game
from scout_rules.rules.round import Round
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import deck_for, hand_size
from scout_rules.rules.two_players import is_stuck
from scout_rules.rules.views import View

# After this many plain tries the hand in question is taken to be rare, and is drawn directly.
_PLAIN_TRIES = 200
_MOST_TRIES = 200_000


def sample_round(seen: View, seed: int) -> Round:
    """The round in play, drawn uniformly from those that agree with the view."""
    rng = _generator(seen, seed)
    if seen.finished and seen.finished[0].reserve_size:
        # Two players' rounds share one deck, so what was seen in round 1 is not in round 2.
        return sample_game(seen, seed).round
    one_two_start = seen.first if seen.one_two_starts and not seen.finished else None
    return _sample([seen], one_two_start, rng)[0]


def sample_game(seen: View, seed: int) -> Game:
    """A game drawn uniformly from those that give exactly this view, with fresh deals to come.

    A view has no memory: a card that the player once saw captured may turn up in a hand.
    """
    rng = _generator(seen, seed)
    if seen.first is None:
        raise ValueError("this is the view of a round on its own: use sample_round")
    players = seen.players
    views = seen.finished if seen.is_over else (*seen.finished, seen)
    one_two_start = seen.first if seen.one_two_starts else None
    if views[0].reserve_size:
        rounds = _sample(views, one_two_start, rng)
        deals = [_deal_reserve(rounds[0].reserve, rng)]
    else:
        rounds = _sample(views[:1], one_two_start, rng)
        rounds += [_sample([later], None, rng)[0] for later in views[1:]]
        deals = list(deals_from_seed(players, rng.getrandbits(256)))
    return trusted(
        Game,
        round=rounds[-1],
        finished=tuple(rounds[: len(seen.finished)]),
        deals=tuple(deals[: players - len(rounds)]),
        first=seen.first,
        one_two_starts=seen.one_two_starts,
        short_hands=seen.short_hands,
    )


def _generator(seen: View, seed: int) -> Random:
    if not isinstance(seen, View):
        raise TypeError(f"expected a View, not a {type(seen).__name__}: call view(state, seat)")
    # As text, because Random takes a negative integer for its absolute value.
    return Random(str(integer("seed", seed)))


def _sample(views: Sequence[View], one_two_start: int | None, rng: Random) -> list[Round]:
    """One round for each view, sharing one deck."""
    unseen = _unseen(views)
    telling = [seen for seen in views if tells_if_stuck(seen)]
    rare: list[RareHands] = []
    for attempt in range(_MOST_TRIES):
        if attempt == _PLAIN_TRIES:
            rare = [
                RareHands(unseen, seen.hand_sizes[seen.turn], seen.table, stuck=seen.is_over)
                for seen in telling
            ]
        given: dict[View, Cards] = {}
        if rare:
            hand = rare[attempt % len(rare)].draw(rng)
            if hand is None:
                continue
            given[telling[attempt % len(rare)]] = hand
        cards = _shuffled(without(unseen, chain(*given.values())), rng)
        rounds = [_fill(seen, cards, given.get(seen)) for seen in views]
        if views[0].reserve_size:
            reserve = in_play(rounds[1]) if rounds[1:] else pile(cards[: views[0].reserve_size])
            out_of_play = without(rounds[0].out_of_play, reserve)
            rounds[0] = changed(rounds[0], reserve=reserve, out_of_play=out_of_play)
        if all(map(_agrees, views, rounds)) and (
            one_two_start is None or fits_one_two_start(rounds[0], one_two_start)
        ):
            # This is also how a view that was built by hand is checked.
            for position in rounds:
                check_position(position)
            return rounds
    raise InvalidPosition(
        "DUO-6" if telling else "SETUP-6", "no hidden hands were found that agree with this view"
    )


def _unseen(views: Sequence[View]) -> Cards:
    known = [*chain(*(seen.hand + seen.table for seen in views))]
    unseen = without(deck_for(views[0].players), known)
    hidden = views[0].reserve_size if len(views) == 1 else 0
    for seen in views:
        if len(seen.hand) != seen.hand_sizes[seen.seat]:
            raise ValueError(f"hand_sizes must count the {len(seen.hand)} cards of the view's hand")
        hidden += sum(seen.hand_sizes) - len(seen.hand) + sum(seen.captured)
    if hidden > len(unseen):
        raise InvalidPosition(
            "CARD-3", f"the view hides {hidden} cards, but the deck has only {len(unseen)} others"
        )
    return unseen


def _agrees(seen: View, position: Round) -> bool:
    if not tells_if_stuck(seen):
        return True
    return seen.is_over == is_stuck(seen, position.hands[seen.turn])


def _shuffled(cards: Cards, rng: Random) -> list[Card]:
    return [card.turned if rng.getrandbits(1) else card for card in rng.sample(cards, len(cards))]


def _take(cards: list[Card], count: int) -> Cards:
    return tuple([cards.pop() for _ in range(count)])


def _fill(seen: View, cards: list[Card], hand_on_turn: Cards | None) -> Round:
    given = {seen.turn: hand_on_turn, seen.seat: seen.hand}
    hands = tuple(
        given.get(seat) or _take(cards, size) for seat, size in enumerate(seen.hand_sizes)
    )
    captured = tuple(pile(_take(cards, count)) for count in seen.captured)
    return trusted(
        Round,
        hands=hands,
        table=seen.table,
        owner=seen.owner,
        turn=seen.turn,
        captured=captured,
        chips=seen.chips,
        can_scout_and_show=seen.can_scout_and_show,
        opening=seen.opening,
        ending=seen.ending,
        reserve=(),
        out_of_play=without(DECK, chain(*hands, seen.table, *captured)),
        emptied_table=seen.emptied_table,
    )


def _deal_reserve(reserve: Cards, rng: Random) -> Deal:
    cards = _shuffled(reserve, rng)
    return _take(cards, hand_size(2)), _take(cards, hand_size(2))
