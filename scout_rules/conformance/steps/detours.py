"""What a client could send between the two steps of a Scout & Show."""

from collections.abc import Collection, Iterator
from enum import Enum
from random import Random
from typing import TypeAlias

from attrs import frozen

from scout_rules.conformance.cases.reshaping import cut
from scout_rules.conformance.protocol.requests import (
    BeginScoutAndShow,
    Cancel,
    PlayRequest,
)
from scout_rules.conformance.protocol.sendable import lacking_feature
from scout_rules.conformance.protocol.two_steps import first_step_of, may_begin
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep
from scout_rules.generate.near_misses import is_illegal, near_misses
from scout_rules.rules.cards import Cards
from scout_rules.rules.legal import winning_shows
from scout_rules.rules.moves import Flip, GappedShow, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS
from scout_rules.rules.scout_and_show import half_way

Place: TypeAlias = tuple[int, int]
"""A round of a record, and a move in it."""


@frozen
class Detour:
    """One Scout & Show, legal or not, that is sent in steps, and what is sent besides."""

    place: Place
    halfway: tuple[PlayRequest, ...] = ()
    afterwards: tuple[PlayRequest, ...] = ()
    """Cancels, when there is no longer anything to cancel."""


@frozen
class Case:
    record: Record
    detours: tuple[Detour, ...]
    """In the order of play."""

    def ending_at(self, place: Place) -> "Case":
        record = cut(self.record, place[1] + 1, place[0])
        return Case(record, tuple(each for each in self.detours if each.place <= place))


class Kind(Enum):
    """Of what is tried. The values are stored in known-failures files."""

    FIRST_STEP = "first-step"
    WINNING_SHOW = "winning-show"
    LOSING_SHOW = "losing-show"
    SCOUT = "scout"
    SECOND_COMBO = "second-scout-and-show"
    FLIP = "flip"
    CANCEL = "cancel"
    OTHERS_MOVE = "other-seat"
    OTHERS_CANCEL = "other-seat-cancel"
    LATE_CANCEL = "late-cancel"
    LATER_MOVE = "later-move"


def place_of(step: MoveStep) -> Place:
    _, number, _, index = step.place
    return int(number), int(index)


def kind_of(tried: PlayRequest, step: MoveStep) -> Kind:
    """Of something that is tried halfway through this step."""
    move = tried.move
    if tried.seat != step.seat:
        return Kind.OTHERS_CANCEL if isinstance(move, Cancel) else Kind.OTHERS_MOVE
    if isinstance(move, Show):
        whole = first_step_of(step).with_show(move.start, move.count)
        loses = is_illegal(step.before.round, whole, step.seat)
        return Kind.LOSING_SHOW if loses else Kind.WINNING_SHOW
    if isinstance(move, GappedShow):
        return Kind.LOSING_SHOW
    if isinstance(move, Scout | MiddleScout):
        return Kind.SCOUT
    if isinstance(move, Flip):
        return Kind.FLIP
    return Kind.CANCEL if isinstance(move, Cancel) else Kind.SECOND_COMBO


def is_sendable(tried: PlayRequest, step: MoveStep, features: Collection[str]) -> bool:
    return lacking_feature(tried.move, tried.seat == step.seat, features) is None


def tries_halfway(step: MoveStep, features: Collection[str], rng: Random) -> list[PlayRequest]:
    """One of everything, in random order, but for the show that would finish the move."""
    if not may_begin(step):
        return []
    tries = [
        tried
        for tried in dict.fromkeys(_everything(step, rng))
        if is_sendable(tried, step, features) and kind_of(tried, step) is not Kind.WINNING_SHOW
    ]
    return rng.sample(tries, len(tries))


def late_cancels(step: MoveStep, features: Collection[str]) -> tuple[PlayRequest, ...]:
    """By the player, who may still have something stored to go back to, and by the seat on turn."""
    after = step.after.round
    seats = {step.seat, after.turn} if "out_of_turn" in features else {after.turn}
    return () if after.is_over else tuple(PlayRequest(seat, Cancel()) for seat in sorted(seats))


def _everything(step: MoveStep, rng: Random) -> Iterator[PlayRequest]:
    before, seat = step.before.round, step.seat
    assert isinstance(step.move, ScoutAndShow)
    halfway = half_way(before, step.move)
    for each, move in near_misses(halfway, rng):
        if isinstance(move, Show | GappedShow | MiddleScout | Flip):
            yield PlayRequest(each, move)

    # Shows that were good before the scout, and moves that would be good if the turn began now.
    yield from (
        PlayRequest(seat, show) for show in _one_show(before.hands[seat], before.table, rng)
    )
    yield from _whole_turns(seat, halfway.hands[seat], halfway.table, rng)
    yield PlayRequest(
        seat, first_step_of(step) if len(halfway.table) > 1 else BeginScoutAndShow("left", False, 0)
    )
    yield PlayRequest(seat, Cancel())

    following = (seat + 1) % before.players
    other = rng.choice([following, *(each for each in range(before.players) if each != seat)])
    yield from _whole_turns(other, before.hands[other], halfway.table, rng)
    yield from (
        PlayRequest(other, show) for show in _one_show(before.hands[other], halfway.table, rng)
    )
    for show in _one_show(halfway.hands[seat], halfway.table, rng):
        if show.start + show.count <= len(before.hands[other]):
            yield PlayRequest(other, show)  # It would finish the move, if the right player sent it.
    yield PlayRequest(other, Cancel())


def _one_show(hand: Cards, table: Cards, rng: Random) -> list[Show]:
    shows = winning_shows(hand, table)
    return [rng.choice(shows)] if shows else []


def _whole_turns(seat: int, hand: Cards, table: Cards, rng: Random) -> Iterator[PlayRequest]:
    """A scout, a first step and a Scout & Show, as plausible as this hand allows."""
    end = rng.choice(ENDS) if len(table) > 1 else "left"
    first_step = BeginScoutAndShow(end, rng.random() < 0.5, len(hand))
    yield PlayRequest(seat, Scout(end, first_step.flip, rng.randrange(len(hand))))
    yield PlayRequest(seat, first_step)
    rest = table[1:] if end == "left" else table[:-1]
    for show in _one_show(hand, rest, rng):
        yield PlayRequest(seat, first_step.with_show(show.start, show.count))
