"""Counting cards: where a seat knows the cards to be that it has watched go out of sight.

A captured card stays captured, and a scouted card stays in its hand until it is shown.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeAlias

from attrs import evolve, frozen

from scout_rules.analysis.contradictions import check_follows, contradiction, difference
from scout_rules.analysis.seen import Seen, captured_by
from scout_rules.analysis.views import on_its_own
from scout_rules.rules._checks.arguments import ordered
from scout_rules.rules.cards import Card, Cards, check_distinct, pile
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.position import replaced
from scout_rules.rules.setup import starting_chips
from scout_rules.rules.views import View

KnownHand: TypeAlias = tuple[Card | None, ...]
"""A hand as the other players know it: each scouted card, which may lie either way up, and `None`
for each card that was dealt."""


@frozen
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
    steps = () if history is None else ordered("history", history)
    for step in steps:
        if not isinstance(step, Seen):
            raise TypeError(f"history must hold Seen steps, not {step!r}: call formats.seen")
    return _recall(latest, steps)


def by_deck(memories: Sequence[Memory]) -> list[Sequence[Memory]]:
    """The rounds that share a deck. What two players saw in round 1 is not in round 2 (DUO-2)."""
    if [bool(memory.view.reserve_size) for memory in memories] == [True, False]:
        return [memories]
    return [[memory] for memory in memories]


@lru_cache(maxsize=16)
def _recall(latest: View, steps: tuple[Seen, ...]) -> tuple[Memory, ...]:
    _check_same_table(latest, steps)
    if steps and on_its_own(steps[-1].view) == latest:
        # The view is of the round alone, and the history may know the game around it.
        latest = steps[-1].view
    watched = [_follow(start, steps[start:stop]) for start, stop in _rounds_in(steps)]
    if watched and watched[-1].view.is_over and not latest.is_over and _is_as_dealt(latest):
        watched.append(_from_view(on_its_own(latest)))

    if latest.first is None:
        views = [*(memory.view for memory in watched[:-1]), latest]
    else:
        views = [*latest.finished] if latest.is_over else [*latest.finished, on_its_own(latest)]
    if len(watched) > len(views):
        raise contradiction(f"it holds {len(watched)} rounds, and the view only {len(views)}")
    missed = len(views) - len(watched)
    for memory, end in zip(reversed(watched), reversed(views), strict=False):
        if memory.view != end:
            raise contradiction(
                f"its moves lead elsewhere, to another {difference(memory.view, end)}. "
                "Is a step missing, or is it from another game?"
            )

    memories = [*map(_from_view, views[:missed]), *watched]
    if latest.one_two_starts:
        memories[0] = evolve(memories[0], one_two_starter=latest.first)
    return tuple(memories)


def _check_same_table(latest: View, steps: tuple[Seen, ...]) -> None:
    for index, step in enumerate(steps):
        if (step.view.seat, step.view.players) != (latest.seat, latest.players):
            raise contradiction(
                f"step {index} was seen by seat {step.view.seat} of {step.view.players}, "
                f"and the view by seat {latest.seat} of {latest.players}"
            )


def _rounds_in(steps: tuple[Seen, ...]) -> Iterator[tuple[int, int]]:
    """Where the steps of each round start and stop."""
    start = 0
    for stop, step in enumerate(steps, 1):
        if step.view.is_over or stop == len(steps):
            yield start, stop
            start = stop


def _is_as_dealt(position: View) -> bool:
    return not position.table and _nothing_changed_hands(position)


def _nothing_changed_hands(position: View) -> bool:
    return not any(position.captured) and position.chips == starting_chips(position.players)


def _from_view(position: View) -> Memory:
    """What a seat knows without remembering anything."""
    nothing: tuple[Cards, ...] = ((),) * position.players
    hands = tuple((None,) * size for size in position.hand_sizes)
    dealt = replaced(nothing, position.seat, position.hand) if _is_as_dealt(position) else None
    return Memory(position, hands, nothing, dealt)


@lru_cache(maxsize=32)
def _follow(first_index: int, steps: tuple[Seen, ...]) -> Memory:
    """The memory of one round. A finished round is followed only once, thanks to the cache."""
    memory = _from_first_step(steps[0])
    for index, step in enumerate(steps[1:], first_index + 1):
        check_follows(memory.view, step, index)
        memory = _after(memory, step, index)
    try:
        check_distinct(memory.cards)
    except InvalidPosition as error:
        raise contradiction(error.reason, error.clause) from None
    return memory


def _from_first_step(step: Seen) -> Memory:
    memory = _from_view(on_its_own(step.view))
    if step.mover is not None and step.scouted:
        size = step.view.hand_sizes[step.mover] + len(step.shown) - 1
        hand = _without_shown(_with_scouted((None,) * size, step), step)
        return evolve(memory, hands=replaced(memory.hands, step.mover, hand))
    if step.mover is not None and step.shown and _nothing_changed_hands(step.view):
        dealt = replaced(memory.captured, step.view.seat, step.view.hand)
        return evolve(memory, dealt=_added(dealt, step.mover, step.shown))
    return memory


def _after(memory: Memory, step: Seen, index: int) -> Memory:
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
    if step.start is None:
        return hand
    return hand[: step.start] + hand[step.start + len(step.shown) :]
