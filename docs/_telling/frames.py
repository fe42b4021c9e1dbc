"""The referee's story of a record as frames: each deal, opening, move, score sheet and mistake."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve, field, frozen

from _telling.scores import who_is_spared
from scout_rules import Deal, Round, Scout, ScoutAndShow, Show
from scout_rules.analysis.narrator import listed
from scout_rules.formats import Entry, GappedShow, MiddleScout, Narrator, Record, RoundRecord
from scout_rules.referee import NarratedStep, PublicPosition, ScoreSheet, Verdict

Marks = Mapping[int | None, Collection[int]]
"""The places to pick out in each seat's hand and, under `None`, on the table."""


@frozen
class Frame:
    round: int
    """0 for a mistake, which the verdict places."""
    subject: str
    """Such as "the deal" or "move 3"."""
    sentences: Sequence[str]
    names: Sequence[str]
    position: PublicPosition | None
    marked: Marks = field(factory=dict)
    is_refused: bool = False
    comment: str | None = None
    deal: RoundRecord | None = None
    """Given if the frame shows a deal, before any hand is turned over."""
    totals: Sequence[int] = ()
    """Given if the frame is a score sheet."""

    @property
    def whole(self) -> Round | None:
        return self.position.whole if self.position else None

    @property
    def refused_hands(self) -> Deal:
        return self.deal.hands if self.deal and self.is_refused else ()


def frames(game: Verdict) -> Iterator[Frame]:
    record, finding, position = game.record, game.finding, game.position
    if record is None:
        return
    deals = iter(record.rounds)
    for step in game.story:
        if step.is_deal:
            yield from _deal(record, next(deals), step)
        else:
            yield from _move(record, game.sheet, step)
    if finding:
        names = names_in(record, len(position.hand_sizes) if position else record.players)
        marks: Marks = {}
        # A finding's record ends with the move that is at fault, if a move is.
        if finding.record and position and re.search(r"moves\[\d+]$", finding.path or ""):
            entry = finding.record.rounds[-1].moves[-1]
            marks = {} if entry.rejected else _tried(entry, position)
        yield Frame(0, "The mistake", [finding.message], names, position, marks, is_refused=True)


def names_in(record: Record, players: int) -> Sequence[str]:
    """A refused deal may be for more players than have names."""
    narrator = Narrator(record.names if players == record.players else None)
    return [*map(narrator.name, range(players))]


def _deal(record: Record, deal: RoundRecord, step: NarratedStep) -> Iterator[Frame]:
    names, position = names_in(record, len(deal.hands)), step.position
    frame = Frame(step.round, "the deal", step.sentences, names, position, deal=deal)
    if position is None or position.whole is None:
        yield evolve(frame, is_refused=step.is_refused)
        return
    dealt = (
        "These hands are cut short for the example."
        if record.short_hands
        else f"Each player is dealt {position.hand_sizes[0]} cards (SETUP-3)."
    )
    choice = "Each may now turn their hand over" if deal.flip else "Nobody turns their hand over"
    as_dealt = evolve(position, whole=evolve(position.whole, hands=deal.hands))
    yield evolve(
        frame, sentences=[*step.sentences, dealt, f"{choice} (HAND-2)."], position=as_dealt
    )
    if deal.flip:
        verb = "turns the hand over" if len(deal.flip) == 1 else "turn their hands over"
        words = f"{listed([names[seat] for seat in deal.flip])} {verb}, in the same order (HAND-2)."
        marks: Marks = {seat: range(position.hand_sizes[seat]) for seat in deal.flip}
        yield Frame(step.round, "the opening", [words], names, position, marks)


def _move(record: Record, sheet: ScoreSheet, step: NarratedStep) -> Iterator[Frame]:
    position, subject = step.position, f"move {step.move + step.is_refused}"
    assert position is not None
    names, mark = names_in(record, len(position.hand_sizes)), _tried if step.is_refused else _moved
    marks = mark(Entry(step.attempt, step.seat), position) if step.attempt else {}
    yield Frame(
        step.round, subject, step.sentences, names, position, marks, step.is_refused, step.comment
    )
    if position.ending and not step.is_refused:
        totals = [*map(sum, zip(*sheet.points[: step.round], strict=True))]
        words = who_is_spared(position.breakdown, Narrator(names))
        if len(record.rounds) > 1:
            each = [f"{total} for {name}" for name, total in zip(names, totals, strict=True)]
            words.append(f"The totals are {listed(each)} (GAME-3).")
        if sheet.winners and step.round == len(sheet.points):
            verb = "wins the game" if len(sheet.winners) == 1 else "share the win"
            words.append(f"{listed([names[seat] for seat in sheet.winners])} {verb} (GAME-4).")
        yield Frame(step.round, "the scores", words, names, position, totals=totals)


def _moved(entry: Entry, after: PublicPosition) -> Marks:
    """The cards that have just moved."""
    move, seat, shown = entry.move, entry.seat, range(len(after.table))
    if isinstance(move, Scout):
        return {seat: [move.at]}
    if isinstance(move, ScoutAndShow) and not move.start <= move.at < move.start + move.count:
        return {None: shown, seat: [move.at if move.at < move.start else move.at - move.count]}
    return {None: shown}


def _tried(entry: Entry, position: PublicPosition) -> Marks:
    """The cards that a refused move tried to move."""
    seat = position.turn if entry.seat is None else entry.seat
    match entry.move:
        case Show(start, count):
            return {seat: range(start, start + count)}
        case GappedShow(indices):
            return {seat: indices}
        case MiddleScout(index):
            return {None: [index]}
        case Scout(end) | ScoutAndShow(end):
            return {None: [0 if end == "left" else len(position.table) - 1]}
    return {}
