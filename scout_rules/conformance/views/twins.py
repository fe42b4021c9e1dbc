"""Twin rounds: the same public history, with different secrets."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from random import Random
from typing import ClassVar, TypeAlias

from attrs import evolve, frozen

from scout_rules.conformance.protocol.two_steps import is_false_start
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import DealStep, MoveStep, Step, step_of, walk
from scout_rules.rules.cards import FACE_DOWN, Card, Deal
from scout_rules.rules.moves import Scout, ScoutAndShow
from scout_rules.rules.round import Round
from scout_rules.rules.setup import one_two_holder
from scout_rules.rules.turns import turned_over
from scout_rules.rules.two_players import is_duo, is_stuck
from scout_rules.rules.unchecked import changed
from scout_rules.rules.views import view


class Secret(Enum):
    CARDS = "cards"
    """Other players' cards, their places and ways up, and the reserve."""
    OPENING = "opening"
    WAY_UP = "way-up"
    """Of a scouted card."""

    @property
    def clause(self) -> str:
        return "INFO-1" if self is Secret.CARDS else "INFO-2"


# A change names cards and not positions, so that it still fits a round that has been made smaller.


@frozen
class Swap:
    """Two hidden cards change places. One may be in the reserve."""

    secret: ClassVar = Secret.CARDS
    one: Card
    other: Card


@frozen
class Turn:
    """A hidden card is dealt the other way up."""

    secret: ClassVar = Secret.CARDS
    card: Card


@frozen
class OtherOpening:
    """A player is dealt their hand the other way up and chooses otherwise, so holds the same."""

    secret: ClassVar = Secret.OPENING
    seat: int


@frozen
class OtherWayUp:
    """The last time that this card is scouted, it goes into the hand the other way up."""

    secret: ClassVar = Secret.WAY_UP
    card: Card


Change: TypeAlias = Swap | Turn | OtherOpening | OtherWayUp


@frozen
class Twins:
    """Two games that `seat` must not be able to tell apart. They differ in their last round."""

    records: tuple[Record, Record]
    seat: int
    in_steps: bool = False
    """Each legal Scout & Show is sent in two steps."""
    ends_halfway: bool = False
    """The view is taken after the first step of the last move."""
    changes: tuple[Change, ...] = ()
    """What makes the second game of the first. Stored twins have lost them."""
    chosen: int | None = None
    """If the view is taken in the opening: how many seats have made their choice by then."""

    @property
    def secrets(self) -> list[Secret]:
        present = {change.secret for change in self.changes}
        return [secret for secret in Secret if secret in present]

    def remade(self, record: Record, changes: Iterable[Change]) -> "Twins":
        """Of this game and these changes. They may not be lawful."""
        changes = tuple(changes)
        return evolve(self, records=(record, twin_of(record, changes)), changes=changes)

    def with_only(self, *secrets: Secret) -> "Twins":
        kept = (change for change in self.changes if change.secret in secrets)
        return self.remade(self.records[0], kept)


def draw_changes(steps: Sequence[Step], seat: int, can_flip: bool, rng: Random) -> list[Change]:
    """Changes to all that is still hidden from `seat` after these steps of one round."""
    deal, *moves = steps
    assert isinstance(deal, DealStep)
    start, end = deal.after.round, steps[-1].after.round
    scouts = [step for step in moves if isinstance(step, MoveStep) and step.scout]
    scouted = {FACE_DOWN[step.scout.card] for step in scouts if step.scout and not step.refusal}
    others = [each for each in range(start.players) if each != seat]
    held = [FACE_DOWN[card] for each in others for card in end.hands[each]]
    unseen = [card for card in held if card not in scouted]

    # Who was dealt the 1/2 card may have decided who starts, and is then public.
    movable = [card for card in unseen if deal.before.rounds or card != Card(1, 2)]
    pile = movable + [card for card in start.reserve if card != Card(1, 2)]
    changes: list[Change] = []
    for place in range(len(movable)):
        drawn = rng.randrange(place, len(pile))
        if drawn != place:
            changes.append(Swap(pile[place], pile[drawn]))
            pile[place], pile[drawn] = pile[drawn], pile[place]
    now_unseen = pile[: len(movable)] + [card for card in unseen if card not in movable]

    changes += _some([Turn(card) for card in now_unseen], rng)
    changes += _some([OtherOpening(each) for each in others if can_flip], rng)
    changes += _some([OtherWayUp(card) for card in held if card in scouted], rng)
    return changes


def _some(changes: list[Change], rng: Random) -> list[Change]:
    """Most but seldom all, since a sum or a parity may not notice when everything changes."""
    return [change for change in changes if rng.random() < 0.65] or changes


def twin_of(record: Record, changes: Sequence[Change], steps: Sequence[Step] = ()) -> Record:
    """It is a lawful twin only as far as `alike_steps` says. The record's `steps` save time."""
    played = record.rounds[-1]
    flip = set(played.flip)
    held = _turning(played.hands, flip)
    dealt_as = {card: card for card in FACE_DOWN}
    for change in changes:
        if isinstance(change, Swap):
            _exchange(dealt_as, change.one, change.other)
            _exchange(dealt_as, change.one.turned, change.other.turned)
        elif isinstance(change, Turn):
            _exchange(dealt_as, change.card, change.card.turned)
        elif isinstance(change, OtherOpening) and change.seat < len(held):
            flip ^= {change.seat}
    in_twin = {ours: theirs for theirs, ours in dealt_as.items()}
    held = tuple(tuple(in_twin[card] for card in hand) for hand in held)
    turned = {change.card for change in changes if isinstance(change, OtherWayUp)}
    scouts = _last_scouts(steps or list(walk(record)), turned) if turned else []
    moves = with_scouts_turned(played.moves, scouts)
    twin = RoundRecord(_turning(held, flip), tuple(sorted(flip)), moves)
    return evolve(record, rounds=(*record.rounds[:-1], twin))


def with_scouts_turned(moves: Sequence[Entry], indices: Sequence[int]) -> tuple[Entry, ...]:
    entries = list(moves)
    for index in indices:
        move = entries[index].move
        if isinstance(move, Scout | ScoutAndShow):
            entries[index] = evolve(entries[index], move=evolve(move, flip=not move.flip))
    return tuple(entries)


def _turning(hands: Deal, seats: set[int]) -> Deal:
    return tuple(turned_over(hand) if seat in seats else hand for seat, hand in enumerate(hands))


def _exchange(dealt_as: dict[Card, Card], one: Card, other: Card) -> None:
    """For each card of the twin, `dealt_as` has the one that lies in its place in the record."""
    dealt_as[one], dealt_as[other] = dealt_as[other], dealt_as[one]


def _last_scouts(steps: Sequence[Step], cards: set[Card]) -> list[int]:
    """For each of these cards, the move of the last round that last scouts it."""
    last = {
        FACE_DOWN[step.scout.card]: index
        for index, step in enumerate(last_round(steps)[1:])
        if isinstance(step, MoveStep) and step.scout and not step.refusal
    }
    return [index for card, index in last.items() if card in cards]


def last_round(steps: Sequence[Step]) -> Sequence[Step]:
    deals = [index for index, step in enumerate(steps) if isinstance(step, DealStep)]
    return steps[deals[-1] :]


def alike_steps(steps: Sequence[Step], twin: Record, seat: int) -> list[Step]:
    """The twin's steps in its last round, as long as the rules give `seat` no way to tell them
    from these. The earlier rounds are the same in both."""
    ours, played = last_round(steps), twin.rounds[-1]
    sources: list[RoundRecord | Entry] = [played, *played.moves]
    game, alike = ours[0].before, []
    for our_step, source in zip(ours, sources, strict=False):
        step = step_of(game, source)
        if isinstance(step, DealStep) and step.refusal:
            break
        if list(_known(our_step, seat)) != list(_known(step, seat)):
            break
        alike.append(step)
        game = step.after
    return alike


def _known(step: Step, seat: int) -> Iterator[object]:
    position = step.after.round
    yield view(position, seat)
    yield is_duo(position.players) and [_would_be_stuck(position, each) for each in (0, 1)]
    if isinstance(step, DealStep):
        yield seat in step.source.flip
        yield None if step.before.rounds else one_two_holder(step.source.hands)
    else:
        yield step.refusal and step.refusal.clause
        yield is_false_start(step)
        yield step.scout and step.seat == seat and step.scout.turned


def _would_be_stuck(position: Round, seat: int) -> bool:
    """Being stuck is public, and an engine may work it out for a player who is not on turn."""
    return is_stuck(changed(position, turn=seat), position.hands[seat])


def are_lawful(twins: Twins) -> bool:
    """Whether they differ, though never to the seat, and end in a round that is still open."""
    (record, twin), seat = twins.records, twins.seat
    one = list(walk(record))
    if record == twin or not 0 <= seat < record.players:
        return False
    if not all(step.is_as_marked for step in one) or any(each.rejected for each in record.rounds):
        return False
    last = one[-1]
    if twins.ends_halfway:
        is_open = isinstance(last, MoveStep) and isinstance(last.move, ScoutAndShow)
        is_open = is_open and not last.refusal
    else:
        is_open = not last.after.round.is_over
    return is_open and len(alike_steps(one, twin, seat)) == len(last_round(one))
