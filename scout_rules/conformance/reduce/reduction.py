"""Making a failure small, with knowledge of the game.

A candidate is tried on the reference first, and costs requests only if its legal moves are still
legal and its illegal ones still illegal.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import chain

from attrs import evolve

from scout_rules.conformance.cases.reshaping import padded, rotated, unflipped
from scout_rules.conformance.play.failure import Failure
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import Step, walk
from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.moves import Attempt, GappedShow, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.passage import starter_of
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.scout import inserted, split
from scout_rules.rules.setup import hand_size

_MOST_CANDIDATES = 1500


def _size(record: Record) -> tuple[int, ...]:
    return (
        sum(len(played.moves) + 1 for played in record.rounds),
        sum(len(played.flip) for played in record.rounds) + bool(record.first),
        sum(getattr(entry.move, "flip", 0) for entry in record.rounds[-1].moves),
        sum(len(hand) for played in record.rounds for hand in played.hands),
    )


def reductions(
    failure: Failure, attempt: Callable[[Record], Failure | None], features: Collection[str]
) -> Iterator[Failure]:
    """Ever smaller failures. `attempt` gives a record's failure, if it has the same cause."""
    tried: set[Record] = set()
    work = 0
    while True:
        record = failure.record()
        for candidate in _candidates(record):
            work += 1 + failure.length // 20
            if work > _MOST_CANDIDATES:
                return
            sendable = _sendable(candidate, features, record.emptied_table)
            if sendable and sendable not in tried and _size(sendable) < _size(record):
                tried.add(sendable)
                if smaller := attempt(sendable):
                    failure = smaller
                    yield failure
                    break
        else:
            return


def _sendable(
    record: Record, features: Collection[str], reading: EmptiedTable | None
) -> Record | None:
    if not _holds(record, reading):
        return None
    if "first" not in features:
        record = rotated(record, -record.first)
    if not record.short_hands or "short_hands" in features:
        return record
    return padded(_trimmed(record, reading)) if len(record.rounds) == 1 else None


def _holds(record: Record, reading: EmptiedTable | None) -> bool:
    return all(bool(step.refusal) == step.source.rejected for step in walk(record, reading))


def _candidates(record: Record) -> Iterator[Record]:
    """The boldest first."""
    reading, bare = record.emptied_table, rotated(record, 0)
    last = bare.rounds[-1]

    def with_moves(
        moves: Collection[Entry], rounds: tuple[RoundRecord, ...] = bare.rounds
    ) -> Record:
        return evolve(bare, rounds=(*rounds[:-1], RoundRecord(last.hands, last.flip, tuple(moves))))

    for dropped in range(len(record.rounds) - 1, 0, -1):
        first = starter_of(record.first, dropped, record.players)
        yield evolve(bare, rounds=bare.rounds[dropped:], first=first)
    if len(record.rounds) == 1:
        yield from _later_starts(bare, reading)
    lawful = tuple(
        evolve(played, moves=tuple(entry for entry in played.moves if not entry.rejected))
        for played in bare.rounds
    )
    yield with_moves([*(e for e in last.moves[:-1] if not e.rejected), *last.moves[-1:]], lawful)
    yield unflipped(bare)
    yield rotated(bare, -record.first)
    moves = [evolve(entry, seat=entry.seat if entry.rejected else None) for entry in last.moves]
    for length in sorted({len(moves) // 2, record.players, 2, 1} - {0}, reverse=True):
        for start in range(max(0, len(moves) - length))[:40]:
            yield with_moves(moves[:start] + moves[start + length :])
    for at, entry in [*enumerate(moves)][-8:]:
        if isinstance(entry.move, Scout | ScoutAndShow) and entry.move.flip:
            unturned = evolve(entry, move=evolve(entry.move, flip=False))
            yield with_moves([*moves[:at], unturned, *moves[at + 1 :]])
    if len(record.rounds) == 1:
        yield from _fewer_cards(bare, reading)
        yield from _fewer_players(bare)


def _later_starts(record: Record, reading: EmptiedTable | None) -> Iterator[Record]:
    """Deal the hands as they stood before one of the last shows, which then leads."""
    steps, moves = [*walk(record, reading)][1:], record.rounds[0].moves
    shows = [at for at, step in enumerate(steps) if at and _lead(step, moves[at].move)]
    for at in shows[::-1][:8]:
        hands, lead = _lead(steps[at], moves[at].move) or ((), Show(0, 0))
        played = RoundRecord(hands, (), (evolve(moves[at], move=lead), *moves[at + 1 :]))
        yield Record((played,), first=steps[at].before.round.turn, short_hands=True)


def _lead(step: Step, move: Attempt) -> tuple[tuple[Cards, ...], Show] | None:
    position = step.before.round
    if isinstance(move, Show):
        return position.hands, move
    if not isinstance(move, ScoutAndShow) or step.refusal:
        return None
    hands, seat = [*position.hands], position.turn
    hands[seat] = inserted(hands[seat], split(position.table, move.end)[0], move)
    return tuple(hands), Show(move.start, move.count)


def _fewer_players(record: Record) -> Iterator[Record]:
    """Without the last seat, if it plays no part. Two players would be another game."""
    played, last = record.rounds[0], record.players - 1
    if last > 2 and last not in (record.first, *played.flip, *(each.seat for each in played.moves)):
        smaller = RoundRecord(played.hands[:last], played.flip, played.moves)
        yield Record((smaller,), first=record.first, short_hands=True)


def _fewer_cards(record: Record, reading: EmptiedTable | None) -> Iterator[Record]:
    idle = _idle(record, reading)
    yield _without(record, {card for hand in idle for card in hand[1:]}, reading)
    for hand in idle:
        yield from (_without(record, set(part), reading) for part in (hand, hand[1:], hand[::2]))
    for card in chain(*record.rounds[0].hands):
        yield _without(record, {card}, reading)


def _idle(record: Record, reading: EmptiedTable | None) -> list[Cards]:
    """By seat, the cards that no move shows or tries to show."""
    used: set[Card] = set()
    for step in walk(record, reading):
        if isinstance(step.source, Entry) and isinstance(step.source.move, Show | ScoutAndShow):
            move = step.source.move
            used.update(_hands_of(step)[1][move.start : move.start + move.count])
    return [
        tuple(card for card in hand if not used & {card, card.turned})
        for hand in record.rounds[0].hands
    ]


def _trimmed(record: Record, reading: EmptiedTable | None) -> Record:
    """Without the idle cards that make a hand larger than a dealt one."""
    size, hands = hand_size(record.players), record.rounds[0].hands
    spare = zip(hands, _idle(record, reading), strict=True)
    surplus = {card for hand, idle in spare for card in idle[::-1][: max(0, len(hand) - size)]}
    return _without(record, surplus, reading) if surplus else record


def _hands_of(step: Step) -> tuple[Cards, Cards]:
    """The mover's hand before the move, and when the show is made."""
    assert isinstance(step.source, Entry)
    move, seat, position = step.source.move, step.source.seat, step.before.round
    hand = position.hands[position.turn if seat is None else seat]
    if isinstance(move, ScoutAndShow) and position.table:
        return hand, inserted(hand, split(position.table, move.end)[0], move)
    return hand, hand


def _without(record: Record, cards: set[Card], reading: EmptiedTable | None) -> Record:
    """The same moves on the same cards, as if these had never been dealt."""
    gone = cards | {card.turned for card in cards}

    def shifted(hand: Cards, place: int) -> int:
        return place - sum(card in gone for card in hand[:place])

    entries = []
    for step in walk(record, reading):
        if isinstance(step.source, Entry):
            move, (hand, showing) = step.source.move, _hands_of(step)
            if isinstance(move, Scout | ScoutAndShow | MiddleScout):
                move = evolve(move, at=shifted(hand, move.at))
            if isinstance(move, Show | ScoutAndShow):
                start, stop = (
                    shifted(showing, move.start),
                    shifted(showing, move.start + move.count),
                )
                move = evolve(move, start=start, count=stop - start)
            if isinstance(move, GappedShow) and gone.isdisjoint(
                hand[move.indices[0] : move.indices[-1] + 1]
            ):
                move = GappedShow([shifted(hand, index) for index in move.indices])
            entries.append(Entry(move, step.source.seat, step.source.rejected))
    played = record.rounds[0]
    hands = tuple(tuple(card for card in hand if card not in gone) for hand in played.hands)
    return Record(
        (RoundRecord(hands, played.flip, tuple(entries)),), first=record.first, short_hands=True
    )


def smaller_records(record: Record, features: Collection[str]) -> Iterator[Record]:
    """Smaller records that this engine can be sent, the boldest first. The last move is kept."""
    for candidate in _candidates(record):
        sendable = _sendable(candidate, features, record.emptied_table)
        if sendable and _size(sendable) < _size(record):
            yield evolve(sendable, emptied_table=record.emptied_table)
