"""Stepping a record through the rules. A step knows its parts, so nobody takes a move apart."""

from collections.abc import Iterator
from typing import TypeAlias

from attrs import define

from scout_rules.formats.errors import FormatError, Place
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.named_moves import NamedMove
from scout_rules.formats.record import Entry, Record, RoundRecord, check_record
from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.errors import RuleError
from scout_rules.rules.moves import Attempt, Scout, ScoutAndShow, Show
from scout_rules.rules.position import EmptiedTable, End
from scout_rules.rules.round import Round
from scout_rules.rules.scout import inserted, split

# Nothing changes a step or its parts, but frozen ones take three times as long to build.


@define
class ScoutPart:
    """A scout, or the first half of Scout & Show."""

    card: Card
    """As it lay on the table."""
    end: End
    at: int
    turned: bool
    rest: Cards
    """What it leaves on the table."""
    hand: Cards
    """The hand with the card in it."""

    @property
    def taken(self) -> Card:
        """The card as it lies in the hand."""
        return self.hand[self.at]


@define
class ShowPart:
    """A show, or the second half of Scout & Show."""

    start: int
    cards: Cards
    beaten: Cards
    """What lies on the table as the cards are shown."""
    hand: Cards
    """The hand that they come from."""


@define
class _Step:
    place: Place
    source: RoundRecord | Entry
    before: GameSoFar
    after: GameSoFar
    refusal: RuleError | None

    @property
    def is_as_marked(self) -> bool:
        """Whether the rules refuse it just when the record says that they do."""
        return (self.refusal is not None) == self.source.rejected


@define
class DealStep(_Step):
    """A deal with its opening choices. A refused one changes nothing."""

    source: RoundRecord


@define
class MoveStep(_Step):
    """A move. A refused one changes nothing, and has only the parts whose cards exist."""

    source: Entry
    seat: int
    """Who makes it, or tries to."""
    move: Attempt
    scout: ScoutPart | None
    show: ShowPart | None


Step: TypeAlias = DealStep | MoveStep


def deal_step(before: GameSoFar, played: RoundRecord, place: Place = ()) -> DealStep:
    after, refusal = before, None
    try:
        after = before.deal(played.hands, played.flip)
    except RuleError as error:
        refusal = error.with_traceback(None)
    return DealStep(place=place, source=played, before=before, after=after, refusal=refusal)


def move_step(before: GameSoFar, entry: Entry, place: Place = ()) -> MoveStep:
    move, position = entry.move, before.round
    assert not isinstance(move, NamedMove), "walk refuses a record with hidden hands"
    after, refusal = before, None
    try:
        after = before.play(move, entry.seat)
    except RuleError as error:
        refusal = error.with_traceback(None)
    seat = position.turn if entry.seat is None else entry.seat
    scout, show = parts_of(move, position.hands[seat], position.table)
    return MoveStep(
        place=place,
        source=entry,
        before=before,
        after=after,
        refusal=refusal,
        seat=seat,
        move=move,
        scout=scout,
        show=show,
    )


def step_of(before: GameSoFar, source: RoundRecord | Entry, place: Place = ()) -> Step:
    if isinstance(source, Entry):
        return move_step(before, source, place)
    return deal_step(before, source, place)


def parts_of(move: Attempt, hand: Cards, table: Cards) -> tuple[ScoutPart | None, ShowPart | None]:
    """The cards that a move points at, whether or not it is legal."""
    scout, show = None, None
    if isinstance(move, Scout | ScoutAndShow):
        if not table or move.at > len(hand):
            return None, None
        card, table = split(table, move.end)
        hand = inserted(hand, card, move)
        scout = ScoutPart(card, move.end, move.at, move.flip, table, hand)
    if isinstance(move, Show | ScoutAndShow) and move.start + move.count <= len(hand):
        show = ShowPart(move.start, hand[move.start : move.start + move.count], table, hand)
    return scout, show


def walk(record: Record, emptied_table: EmptiedTable | None = None) -> Iterator[Step]:
    """Every step, whatever the record claims of it. The record's own reading comes first."""
    check_record(record)
    if record.hidden_hands:
        raise FormatError("the hands are hidden, so this record can be refereed but not replayed")
    reading = record.emptied_table or emptied_table or "ends"
    game = GameSoFar(record.first, reading, record.short_hands)
    for number, played in enumerate(record.rounds):
        deal = deal_step(game, played, ("rounds", number))
        yield deal
        if deal.refusal:
            continue
        game = deal.after
        for index, entry in enumerate(played.moves):
            move = move_step(game, entry, (*deal.place, "moves", index))
            yield move
            game = move.after


def lawful_steps(record: Record) -> Iterator[Step]:
    for step in walk(record):
        if step.refusal is None:
            yield step
        elif not step.source.rejected:
            raise step.refusal


def replay(record: Record) -> Iterator[Round]:
    """The position after each deal, its opening choices made, and after each legal move.

    An illegal move or deal raises its `RuleError`, unless the record marks it as rejected.
    Scores and other claims are checked by `scout_rules.conformance.verify`, not here.
    """
    return (step.after.round for step in lawful_steps(record))
