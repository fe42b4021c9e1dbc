"""Counting cards: where a seat knows the cards to be that it has watched go out of sight.

A captured card stays captured, and a scouted card stays in its hand until it is shown.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeAlias

from attrs import evolve, frozen

from scout_rules._arguments import ordered
from scout_rules.analysis.contradictions import check_follows, contradiction, difference
from scout_rules.analysis.seen import Seen, captured_by, on_its_own
from scout_rules.rules.cards import Card, Cards, check_distinct, pile
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.position import replaced
from scout_rules.rules.setup import starting_chips
from scout_rules.rules.turns import closed_up
from scout_rules.rules.views import View

KnownHand: TypeAlias = tuple[Card | None, ...]
"""A hand as the other players know it: each scouted card, which may lie either way up, and `None`
for each card that was dealt."""


@frozen(cache_hash=True)
class Memory:
    """What a seat knows of one round, at its latest position."""

    view: View
    """Of the round on its own."""
    hands: tuple[KnownHand, ...]
    captured: tuple[Cards, ...]
    """By seat, the cards that it was seen to capture."""
    dealt: tuple[Cards, ...] | None
    """By seat, the cards that it is known to have been dealt. `None` if the start was missed."""
    one_two_starter: int | None = None
    """Who started this round for holding the 1/2 card."""

    @property
    def public_cards(self) -> Cards:
        """Every card whose place all who watched know."""
        return (*self.view.table, *filter(None, chain(*self.hands)), *chain(*self.captured))

    @property
    def cards(self) -> Cards:
        """Every card whose place the seat knows."""
        others = [hand for seat, hand in enumerate(self.hands) if seat != self.view.seat]
        scouted = filter(None, chain(*others))
        return (*self.view.hand, *self.view.table, *scouted, *chain(*self.captured))


def recall(latest: View, history: Sequence[Seen] | None) -> tuple[Memory, ...]:
    """A memory of each round so far. Raises `InvalidPosition` unless the steps lead to the view.

    The history may begin at any step. What happened before it counts as unseen.
    """
    if not isinstance(latest, View):
        raise TypeError(f"expected a View, not a {type(latest).__name__}: call view(state, seat)")
    return _recall(latest, steps_of(history))


def steps_of(history: Sequence[Seen] | None) -> tuple[Seen, ...]:
    steps = () if history is None else ordered("history", history)
    for step in steps:
        if not isinstance(step, Seen):
            raise TypeError(f"history must hold Seen steps, not {step!r}: call formats.seen")
    return steps


def by_deck(memories: Sequence[Memory]) -> list[Sequence[Memory]]:
    """The rounds that share a deck. What two players saw in round 1 is not in round 2 (DUO-2)."""
    if [bool(memory.view.reserve_size) for memory in memories] == [True, False]:
        return [memories]
    return [[memory] for memory in memories]


# A bot draws many samples at one turn, and at its next turn the history is only a little longer.
# So the whole answer is cached, and each step of the way too.
@lru_cache(maxsize=16)
def _recall(latest: View, steps: tuple[Seen, ...]) -> tuple[Memory, ...]:
    _check_same_table(latest, steps)
    if steps and on_its_own(steps[-1].view) == latest:
        # The view is of the round alone, and the history may know the game around it.
        latest = steps[-1].view
    watched = _follow(steps)
    if watched and watched[-1].view.is_over and _is_as_dealt(latest):
        watched.append(_from_view(on_its_own(latest)))

    views = _each_round(latest, watched)
    missed = len(views) - len(watched)
    if missed < 0:
        raise contradiction(f"it holds {len(watched)} rounds, and the view only {len(views)}")
    for memory, end in zip(watched, views[missed:], strict=True):
        _check_leads_to(memory, end)

    memories = [*map(_from_view, views[:missed]), *watched]
    if latest.one_two_starts:
        memories[0] = evolve(memories[0], one_two_starter=latest.first)
    return tuple(memories)


def _each_round(latest: View, watched: Sequence[Memory]) -> list[View]:
    """The latest view of each round. Only the history knows what came before a round on its own."""
    if latest.first is None:
        return [*(memory.view for memory in watched[:-1]), latest]
    return [*latest.finished] if latest.is_over else [*latest.finished, on_its_own(latest)]


def _check_leads_to(memory: Memory, end: View) -> None:
    try:
        check_distinct(memory.cards)
    except InvalidPosition as error:
        raise contradiction(error.reason, error.clause) from None
    if memory.view != end:
        raise contradiction(
            f"its moves lead elsewhere, to another {difference(memory.view, end)}. "
            "Is a step missing, or is it from another game?"
        )


def _check_same_table(latest: View, steps: tuple[Seen, ...]) -> None:
    for index, step in enumerate(steps):
        if (step.view.seat, step.view.players) != (latest.seat, latest.players):
            raise contradiction(
                f"step {index} was seen by seat {step.view.seat} of {step.view.players}, "
                f"and the view by seat {latest.seat} of {latest.players}"
            )


def _is_as_dealt(position: View) -> bool:
    return not position.table and _nothing_changed_hands(position)


def _nothing_changed_hands(position: View) -> bool:
    return not any(position.captured) and position.chips == starting_chips(position.players)


def _from_view(position: View) -> Memory:
    """What a seat knows without remembering anything."""
    hands = tuple((None,) * size for size in position.hand_sizes)
    dealt = own_hand(position) if _is_as_dealt(position) else None
    return Memory(position, hands, captured=((),) * position.players, dealt=dealt)


def own_hand(position: View) -> tuple[Cards, ...]:
    """By seat, the cards that the view shows in that hand."""
    return tuple(position.hand if seat == position.seat else () for seat in range(position.players))


def _follow(steps: tuple[Seen, ...]) -> list[Memory]:
    """A memory of each round that has a step."""
    memories: list[Memory] = []
    for index, step in enumerate(steps):
        if memories and not memories[-1].view.is_over:
            memories[-1] = _after(memories[-1], step, index)
            continue
        begun = _from_first_step(step)
        if memories and begun.dealt is None:
            raise contradiction(f"a round's first moves are missing before step {index}")
        memories.append(begun)
    return memories


def _from_first_step(step: Seen) -> Memory:
    memory = _from_view(on_its_own(step.view))
    if step.mover is not None and step.scouted:
        size = step.view.hand_sizes[step.mover] + len(step.shown) - 1
        hand = _without_shown(_with_scouted((None,) * size, step), step)
        return evolve(memory, hands=replaced(memory.hands, step.mover, hand))
    if step.mover is not None and step.shown and _nothing_changed_hands(step.view):
        # This is the round's first show.
        return evolve(memory, dealt=_added(own_hand(step.view), step.mover, step.shown))
    return memory


@lru_cache(maxsize=4096)
def _after(memory: Memory, step: Seen, index: int) -> Memory:
    check_follows(memory.view, step, index)
    mover = memory.view.turn
    hand = _with_scouted(memory.hands[mover], step)
    revealed = []
    for known, card in zip(hand[step.start :], step.shown, strict=False):
        if known is None:
            revealed.append(card)
        elif known not in (card, card.turned):
            raise contradiction(f"step {index} shows {card} from where {known} was put", "HAND-1")
    return Memory(
        view=on_its_own(step.view),
        hands=replaced(memory.hands, mover, _without_shown(hand, step)),
        captured=_added(memory.captured, mover, captured_by(step, memory.view.table)),
        dealt=memory.dealt and _added(memory.dealt, mover, tuple(revealed)),
    )


def _added(by_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return replaced(by_seat, seat, by_seat[seat] + cards)


def _with_scouted(hand: KnownHand, step: Seen) -> KnownHand:
    if step.scouted is None:
        return hand
    return hand[: step.at] + pile([step.scouted]) + hand[step.at :]


def _without_shown(hand: KnownHand, step: Seen) -> KnownHand:
    return hand if step.start is None else closed_up(hand, step.start, len(step.shown))
