"""What the players remember of a round, for an environment that knows where every card is.

A card that has lain on the table is known wherever it goes. So the rules move the cards, and this
only looks where those have gone.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

from scout_rules.analysis.memory import by_deck, own_hand, recall, steps_of
from scout_rules.analysis.seen import Seen
from scout_rules.rl.observations import gone_part, scouted_part
from scout_rules.rules.cards import FACE_DOWN, PLACE_IN_DECK, Card, Cards
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.game import Game, round_of
from scout_rules.rules.round import Round
from scout_rules.rules.views import view


class Tracker:
    """The parts `scouted` and `gone` of an observation, by seat, kept ready as they go in it."""

    def __init__(self, position: Round, public: Cards, earlier: Sequence[Cards]) -> None:
        """`earlier` is what each seat saw in a round that shared its deck with this one (DUO-2)."""
        self._public: dict[Card, Card] = {}
        self._reveal(public)
        self.scouted = [self._known_of(hand) for hand in position.hands]
        captured = [*filter(self._public.get, chain(*position.captured))]
        self.gone = [gone_part([*cards, *captured]) for cards in earlier]

    def watch(self, before: Round, after: Round) -> None:
        mover = before.turn
        self._reveal(after.table)
        self.scouted[mover] = self._known_of(after.hands[mover])
        for card in before.table:
            if FACE_DOWN[card] in after.captured[mover]:
                for gone in self.gone:
                    gone[PLACE_IN_DECK[card]] = 1

    def following(self, last: Round, dealt: Round) -> "Tracker":
        earlier = [(*self._public, *hand) if last.reserve else () for hand in last.hands]
        return Tracker(dealt, (), earlier)

    def _reveal(self, cards: Cards) -> None:
        for card in cards:
            self._public[card] = self._public[card.turned] = FACE_DOWN[card]

    def _known_of(self, hand: Cards) -> bytes:
        return scouted_part(map(self._public.get, hand))


def tracker_at(start: Game | Round, history: Sequence[Seen] | None) -> Tracker:
    """Every seat remembers what is public in the history, which may be any seat's."""
    position, steps = round_of(start), steps_of(history)
    watcher = steps[0].view.seat if steps else None
    *before, memory = by_deck(recall(view(start, watcher), steps))[-1]

    earlier: list[Cards] = [()] * start.players
    if before:
        (first,) = before
        hands = start.finished[0].hands if isinstance(start, Game) else own_hand(first.view)
        earlier = [first.public_cards + hand for hand in hands]
    tracker = Tracker(position, memory.public_cards, earlier)

    if not (
        tracker.scouted == [*map(scouted_part, memory.hands)]
        and all(map(_lie_in, position.captured, memory.captured))
        and _lie_in(position.out_of_play, chain(*earlier))
    ):
        raise InvalidPosition(
            "INFO-2",
            "a card of start is not where the history saw it go: sample it with that history",
        )
    return tracker


def _lie_in(face_down: Cards, cards: Iterable[Card]) -> bool:
    return all(FACE_DOWN[card] in face_down for card in cards)
