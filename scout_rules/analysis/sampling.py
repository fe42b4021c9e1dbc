"""Guessing the hidden cards, evenly among the positions that agree with what a player has seen.

Remembered cards go back to their places, and the unseen ones are dealt at random to the rest. Two
more facts can be public: whether the other of two players is stuck (DUO-6), and who was dealt the
1/2 card (SETUP-6). A guess that disagrees with them is thrown away whole, which keeps it even.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, repeat
from random import Random

from scout_rules._arguments import integer
from scout_rules.analysis.memory import KnownHand, Memory, by_deck, recall
from scout_rules.analysis.rare_hands import RareHands
from scout_rules.analysis.seen import Seen
from scout_rules.rules.cards import DECK, Card, Cards, Deal, check_distinct, pile, without
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.game import Game
from scout_rules.rules.hidden_hands import fits_one_two_start, tells_if_stuck
from scout_rules.rules.passage import rounds_in_game
from scout_rules.rules.round import Round, in_play
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import deck_for, hand_size, one_two_holder
from scout_rules.rules.stand_ins import round_behind
from scout_rules.rules.two_players import is_stuck
from scout_rules.rules.unchecked import changed, trusted
from scout_rules.rules.views import View

# After this many plain tries the hand on turn is taken to be rare, and is drawn directly.
_PLAIN_TRIES = 200
_MOST_TRIES = 200_000


def sample_round(seen: View, seed: int, *, history: Sequence[Seen] | None = None) -> Round:
    """The round in play, drawn evenly from those that agree with the view and the history.

    `history` is the same seat's `Seen` steps, in order, up to the view. Without it nothing is
    remembered, so a card that the player saw captured may turn up in a hand. A history that
    contradicts the view raises `InvalidPosition`.
    """
    memories, rng = recall(seen, history), _generator(seed)
    return _sample(by_deck(memories)[-1], rng)[-1]


def sample_game(seen: View, seed: int, *, history: Sequence[Seen] | None = None) -> Game:
    """Like `sample_round`, but a whole game, with fresh deals for the rounds to come."""
    memories, rng = recall(seen, history), _generator(seed)
    if seen.first is None:
        raise ValueError("this is the view of a round on its own: use sample_round")
    rounds = [position for sharing in by_deck(memories) for position in _sample(sharing, rng)]
    if rounds[0].reserve:
        deals: tuple[Deal, ...] = (_deal_reserve(rounds[0].reserve, rng),)
    else:
        deals = deals_from_seed(seen.players, rng.getrandbits(256))
    return trusted(
        Game,
        round=rounds[-1],
        finished=tuple(rounds[: len(seen.finished)]),
        deals=deals[: rounds_in_game(seen.players) - len(rounds)],
        first=seen.first,
        one_two_starts=seen.one_two_starts,
        short_hands=seen.short_hands,
    )


def _generator(seed: int) -> Random:
    # As text, because Random takes a negative integer for its absolute value.
    return Random(str(integer("seed", seed)))


def _sample(memories: Sequence[Memory], rng: Random) -> list[Round]:
    """One round for each memory, sharing one deck."""
    unseen = _unseen(memories)
    _check_one_two_can_fit(memories[0], unseen)
    for given in islice(_hands_on_turn(memories, unseen, rng), _MOST_TRIES):
        if given is None:
            continue
        cards = _shuffled(without(unseen, chain(*given.values())), rng)
        rounds = [_fill(memory, cards, given.get(memory), rng) for memory in memories]
        if reserve_size := memories[0].view.reserve_size:
            reserve = in_play(rounds[1]) if len(rounds) > 1 else pile(cards[:reserve_size])
            out_of_play = without(rounds[0].out_of_play, reserve)
            rounds[0] = changed(rounds[0], reserve=reserve, out_of_play=out_of_play)
        if all(map(_agrees_on_stuck, memories, rounds)) and _fits_start(memories[0], rounds[0]):
            return rounds
    is_about_stuck = any(tells_if_stuck(memory.view) for memory in memories)
    raise _nothing_fits("DUO-6" if is_about_stuck else "SETUP-6")


def _unseen(memories: Sequence[Memory]) -> Cards:
    known = [card for memory in memories for card in memory.cards]
    if len(memories) > 1:
        check_distinct(known)
    unseen = without(deck_for(memories[0].view.players), known)
    views = [memory.view for memory in memories]
    places = sum(sum(each.hand_sizes) + len(each.table) + sum(each.captured) for each in views)
    hidden = places - len(known)
    if hidden > len(unseen):
        raise InvalidPosition(
            "CARD-3", f"the view hides {hidden} cards, but the deck has only {len(unseen)} others"
        )
    return unseen


def _hands_on_turn(
    memories: Sequence[Memory], unseen: Cards, rng: Random
) -> Iterator[dict[Memory, Cards] | None]:
    """For each try, the hands that are drawn directly: at first none. `None` is a failed draw."""
    telling = [memory for memory in memories if tells_if_stuck(memory.view)]
    yield from repeat({}, _PLAIN_TRIES) if telling else repeat({})
    rare = {memory: _rare_hands(memory, unseen) for memory in telling}
    for memory in cycle(telling):
        hand = rare[memory].draw(rng)
        yield None if hand is None else {memory: hand}


def _rare_hands(memory: Memory, unseen: Cards) -> RareHands:
    seen = memory.view
    rare = RareHands(unseen, memory.hands[seen.turn], seen.table, stuck=seen.is_over)
    if not rare.may_exist():
        raise _nothing_fits("DUO-6")
    return rare


def _agrees_on_stuck(memory: Memory, position: Round) -> bool:
    seen = memory.view
    return not tells_if_stuck(seen) or seen.is_over == is_stuck(seen, position.hands[seen.turn])


def _fits_start(memory: Memory, position: Round) -> bool:
    """Whether the player who started for holding the 1/2 card can have been dealt it."""
    starter = memory.one_two_starter
    if starter is None:
        return True
    if memory.dealt is None:
        return fits_one_two_start(position, starter)
    return starter in (one_two_holder(memory.dealt), one_two_holder(position.hands))


def _check_one_two_can_fit(memory: Memory, unseen: Cards) -> None:
    """Refuse at once what no number of tries would find."""
    starter = memory.one_two_starter
    if starter is None or memory.dealt is None or one_two_holder(memory.dealt) == starter:
        return
    has_room = starter != memory.view.seat and None in memory.hands[starter]
    if not has_room or Card(1, 2) not in unseen:
        raise _nothing_fits("SETUP-6")


def _nothing_fits(clause: str) -> InvalidPosition:
    return InvalidPosition(clause, "no hidden hands were found that agree with what was seen")


def _fill(memory: Memory, cards: list[Card], hand_on_turn: Cards | None, rng: Random) -> Round:
    seen = memory.view
    given = {seen.turn: hand_on_turn, seen.seat: seen.hand}
    hands = tuple(
        given.get(seat) or _fill_hand(known, cards, rng) for seat, known in enumerate(memory.hands)
    )
    captured = tuple(
        pile(known + _take(cards, count - len(known)))
        for known, count in zip(memory.captured, seen.captured, strict=True)
    )
    out_of_play = without(DECK, chain(*hands, seen.table, *captured))
    return round_behind(seen, hands, captured, reserve=(), out_of_play=out_of_play)


def _fill_hand(known: KnownHand, cards: list[Card], rng: Random) -> Cards:
    return tuple([cards.pop() if card is None else _either_way(card, rng) for card in known])


def _either_way(card: Card, rng: Random) -> Card:
    return card.turned if rng.getrandbits(1) else card


def _shuffled(cards: Cards, rng: Random) -> list[Card]:
    return [_either_way(card, rng) for card in rng.sample(cards, len(cards))]


def _take(cards: list[Card], count: int) -> Cards:
    return tuple([cards.pop() for _ in range(count)])


def _deal_reserve(reserve: Cards, rng: Random) -> Deal:
    cards = _shuffled(reserve, rng)
    return _take(cards, hand_size(2)), _take(cards, hand_size(2))
