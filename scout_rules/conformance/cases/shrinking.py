"""Making a record small, with knowledge of the game.

A candidate is tried on the reference first, and costs requests only if its legal moves are still
legal and its illegal ones still illegal.
"""

from collections.abc import Collection, Iterator
from itertools import chain

from attrs import evolve

from scout_rules.conformance.cases.reshaping import padded, rotated, unflipped, without_claims
from scout_rules.conformance.protocol.sendable import first_obstacle
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import MoveStep, walk
from scout_rules.rules.cards import Card, Cards
from scout_rules.rules.moves import Attempt, GappedShow, MiddleScout, Scout, ScoutAndShow, Show
from scout_rules.rules.passage import starter_of
from scout_rules.rules.position import EmptiedTable, replaced
from scout_rules.rules.setup import hand_size


def _size(record: Record) -> tuple[int, ...]:
    return (
        sum(len(played.moves) + 1 for played in record.rounds),
        sum(len(played.flip) for played in record.rounds) + bool(record.first),
        sum(getattr(entry.move, "flip", 0) for entry in record.rounds[-1].moves),
        sum(len(hand) for played in record.rounds for hand in played.hands),
    )


def smaller_records(
    record: Record, features: Collection[str], counts: Collection[int]
) -> Iterator[Record]:
    """Smaller records that this engine can be sent, the boldest first. The last move is kept."""
    for candidate in _candidates(record):
        fit = candidate.players in counts and _sendable(candidate, features, record.emptied_table)
        if fit and _size(fit) < _size(record):
            smaller = evolve(fit, emptied_table=record.emptied_table)
            if not first_obstacle(smaller, features):
                yield smaller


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
    reading, bare = record.emptied_table, without_claims(record)
    last = bare.rounds[-1]

    def with_moves(
        moves: Collection[Entry], rounds: tuple[RoundRecord, ...] = bare.rounds
    ) -> Record:
        return evolve(bare, rounds=(*rounds[:-1], RoundRecord(last.hands, last.flip, tuple(moves))))

    for dropped in range(len(record.rounds) - 1, 0, -1):
        first = starter_of(record.first, dropped, record.players)
        yield evolve(bare, rounds=bare.rounds[dropped:], first=first)
    if len(record.rounds) == 1:
        yield from _only_the_last_move(bare, reading)
        yield from _later_starts(bare, reading)
    lawful = tuple(
        evolve(played, moves=tuple(entry for entry in played.moves if not entry.rejected))
        for played in bare.rounds
    )
    lead_up = [entry for entry in last.moves[:-1] if not entry.rejected]
    yield with_moves([*lead_up, *last.moves[-1:]], lawful)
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


def _only_the_last_move(record: Record, reading: EmptiedTable | None) -> Iterator[Record]:
    """An illegal last move, or its show, may be as illegal on an empty table."""
    for step in _move_steps(record, reading)[-1:]:
        hands, move = step.before.round.hands, step.move
        if step.scout and isinstance(move, ScoutAndShow):
            hands, move = replaced(hands, step.seat, step.scout.hand), Show(move.start, move.count)
        played = RoundRecord(hands, (), (Entry(move, step.seat, rejected=True),))
        if step.refusal:
            yield Record((played,), first=step.before.round.turn, short_hands=True)


def _later_starts(record: Record, reading: EmptiedTable | None) -> Iterator[Record]:
    """Deal the hands as they stood before one of the last shows, which then leads."""
    steps, entries = _move_steps(record, reading), record.rounds[0].moves
    shows = [(at, step, step.show) for at, step in enumerate(steps) if at and step.show]
    for at, step, show in shows[::-1][:8]:
        hands = replaced(step.before.round.hands, step.seat, show.hand)
        lead = evolve(entries[at], move=Show(show.start, len(show.cards)))
        played = RoundRecord(hands, (), (lead, *entries[at + 1 :]))
        yield Record((played,), first=step.before.round.turn, short_hands=True)


def _move_steps(record: Record, reading: EmptiedTable | None) -> list[MoveStep]:
    return [step for step in walk(record, reading) if isinstance(step, MoveStep)]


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
    for step in _move_steps(record, reading):
        if step.show:
            used.update(step.show.cards)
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


def _without(record: Record, cards: set[Card], reading: EmptiedTable | None) -> Record:
    """The same moves on the same cards, as if these had never been dealt."""
    gone = cards | {card.turned for card in cards}

    entries = [
        Entry(_shifted(step, gone), step.source.seat, step.source.rejected)
        for step in _move_steps(record, reading)
    ]
    played = record.rounds[0]
    hands = tuple(tuple(card for card in hand if card not in gone) for hand in played.hands)
    return Record(
        (RoundRecord(hands, played.flip, tuple(entries)),), first=record.first, short_hands=True
    )


def _shifted(step: MoveStep, gone: set[Card]) -> Attempt:
    def place_in(hand: Cards, place: int) -> int:
        return place - sum(card in gone for card in hand[:place])

    move, hand = step.move, step.before.round.hands[step.seat]
    if isinstance(move, Scout | ScoutAndShow | MiddleScout):
        move = evolve(move, at=place_in(hand, move.at))
    if isinstance(move, Show | ScoutAndShow):
        showing = step.scout.hand if step.scout else hand
        start, stop = place_in(showing, move.start), place_in(showing, move.start + move.count)
        move = evolve(move, start=start, count=stop - start)
    if isinstance(move, GappedShow) and gone.isdisjoint(
        hand[move.indices[0] : move.indices[-1] + 1]
    ):
        move = GappedShow([place_in(hand, index) for index in move.indices])
    return move
